// From a draft to the outbox: committing a turn, recording the other actions, undo and redo.

import * as outbox from "../outbox.js";
import { project, undoIsPlain, usesTurn } from "../projection.js";
import { changed, state } from "../state.js";
import { draftSeat, draftTurn, freshDraft, isBegun, withRack } from "./drafts.js";
import { currentPreview, obstacle, pendingAction, previewArrives } from "./previews.js";

/**
 * What was undone on this device, for Redo: an entry that was never sent, or null for an undo sent to the server.
 * @type {(Entry | null)[]}
 */
export const undone = [];
/**
 * What was being typed before a correction or a mending began.
 * @type {Draft | null}
 */
let setAside = null;
export const setAsideDraft = () => setAside;

/**
 * What was being typed when a pass or an exchange was recorded instead. Undo brings it back.
 * @type {Draft | null}
 */
let overtaken = null;

// The parts of the state that belong to one draft, as they are for a new one.
const NEW_DRAFT = { fault: null, preview: null, typingRack: false, otherMeaning: null, panel: null };

/**
 * Shows a message of the screen's own where the server's refusals are shown.
 * @param {string} message
 */
export function setFault(message) {
	state.fault = { code: "", message };
}

/** Ends any correction or mending, and goes back to the draft that was set aside, or to an empty one. */
export function resetDraft() {
	Object.assign(state, NEW_DRAFT, { correction: null, plan: null, mending: "" });
	state.draft = setAside ?? freshDraft();
	setAside = null;
}

/**
 * Starts on another draft, for a correction or a mending. What was being typed is set aside until `resetDraft`.
 * @param {() => Draft} next
 * @param {Correction | null} correction
 */
export function switchDraft(next, correction) {
	if (!state.correction && !state.mending && isBegun(state.draft)) setAside = state.draft;
	Object.assign(state, NEW_DRAFT, { correction });
	state.draft = next();
}

/**
 * Records the draft as a new turn, or in the place of the unsent turn that is being mended.
 * @param {Record<string, unknown>} [extra]  such as confirmed or ruling
 */
export async function commit(extra = {}) {
	if (!pendingAction() || state.settling) return;
	if (obstacle() && !(await previewArrives())) return;
	const refusal = currentPreview()?.refusal;
	if (refusal) state.fault = refusal;
	else if (obstacle()) setFault(obstacle());
	else send({ .../** @type {Action} */ (pendingAction()), ...extra });
	changed();
}

/** @param {Action} action */
function send(action) {
	const entry = { label: "", ...draftTurn(), action, seat: action.seat ?? null, draft: state.draft };
	if (outbox.waiting().some(({ id }) => id === state.mending)) {
		outbox.update(state.mending, entry);
		outbox.sendAgain();
	} else enqueue(entry);
	resetDraft();
}

/**
 * Puts a new entry in the outbox. After that, nothing can be redone.
 * @param {Omit<Entry, "id" | "base_seq">} entry
 */
export function enqueue(entry) {
	undone.length = 0;
	overtaken = null;
	state.fault = null;
	outbox.add(entry);
}

/**
 * Ties a half-typed turn to a seat, so that it does not pass to whoever's turn it becomes.
 * @param {Draft | null} draft
 * @param {number | null} seat
 */
export function pinSeat(draft, seat) {
	if (draft && (draft.mode === "play" || draft.mode === "points") && isBegun(draft)) draft.seat ??= seat;
}

/**
 * Records an action that needs no typing, such as a pass. During a correction, it becomes the draft instead.
 * @param {Action} action
 * @param {string} label
 */
export function record(action, label) {
	if (state.correction) {
		Object.assign(state, NEW_DRAFT, { draft: { mode: "fixed", action, label, rack: state.draft.rack } });
	} else {
		const seat = usesTurn(action) ? draftSeat() : (action.by ?? action.seat ?? null);
		if (action.type === "challenge") pinSeat(state.draft, project().seat);
		const stands = action.ruling ? action.ruling === "valid" : undefined;
		enqueue({
			action: usesTurn(action) ? { ...withRack(action), seat: seat ?? undefined } : action,
			seat,
			label,
			stands,
		});
		if (usesTurn(action)) {
			overtaken = isBegun(state.draft) ? state.draft : null;
			resetDraft();
		} else state.panel = null;
	}
	changed();
}

/**
 * Whether an entry can simply be removed: it was never sent, and the server does not need it to run a clock.
 * @param {Entry} entry
 */
const canForget = (entry) => !entry.tried && !state.view.clock;

/** Takes back the last entry, by removing it from the outbox if possible, or else by sending an undo. */
export function undo() {
	const entries = outbox.waiting();
	const last = entries[entries.length - 1];
	const foreseen = undoIsPlain(project().turns) && !entries.some(({ action }) => action.type === "correct");
	state.fault = null;
	if (overtaken && !isBegun(state.draft)) state.draft = overtaken;
	overtaken = null;
	if (last && canForget(last) && !last.refusal && last.action.type !== "undo") {
		outbox.remove(last.id);
		undone.push(last);
		state.chosenSeat = null;
	} else if (state.trouble && !foreseen) setFault("Undoing any further needs the server.");
	else {
		undone.push(null);
		outbox.add({ action: { type: "undo" }, seat: null, label: "Undo" });
	}
}

export function redo() {
	const last = outbox.waiting().pop();
	const unsent = undone[undone.length - 1];
	state.fault = null;
	if (unsent) outbox.add(unsent);
	else if (last?.action.type === "undo" && canForget(last)) outbox.remove(last.id);
	else if (state.trouble && last?.action.type !== "undo") return setFault("Redoing that needs the server.");
	else outbox.add({ action: { type: "redo" }, seat: null, label: "Redo" });
	undone.pop();
}
