// Asking the server what the draft would do. One request is out at a time, and typing never waits for it.
import { drafted, draftSeat, placed } from "./drafts.js";
import { poll, waiting } from "./outbox.js";
import { usesTurn } from "./projection.js";
import { call, troubleWith } from "./server.js";
import { changed, state } from "./state.js";

/** The action that committing a new turn would send. @returns {Action | null} */
export function pendingAction() {
	const action = drafted()?.action ?? null;
	return action && usesTurn(action) ? { ...action, seat: draftSeat() ?? undefined } : action;
}

/** The draft as a step of a correction, or null while it changes nothing. @param {Correction} correction @returns {Action | null} */
export function pendingStep({ from, to, alone, opened }) {
	const action = drafted()?.action;
	if (!action && state.draft.mode !== "fixed") return null;
	if (action && action.type !== "play" && JSON.stringify(action) === opened) return null;
	const replacement = action ? [usesTurn(action) ? { ...action, seat: undefined } : action] : [];
	return { type: "correct", from, to, with: replacement, alone };
}

function question() {
	const { correction } = state;
	if (!correction) {
		const action = pendingAction();
		return action && { action };
	}
	const { from, earlier, waiver } = correction;
	const step = pendingStep(correction);
	const { confirmed, allowed } = (waiver?.step === JSON.stringify(step) && waiver) || {};
	return { action: step ?? { type: "correct", from, to: from, with: [] }, earlier, confirmed, allowed };
}

const questionKey = () => JSON.stringify([state.view.revision, question()]);
export const currentPreview = () => (state.preview?.key === questionKey() ? state.preview : null);
/** @type {Promise<void> | null} */
let asking = null;

export function lookAhead() {
	const body = question();
	if (!body) state.preview = null;
	if (!body || asking || currentPreview() || (waiting().length && !state.mending)) return;
	asking = ask(body).then((answered) => {
		asking = null;
		if (answered) changed();
		else setTimeout(lookAhead, 1500);
	});
}

/** It gives false if the server did not answer. @param {object} body */
async function ask(body) {
	const key = questionKey();
	const reply = await call("/preview", body);
	const { seq = state.view.seq, plan, error } = reply.json ?? {};
	if (troubleWith(reply)) {
		state.preview = null;
		return false;
	}
	// An answer about a game that this screen has not yet seen would show other turns than those it holds.
	if (seq !== state.view.seq) {
		await poll();
		return key !== questionKey();
	}
	state.preview = error ? { key, refusal: error } : { key, seen: reply.json };
	if (plan && currentPreview()) state.plan = plan;
	return true;
}

/** Waits for the answer about the draft as it is now. It gives false if the draft has changed meanwhile. */
export async function previewArrives() {
	const key = questionKey();
	await asking;
	lookAhead();
	await asking;
	return key === questionKey();
}

/** Why the draft cannot be recorded yet, as far as is known without the server. */
export function obstacle() {
	const { draft, correction } = state;
	if (correction && waiting().length) return "A correction can be saved once the unsent turns are through.";
	if (draft.mode !== "play" || !draft.tiles.length) return "";
	if (draft.tiles.some(({ letter }) => !letter)) return "Choose the letter that the blank stands for.";
	if (!draft.start) return "Touch the square where the word starts.";
	const { fits, laid } = placed(draft);
	if (correction || (fits && laid.length)) return "";
	return "Those tiles do not fit there. Touch the square where the word starts.";
}
