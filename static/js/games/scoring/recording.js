// From a draft to the outbox: committing a turn, recording the other actions, undo and redo.
import { drafted, draftSeat, freshDraft, isBegun, withRack } from "./drafts.js";
import * as outbox from "./outbox.js";
import { currentPreview, obstacle, pendingAction, previewArrives } from "./previews.js";
import { project, undoIsPlain, usesTurn } from "./projection.js";
import { changed, state } from "./state.js";

/** What was undone here: an entry that was never sent, or null for one that the server undoes. @type {(Entry | null)[]} */
export const undone = [];
/** What was being typed before a correction or a mending began. @type {Draft | null} */
let setAside = null;
export const setAsideDraft = () => setAside;

/** What was being typed when a pass or an exchange took its turn. Undo brings it back. @type {Draft | null} */
let overtaken = null;

// What belongs to one draft, and goes with it.
const NEW_DRAFT = { fault: null, preview: null, typingRack: false, otherMeaning: null, panel: null };

/** @param {string} message */
export function complain(message) {
	state.fault = { code: "", message };
}

export function startAfresh() {
	Object.assign(state, NEW_DRAFT, { correction: null, plan: null, mending: "" });
	state.draft = setAside ?? freshDraft();
	setAside = null;
}

/** Puts another draft in the place of the one being typed, which comes back afterwards. @param {() => Draft} next @param {Correction | null} correction */
export function turnTo(next, correction) {
	if (!state.correction && !state.mending && isBegun(state.draft)) setAside = state.draft;
	Object.assign(state, NEW_DRAFT, { correction });
	state.draft = next();
}

/** Records the draft as a new turn, or in the place of an unsent one. @param {Record<string, unknown>} [extra]  such as confirmed or ruling */
export async function commit(extra = {}) {
	if (!pendingAction() || state.settling) return;
	if (obstacle() && !(await previewArrives())) return;
	const refusal = currentPreview()?.refusal;
	if (refusal) state.fault = refusal;
	else if (obstacle()) complain(obstacle());
	else send({ .../** @type {Action} */ (pendingAction()), ...extra });
	changed();
}

/** @param {Action} action */
function send(action) {
	const entry = { label: "", ...drafted(), action, seat: action.seat ?? null, draft: state.draft };
	if (outbox.waiting().some(({ id }) => id === state.mending)) {
		outbox.update(state.mending, entry);
		outbox.sendAgain();
	} else enqueue(entry);
	startAfresh();
}

/** @param {Omit<Entry, "id" | "base_seq">} entry */
export function enqueue(entry) {
	undone.length = 0;
	overtaken = null;
	state.fault = null;
	outbox.add(entry);
}

/** Holds a half-typed turn to its seat, whoever's turn it becomes. @param {Draft | null} draft @param {number | null} seat */
export function keepSeat(draft, seat) {
	if (draft && (draft.mode === "play" || draft.mode === "points") && isBegun(draft)) draft.seat ??= seat;
}

/** Records an action that needs no typing, or offers it as the correction. @param {Action} action @param {string} label */
export function record(action, label) {
	if (state.correction) {
		Object.assign(state, NEW_DRAFT, { draft: { mode: "fixed", action, label, rack: state.draft.rack } });
	} else {
		const seat = usesTurn(action) ? draftSeat() : (action.by ?? action.seat ?? null);
		if (action.type === "challenge") keepSeat(state.draft, project().seat);
		const stands = action.ruling ? action.ruling === "valid" : undefined;
		enqueue({
			action: usesTurn(action) ? { ...withRack(action), seat: seat ?? undefined } : action,
			seat,
			label,
			stands,
		});
		if (usesTurn(action)) {
			overtaken = isBegun(state.draft) ? state.draft : null;
			startAfresh();
		} else state.panel = null;
	}
	changed();
}

/** An entry that was never sent can simply go, unless the server needs it to tell whose time was running. @param {Entry} entry */
const canForget = (entry) => !entry.tried && !state.view.clock;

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
	} else if (state.trouble && !foreseen) complain("Undoing any further needs the server.");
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
	else if (state.trouble && last?.action.type !== "undo") return complain("Redoing that needs the server.");
	else outbox.add({ action: { type: "redo" }, seat: null, label: "Redo" });
	undone.pop();
}
