// What becomes of the draft when the server refuses an entry, or when the game changes.
import { waiting } from "../outbox.js";
import { project, usesTurn } from "../projection.js";
import { state } from "../state.js";
import { draftSeat, freshDraft, isBegun } from "./drafts.js";
import { pinSeat, setAsideDraft, setFault, undone } from "./recording.js";
import { resumeCorrection, stillApplies, typedIn } from "./resume-correction.js";

/**
 * Turns a refused entry back into the draft, if it is the only one waiting and nothing else is being typed. For an
 * entry with no draft, such as a pass, it only shows the refusal, and only if the entry was made just now. Returns
 * true if the entry can leave the outbox.
 * @param {Entry} entry
 * @param {Refusal} refusal
 */
export function takeBack(entry, refusal) {
	const { action, draft, correction } = entry;
	const conflict = ["stale", "request-reused"].includes(refusal.code);
	if (waiting().length > 1 || (state.correction && (draft || usesTurn(action)))) return false;
	if (correction && draft) {
		const message = "Another device has changed the game. Check the correction, and save it again.";
		if (resumeCorrection(correction, draft)) state.fault = conflict ? { code: "", message } : refusal;
		return true;
	}
	if (action.type === "correct") return false;
	if (conflict || (isBegun(state.draft) && (draft || usesTurn(action))) || (entry.waited && !draft)) return false;
	if (draft) {
		state.draft = draft;
		state.preview = null;
		pinSeat(draft, entry.seat);
	}
	state.fault = { ...refusal, past: { ruling: action.ruling, confirmed: action.confirmed } };
	return true;
}

/**
 * Fits the draft to a game that has changed. What is half typed stays, and stays with its seat.
 * @param {View} before
 * @param {Entry} [own]
 */
export function reconcileDraft(before, own) {
	const { draft, correction, view } = state;
	state.freshVerdict = view.turns[view.turns.length - 1]?.action.type === "challenge";
	if (!own) {
		undone.length = 0;
		pinSeat(setAsideDraft(), before.upcoming[0]);
	}
	if (correction && !stillApplies(correction)) resumeCorrection(correction, draft);
	if (correction || state.mending) return;
	const sameRacks = view.status === before.status && String(view.rack_counts) === String(before.rack_counts);
	if (!isBegun(draft) || (draft.mode === "racks" ? !sameRacks : view.status !== "playing")) {
		const next = freshDraft();
		if (next.mode !== "play" || draft.mode !== "play" || isBegun(draft))
			Object.assign(state, { draft: next, panel: null });
		state.fault = null;
		if (!own && isBegun(draft) && draft.mode !== "racks") {
			setFault(`Another device has ended the game, so ${typedIn(draft)} was not recorded. Undo plays on.`);
		}
	} else if (!own && draft.mode !== "racks" && !waiting().length) {
		pinSeat(draft, before.upcoming[0]);
		if (draftSeat() === project().seat) setFault("Another tablet has changed the game. Check this turn first.");
	}
}
