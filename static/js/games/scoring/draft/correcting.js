// Correcting earlier turns. Each turn that is changed is a step; the server puts the steps together as one correction.

import { askYesNo } from "../dialogs/dialog.js";
import { boardOf } from "../projection.js";
import { changed, state } from "../state.js";
import { draftOf, draftTurn, freshDraft } from "./drafts.js";
import { distance, neighbours, placeTiles, shifted } from "./placing.js";
import { currentPreview, obstacle, pendingStep, previewArrives } from "./previews.js";
import { enqueue, resetDraft, setAsideDraft, setFault, switchDraft } from "./recording.js";
import { storedUpTo } from "./resume-correction.js";

export const NO_SERVER = "A correction needs the server, which cannot be reached just now.";

/**
 * Points the correction at the actions from `from` up to `to`, with a draft to take their place.
 * @param {number} from
 * @param {number} to
 * @param {() => Draft} draft
 */
function aimAt(from, to, draft) {
	const { earlier = [], turns = state.view.turns, reach = 0 } = state.correction ?? {};
	if (state.plan) state.plan = { ...state.plan, turns, later: to };
	// An earlier step may have removed a turn, so the stored turn in question can lie that much further on.
	const furthest = Math.max(reach, from + 1 + earlier.length);
	switchDraft(draft, { from, to, earlier, turns, reach: furthest, basis: storedUpTo(furthest) });
}

/**
 * Keeps the draft as a step of the correction, before another turn is opened. If it cannot, it shows why and gives
 * false.
 */
async function keepStep() {
	const { correction } = state;
	if (state.mending) setFault("Save or cancel the unsent turn first.");
	if (!correction) return !state.mending;
	if (!(await previewArrives())) return false;
	const step = pendingStep(correction);
	const { refusal, seen } = currentPreview() ?? {};
	// The next turn is named by its place in the list, so `turns` must be the list as it is now.
	if (seen?.plan && !obstacle()) {
		const changes = seen.plan.action || seen.fault || correction.earlier.length;
		if (step && changes) correction.earlier = [...correction.earlier, step];
		correction.turns = seen.plan.turns;
		return true;
	}
	if (!correction.earlier.length && (!step || JSON.stringify(draftTurn()?.action) === correction.opened)) {
		correction.turns = state.view.turns;
		return true;
	}
	if (refusal && !obstacle()) state.fault = refusal;
	else setFault(obstacle() || NO_SERVER);
	return false;
}

/**
 * Runs `next`, unless a correction is under way and its draft cannot be kept as a step.
 * @param {() => unknown} next
 */
export async function keepStepThen(next) {
	if (!(state.correction || state.mending) || (await keepStep())) next();
	changed();
}

/** @param {number} index */
const turnAt = (index) => (state.correction?.turns ?? state.view.turns)[index];

/**
 * Loads a turn into the draft, to be corrected.
 * @param {number} index
 */
function openTurn(index) {
	const turn = turnAt(index);
	if (!turn || state.view.signed) return;
	aimAt(index, index + 1, () => draftOf(turn));
	Object.assign(state.correction ?? {}, { opened: JSON.stringify(draftTurn()?.action) });
}

/**
 * Starts correcting a turn of the list, keeping the changes already made to others.
 * @param {number} index
 */
export const correctTurn = (index) => keepStepThen(() => openTurn(index));

/**
 * Starts correcting the play that laid a tile, with another letter on that square.
 * @param {number} index
 * @param {string} square
 * @param {string} letter
 */
export function correctTile(index, square, letter) {
	openTurn(index);
	const { draft } = state;
	if (draft.mode === "play" && draft.start) draft.tiles[distance(draft.start, square)].letter = letter;
}

/** @param {Correction} correction */
export const insertBefore = ({ from }) => keepStepThen(() => aimAt(from, from, freshDraft));

/** @param {Correction} correction */
export const removeTurn = ({ from, to }) => aimAt(from, to, () => ({ mode: "fixed", action: null, label: "" }));

/**
 * Saves a challenge again with another ruling, or with none so that the word list judges it.
 * @param {number} index
 * @param {string | undefined} ruling
 * @param {string} label
 */
function replaceChallenge(index, ruling, label) {
	const action = { type: "challenge", ...turnAt(index).again, ruling };
	aimAt(index, index + 1, () => ({ mode: "fixed", action, label }));
	changed();
	saveCorrection();
}

/**
 * Reverses the verdict on a challenge.
 * @param {number} index
 */
export function overrule(index) {
	if (turnAt(index).stands) replaceChallenge(index, "invalid", "not acceptable");
	else replaceChallenge(index, "valid", "acceptable");
}

/**
 * Puts a challenge to the word list, on the words as they now are.
 * @param {number} index
 */
export const judgeAgain = (index) => replaceChallenge(index, undefined, "judge it again");

/**
 * Saves in spite of a doubt about the tiles, or of a word that is not in the list.
 * @param {Refusal} refusal
 */
export function saveAnyway({ confirmable, position }) {
	const { correction } = state;
	if (!correction) return;
	const step = JSON.stringify(pendingStep(correction));
	const { confirmed = false, allowed = [] } = (correction.waiver?.step === step && correction.waiver) || {};
	if (confirmable) correction.waiver = { step, confirmed: true, allowed };
	else correction.waiver = { step, confirmed, allowed: [...allowed, Number(position)] };
	saveCorrection(true);
}

/** Saves every step as one entry. If it affects other turns and that has not been shown yet, it is only shown. */
export async function saveCorrection(shown = Boolean(currentPreview())) {
	if (!(await previewArrives()) || !state.correction) return;
	const { correction, draft } = state;
	const { refusal, seen } = currentPreview() ?? {};
	if (obstacle()) setFault(obstacle());
	else if (!seen?.plan || seen.fault) state.fault = refusal ?? seen?.fault ?? { code: "", message: NO_SERVER };
	else if (shown || !seen.effects.length) {
		const { action } = seen.plan;
		// The entry also replaces the plays that move along, so from now on it depends on those too.
		const basis = storedUpTo(Math.max(correction.reach, action?.to ?? 0));
		if (action) enqueue({ action, seat: null, label: "Correction", draft, correction: { ...correction, basis } });
		carryTypedWord(seen.plan.turns);
		resetDraft();
	}
	if (state.correction) state.panel = "notes";
	changed();
}

/**
 * Moves a word that was half typed when the correction began, if the tiles that it touches have moved.
 * @param {Turn[]} turns  as corrected
 */
function carryTypedWord(turns) {
	const draft = setAsideDraft();
	if (draft?.mode !== "play" || !draft.start || turns.length !== state.view.turns.length) return;
	const board = boardOf(state.view.turns);
	const beside = placeTiles(draft, board).laid.flatMap(([square]) => neighbours(square));
	const { tile, turn } = board.get(beside.find((square) => board.has(square)) ?? "") ?? {};
	const laid = turn && turns[state.view.turns.indexOf(turn)].laid;
	if (!tile || !laid || laid.length !== turn.laid?.length) return;
	draft.start = shifted(draft.start, tile[0], laid[turn.laid.indexOf(tile)][0]) ?? draft.start;
}

/** Drops the draft and any correction. It asks first if several turns were changed. */
export async function cancelEditing() {
	const mayLeave =
		!state.correction?.earlier.length || (await askYesNo("Drop all your changes?", "Drop them", "Keep mending"));
	if (mayLeave) resetDraft();
	changed();
}
