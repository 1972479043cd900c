// Whether a correction still fits the game after a reload or another device's entry, and taking it up again if so.
import { complain, startAfresh, turnTo } from "./recording.js";
import { state } from "./state.js";

/** The first so many stored actions, as JSON. @param {number} count */
export const storedUpTo = (count) => JSON.stringify(state.view.turns.slice(0, count).map(({ action }) => action));

/** Whether the turns that a correction is about are still stored as they were. @param {Correction} correction */
export const stillApplies = ({ basis }) => !state.view.signed && basis === storedUpTo(JSON.parse(basis).length);

/** Takes a correction up again, or says what it held if its turns have changed. @param {Correction} correction @param {Draft} draft */
export function resumeCorrection(correction, draft) {
	const aimed = stillApplies(correction) ? correction : reaimed(correction);
	if (aimed) {
		turnTo(() => draft, aimed);
		state.plan = null;
		return true;
	}
	if (state.correction) startAfresh();
	const typed = typedIn(draft, correction);
	const lost = typed ? `your correction (${typed})` : "your correction";
	complain(`Another device changed those turns, so ${lost} was not saved. Touch a turn to start again.`);
	return false;
}

/** The same correction aimed at its turn's new place, if other turns have only come or gone before it. @param {Correction} correction */
function reaimed(correction) {
	const { from, to, turns, earlier } = correction;
	const wanted = JSON.stringify(turns[from].action);
	const places = state.view.turns.flatMap(({ action }, index) => (JSON.stringify(action) === wanted ? [index] : []));
	if (earlier.length || places.length !== 1 || state.view.signed) return null;
	const [at] = places;
	return {
		...correction,
		from: at,
		to: at + to - from,
		turns: state.view.turns,
		reach: at + 1,
		basis: storedUpTo(at + 1),
	};
}

/** What was typed, with a correction's earlier steps, for someone who has to enter it again. @param {Draft} draft @param {Correction} [correction] */
export function typedIn(draft, correction) {
	/** @type {Action[]} */
	const earlier = (correction?.earlier ?? []).flatMap((step) => step.with);
	const typed = earlier.map(({ type, at, word, points }) => (at ? `${at} ${word}` : (points ?? type)));
	if (draft.mode === "play")
		typed.push([draft.start, draft.tiles.map(({ letter }) => letter).join("")].join(" ").trim());
	if (draft.mode === "points") typed.push(draft.points);
	return typed.filter(Boolean).join(", ");
}
