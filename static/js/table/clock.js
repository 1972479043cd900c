// The game clock. It lives in this browser, counts by the wall clock so that a reload costs nothing, and follows the turn.
import { all, one, write } from "../dom.js";
import { equipment, recall, remember } from "./state.js";

/** `running` is the seat whose time has run `since` then. @type {{used: number[], running: number | null, since: number}} */
const clock = recall("clock") ?? { used: equipment.names.map(() => 0), running: null, since: 0 };
/** @type {number | null} */
let toMove = null;
// An out-play that is challenged off starts the clock again.
let stoppedByTheEnd = false;

/** @param {number} seat */
const used = (seat) => clock.used[seat] + (clock.running === seat ? Math.max(0, Date.now() - clock.since) : 0);
/** Whole seconds left, below zero once over. @param {number} seat */
const left = (seat) => Math.ceil(60 * Number(equipment.clock_minutes) - used(seat) / 1000);

export const secondsOver = () => clock.used.map((_, seat) => (equipment.clock_minutes ? Math.max(0, -left(seat)) : 0));

/** @param {number | null} seat  null stops the clock */
function run(seat) {
	if (seat === clock.running) return;
	Object.assign(clock, { used: clock.used.map((_, each) => used(each)), running: seat, since: Date.now() });
	remember("clock", clock);
	draw();
}

export const toggleClock = () => run(clock.running === null ? toMove : null);

/** Stops the clock for as long as a question takes. @param {() => Promise<void>} question */
export async function pauseFor(question) {
	const wasRunning = clock.running !== null;
	run(null);
	await question();
	if (wasRunning) run(toMove);
}

/** @param {number | null} seat  null once play is over */
export function followTurn(seat) {
	toMove = seat;
	const goesOn = clock.running !== null || stoppedByTheEnd;
	stoppedByTheEnd = goesOn && seat === null;
	if (goesOn) run(seat);
	draw();
}

function draw() {
	if (!equipment.clock_minutes) return;
	all("[data-clock]").forEach((face, seat) => {
		const seconds = Math.abs(left(seat));
		const text = `${left(seat) < 0 ? "−" : ""}${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
		write(face, text);
		face.classList.toggle("over", left(seat) < 0);
	});
	const control = one("[data-do=clock]");
	const label = clock.running !== null ? "Pause" : clock.used.some(Boolean) ? "Resume" : "Start clock";
	write(control, label);
	control.hidden = toMove === null;
}

if (equipment.clock_minutes) setInterval(draw, 250);
