// Carrying on with a correction after a reload or another device's entry, if it still fits the game.
import { state } from "../state.js";
import { resetDraft, setFault, switchDraft } from "./recording.js";

/**
 * Returns the first `count` stored actions, as JSON.
 * @param {number} count
 */
export const storedUpTo = (count) => JSON.stringify(state.view.turns.slice(0, count).map(({ action }) => action));

/**
 * Whether the turns that a correction is about are still stored as they were.
 * @param {Correction} correction
 */
export const stillApplies = ({ basis }) => !state.view.signed && basis === storedUpTo(JSON.parse(basis).length);

/**
 * Carries on with a correction, and returns true. If its turns have changed, it shows what was lost and returns false.
 * @param {Correction} correction
 * @param {Draft} draft
 */
export function resumeCorrection(correction, draft) {
	const aimed = stillApplies(correction) ? correction : reaimed(correction);
	if (aimed) {
		switchDraft(() => draft, aimed);
		state.plan = null;
		return true;
	}
	if (state.correction) resetDraft();
	const typed = typedIn(draft, correction);
	const lost = typed ? `your correction (${typed})` : "your correction";
	setFault(`Another device changed those turns, so ${lost} was not saved. Touch a turn to start again.`);
	return false;
}

/**
 * Returns the correction pointed at its turn's new position, if other turns have only come or gone before it, or null.
 * @param {Correction} correction
 */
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

/**
 * Returns what was typed, with a correction's earlier steps, as text for someone who has to enter it again.
 * @param {Draft} draft
 * @param {Correction} [correction]
 */
export function typedIn(draft, correction) {
	/** @type {Action[]} */
	const earlier = (correction?.earlier ?? []).flatMap((step) => step.with);
	const typed = earlier.map(({ type, at, word, points }) => (at ? `${at} ${word}` : (points ?? type)));
	if (draft.mode === "play")
		typed.push([draft.start, draft.tiles.map(({ letter }) => letter).join("")].join(" ").trim());
	if (draft.mode === "points") typed.push(draft.points);
	return typed.filter(Boolean).join(", ");
}
