// The game's clock. The server keeps it. This counts on from the server's last reading, through any unsent changes.

import { attribute, one, write } from "../../common/dom.js";
import { drawClockFaces, minutesAndSeconds } from "../clock-faces.js";
import { askYesNo, currentDialog } from "./dialogs/dialog.js";
import { record } from "./draft/recording.js";
import { addClockChange, waitingClockChanges } from "./outbox.js";
import { project } from "./projection.js";
import { equipment, recall, remember, state } from "./state.js";

/**
 * Returns the clock at this moment, or null in a game without one.
 * @returns {Clock | null}
 */
function readClock() {
	if (!state.view.clock) return null;
	const clock = { ...state.view.clock, left_ms: [...state.view.clock.left_ms] };
	let since = state.viewTime;
	/**
	 * Charges the running seat up to a time. A time before the server's reading winds the clock back.
	 * @param {number} time
	 */
	function runTo(time) {
		if (!clock.paused && clock.seat !== null) clock.left_ms[clock.seat] -= time - since;
		since = time;
	}
	// A clock that nobody has touched does not know whose turn it is.
	clock.seat ??= state.view.upcoming[0] ?? null;
	const changes = [...waitingClockChanges(), ...project().handovers].sort((one, other) => one.time - other.time);
	for (const { time, kind, seat = null, seconds = 0 } of changes) {
		runTo(time);
		if (kind === "turn") clock.seat = seat;
		else if (kind === "set") clock.left_ms[Number(seat)] = 1000 * seconds;
		else Object.assign(clock, { paused: kind === "pause", started: true });
	}
	runTo(Date.now());
	return clock;
}

/** Returns the seat that is furthest over its time and by how many seconds, or null if none is over. */
export function furthestOver() {
	const left = readClock()?.left_ms ?? [0];
	const seconds = Math.floor(-Math.min(...left) / 1000);
	return seconds > 0 ? { seat: left.indexOf(Math.min(...left)), seconds } : null;
}

/** Returns the seat that is furthest over its time, but only once the rules allow a forfeit. */
export function pastTheLimit() {
	const over = furthestOver();
	return over && over.seconds >= (equipment.forfeit_seconds ?? Infinity) ? over : null;
}

export const toggleClock = () => addClockChange({ kind: readClock()?.paused ? "start" : "pause" });

/** Records a loss on time. It asks first, because the button appears by itself, perhaps under a finger. */
export async function recordForfeit() {
	const name = equipment.names[Number(pastTheLimit()?.seat)];
	const agreed = await askYesNo(`${name} has run out of time`, "Record the forfeit", "Play on");
	const over = agreed && pastTheLimit();
	if (over) record({ type: "overtime", ...over }, "Time forfeit");
}

/**
 * Stops the clock for as long as a question is open.
 * @param {() => Promise<void>} question
 */
export async function pauseFor(question) {
	const answered = question();
	const stops = currentDialog() && readClock()?.paused === false;
	if (stops) {
		addClockChange({ kind: "pause" });
		remember("paused-for-question", true);
	}
	await answered;
	resumeAfterQuestion();
}

/**
 * Restarts a clock that `pauseFor` stopped. A reload closes a question too, so this also runs when the page opens.
 */
export function resumeAfterQuestion() {
	if (!recall("paused-for-question")) return;
	remember("paused-for-question", null);
	addClockChange({ kind: "start" });
}

/** Draws the times, the clock's button and the offer of a forfeit. */
export function drawClock() {
	const clock = readClock();
	if (!clock) return;
	drawClockFaces(clock.left_ms);
	const control = one("[data-do=clock]");
	write(control, clock.paused ? (clock.started ? "Resume" : "Start clock") : "Pause");
	control.hidden = state.view.status !== "playing";
	const over = state.view.status !== "finished" && !state.correction && pastTheLimit();
	const offer = one("[data-do=forfeit]");
	offer.hidden = !over || project().turns.some(({ waiting, action }) => waiting && action.type === "overtime");
	if (over) write(offer, `${minutesAndSeconds(over.seconds)} over: forfeit ${equipment.names[over.seat]}`);
	attribute(one(".game"), "data-forfeit", !offer.hidden && "");
}

if (state.view.clock) setInterval(drawClock, 250);
