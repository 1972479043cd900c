// Asking the server what the draft would do. One request is out at a time, and typing never waits for it.

import { poll, waiting } from "../outbox.js";
import { usesTurn } from "../projection.js";
import { request, troubleWith } from "../server.js";
import { changed, state } from "../state.js";
import { draftSeat, draftTurn, placement } from "./drafts.js";

/**
 * Returns the action that committing the draft would send, or null.
 * @returns {Action | null}
 */
export function pendingAction() {
	const action = draftTurn()?.action ?? null;
	return action && usesTurn(action) ? { ...action, seat: draftSeat() ?? undefined } : action;
}

/**
 * Returns the draft as a step of a correction, or null while it changes nothing.
 * @param {Correction} correction
 * @returns {Action | null}
 */
export function pendingStep({ from, to, alone, opened }) {
	const action = draftTurn()?.action;
	if (!action && state.draft.mode !== "fixed") return null;
	if (action && action.type !== "play" && JSON.stringify(action) === opened) return null;
	const replacement = action ? [usesTurn(action) ? { ...action, seat: undefined } : action] : [];
	return { type: "correct", from, to, with: replacement, alone };
}

/** Returns the body of the request for the draft's preview, or null if there is nothing to ask. */
function previewBody() {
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

const previewKey = () => JSON.stringify([state.view.revision, previewBody()]);
/** Returns the latest preview if it is about the draft and the game as they are now, or else null. */
export const currentPreview = () => (state.preview?.key === previewKey() ? state.preview : null);
/** @type {Promise<void> | null} */
let inFlight = null;

/**
 * Asks for the draft's preview, unless it is known, a request is in flight, or unsent entries come before the draft.
 */
export function requestPreview() {
	const body = previewBody();
	if (!body) state.preview = null;
	if (!body || inFlight || currentPreview() || (waiting().length && !state.mending)) return;
	inFlight = fetchPreview(body).then((answered) => {
		inFlight = null;
		if (answered) changed();
		else setTimeout(requestPreview, 1500);
	});
}

/**
 * Fetches a preview into the state. Resolves to false if it should be asked for again later.
 * @param {object} body
 */
async function fetchPreview(body) {
	const key = previewKey();
	const reply = await request("/preview", body);
	const { seq = state.view.seq, plan, error } = reply.json ?? {};
	if (troubleWith(reply)) {
		state.preview = null;
		return false;
	}
	// An answer about a game that this screen has not yet seen would show other turns than those it holds.
	if (seq !== state.view.seq) {
		await poll();
		return key !== previewKey();
	}
	state.preview = error ? { key, refusal: error } : { key, seen: reply.json };
	if (plan && currentPreview()) state.plan = plan;
	return true;
}

/** Waits for the preview of the draft as it is now. Resolves to false if the draft has changed meanwhile. */
export async function previewArrives() {
	const key = previewKey();
	await inFlight;
	requestPreview();
	await inFlight;
	return key === previewKey();
}

/** Returns why the draft cannot be recorded yet, as far as is known without the server, or "". */
export function obstacle() {
	const { draft, correction } = state;
	if (correction && waiting().length) return "A correction can be saved once the unsent turns are through.";
	if (draft.mode !== "play" || !draft.tiles.length) return "";
	if (draft.tiles.some(({ letter }) => !letter)) return "Choose the letter that the blank stands for.";
	if (!draft.start) return "Touch the square where the word starts.";
	const { fits, laid } = placement(draft);
	if (correction || (fits && laid.length)) return "";
	return "Those tiles do not fit there. Touch the square where the word starts.";
}
