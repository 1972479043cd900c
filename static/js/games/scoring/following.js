// What becomes of the draft when the game moves on, or when the server refuses an entry.

import { draftSeat, freshDraft, isBegun } from "./drafts.js";
import { waiting } from "./outbox.js";
import { project, usesTurn } from "./projection.js";
import { complain, keepSeat, setAsideDraft, undone } from "./recording.js";
import { resumeCorrection, stillApplies, typedIn } from "./resuming.js";
import { state } from "./state.js";

/**
 * A lone refused entry goes back to the scorekeeper's hands, if they are free. One that cannot be put back as a draft
 * is only reported, and only to someone who has just asked for it. It gives true if the entry can leave the outbox.
 * @param {Entry} entry @param {Refusal} refusal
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
		Object.assign(state, { draft, preview: null });
		keepSeat(draft, entry.seat);
	}
	state.fault = { ...refusal, past: { ruling: action.ruling, confirmed: action.confirmed } };
	return true;
}

/** The game has moved on. What is half typed stays, and stays with its seat. @param {View} before @param {Entry} [own] */
export function followGame(before, own) {
	const { draft, correction, view } = state;
	state.freshVerdict = view.turns[view.turns.length - 1]?.action.type === "challenge";
	if (!own) {
		undone.length = 0;
		keepSeat(setAsideDraft(), before.upcoming[0]);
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
			complain(`Another device has ended the game, so ${typedIn(draft)} was not recorded. Undo plays on.`);
		}
	} else if (!own && draft.mode !== "racks" && !waiting().length) {
		keepSeat(draft, before.upcoming[0]);
		if (draftSeat() === project().seat) complain("Another tablet has changed the game. Check this turn first.");
	}
}
