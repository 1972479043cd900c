// The game's clock. The server keeps it; this carries its last reading forward, through whatever is not yet sent.

import { attribute, one, write } from "../../common/dom.js";
import { drawClockFaces, minutesAndSeconds } from "../clock-faces.js";
import { addClockChange, waitingClockChanges } from "./outbox.js";
import { project } from "./projection.js";
import { record } from "./recording.js";
import { confirm, openSheet } from "./sheet.js";
import { equipment, recall, remember, state } from "./state.js";

/** The clock at this moment, or null in a game without one. @returns {Clock | null} */
export function readClock() {
	if (!state.view.clock) return null;
	const clock = { ...state.view.clock, left_ms: [...state.view.clock.left_ms] };
	let since = state.viewTime;
	/** A change from before the server's reading winds the clock back. @param {number} time */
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

/** The seat that is furthest over its time, and by how many seconds, if any is. */
export function furthestOver() {
	const left = readClock()?.left_ms ?? [0];
	const seconds = Math.floor(-Math.min(...left) / 1000);
	return seconds > 0 ? { seat: left.indexOf(Math.min(...left)), seconds } : null;
}

/** The same, once that is past the limit that the rules give. */
export function pastTheLimit() {
	const over = furthestOver();
	return over && over.seconds >= (equipment.forfeit_seconds ?? Infinity) ? over : null;
}

export const toggleClock = () => addClockChange({ kind: readClock()?.paused ? "start" : "pause" });

/** The offer appears by itself, perhaps under a finger, so it asks before it ends the game. */
export async function recordForfeit() {
	const name = equipment.names[Number(pastTheLimit()?.seat)];
	const agreed = await confirm(`${name} has run out of time`, "Record the forfeit", "Play on");
	const over = agreed && pastTheLimit();
	if (over) record({ type: "overtime", ...over }, "Time forfeit");
}

/** Stops the clock for as long as a question is open. @param {() => Promise<void>} question */
export async function pauseFor(question) {
	const answered = question();
	const stops = openSheet() && readClock()?.paused === false;
	if (stops) {
		addClockChange({ kind: "pause" });
		remember("paused-for-question", true);
	}
	await answered;
	resumeAfterQuestion();
}

/** A reload closes a question too, so this also runs when the page opens. */
export function resumeAfterQuestion() {
	if (!recall("paused-for-question")) return;
	remember("paused-for-question", null);
	addClockChange({ kind: "start" });
}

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
