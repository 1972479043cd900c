// From a draft to the outbox and back: committing, correcting, undoing, and what follows a refusal.
import { drafted, draftOf, draftSeat, freshDraft, isBegun, placed } from "./drafts.js";
import * as outbox from "./outbox.js";
import { project, undoIsPlain, usesTurn } from "./projection.js";
import { call, troubleWith } from "./server.js";
import { changed, state } from "./state.js";

/** What was undone here: an entry that was never sent, or null for one that the server undoes. @type {(Entry | null)[]} */
export const undone = [];
/** What was being typed before a correction or a mending began. @type {Draft | null} */
let setAside = null;

/** @param {string} message */
export function complain(message) {
	state.fault = { code: "", message };
}

export function startAfresh() {
	Object.assign(state, { span: null, mending: "", fault: null, preview: null });
	state.draft = setAside ?? freshDraft();
	setAside = null;
}

/** Puts another draft in the place of the one being typed, which comes back afterwards. @param {() => Draft} next @param {Span | null} span */
export function turnTo(next, span) {
	if (!state.span && !state.mending && isBegun(state.draft)) setAside = state.draft;
	Object.assign(state, { span, fault: null, preview: null });
	state.draft = next();
}

/** @param {number} index */
export function correct(index) {
	const turn = state.view.turns[index];
	if (!turn || state.view.signed) return;
	if (state.span?.from === index && state.span.to > index) return startAfresh();
	turnTo(() => draftOf(turn), { from: index, to: index + 1 });
}

/** The action that committing would send, with `extra` fields. @param {Record<string, unknown>} [extra] @returns {Action | null} */
export function pendingAction(extra = {}) {
	const { span, draft } = state;
	const typed = drafted()?.action;
	const action = typed && { ...typed, ...extra };
	if (!span) return action && usesTurn(action) ? { ...action, seat: draftSeat() ?? undefined } : (action ?? null);
	if (!action && draft.mode !== "fixed") return null;
	return {
		type: "correct",
		...span,
		with: action ? [{ ...action, seat: usesTurn(action) ? undefined : action.seat }] : [],
		confirmed: extra.confirmed,
	};
}

const previewKey = () => JSON.stringify([state.view.tag, pendingAction()]);
export const currentPreview = () => (state.preview?.key === previewKey() ? state.preview : null);
/** @type {Promise<void> | null} */
let previewing = null;

/** Asks what the draft would do. One request is out at a time, and typing never waits for it. */
export function lookAhead() {
	const action = pendingAction();
	if (!action) state.preview = null;
	if (!action || previewing || currentPreview() || (outbox.waiting().length && !state.mending)) return;
	const key = previewKey();
	previewing = call("/preview", { action }).then((reply) => {
		previewing = null;
		const trouble = troubleWith(reply);
		if (trouble) state.preview = null;
		else state.preview = reply.status === 200 ? { key, seen: reply.json } : { key, refusal: reply.json.error };
		if (trouble) setTimeout(lookAhead, 1500);
		else changed();
	});
}

/** Why the draft cannot be recorded yet, as far as is known here. */
function obstacle() {
	const { draft } = state;
	if (draft.mode === "play" && draft.tiles.some(({ letter }) => !letter))
		return "Choose the letter that the blank stands for.";
	if (state.span && outbox.waiting().length) return "A correction can be saved once the unsent turns are through.";
	if (
		draft.mode === "play" &&
		draft.start &&
		draft.tiles.length &&
		!(placed(draft).fits && placed(draft).laid.length)
	) {
		return "Those tiles do not fit there. Touch the square where the word starts.";
	}
	return "";
}

/** @param {Record<string, unknown>} [extra]  such as confirmed or ruling */
export async function commit(extra = {}) {
	if (!pendingAction() || state.settling) return;
	const unshown = !currentPreview();
	const asked = previewKey();
	if (state.span || obstacle()) {
		await previewing;
		lookAhead();
		await previewing;
		if (asked !== previewKey()) return;
	}
	const { refusal, seen } = currentPreview() ?? {};
	if (refusal) state.fault = refusal;
	else if (obstacle()) complain(obstacle());
	else if (state.span && !seen) complain("A correction needs the server, which cannot be reached just now.");
	else if (!(state.span && unshown && seen?.effects.length)) send(extra);
	changed();
}

/** @param {Record<string, unknown>} extra */
function send(extra) {
	const action = /** @type {Action} */ (pendingAction(extra));
	const turn = state.span ? { label: "Correction" } : drafted();
	const entry = { label: "", ...turn, action, seat: action.seat ?? null, draft: state.draft, span: state.span };
	if (outbox.waiting().some(({ id }) => id === state.mending)) {
		outbox.update(state.mending, entry);
		outbox.sendAgain();
	} else enqueue(entry);
	startAfresh();
}

/** @param {Omit<Entry, "id" | "base_seq">} entry */
function enqueue(entry) {
	undone.length = 0;
	state.fault = null;
	outbox.add(entry);
}

/** Holds a half-typed turn to its seat, whoever's turn it becomes. @param {Draft | null} draft @param {number | null} seat */
export function keepSeat(draft, seat) {
	if (draft && (draft.mode === "play" || draft.mode === "points") && isBegun(draft)) draft.seat ??= seat;
}

/** Records an action that needs no typing, or offers it as the correction. @param {Action} action @param {string} label */
export function record(action, label) {
	if (state.span) {
		state.draft = { mode: "fixed", action, label };
		state.fault = null;
	} else {
		const seat = usesTurn(action) ? draftSeat() : (action.by ?? action.seat ?? null);
		if (action.type === "challenge") keepSeat(state.draft, project().seat);
		const stands = action.ruling ? action.ruling === "valid" : undefined;
		enqueue({ action: usesTurn(action) ? { ...action, seat: seat ?? undefined } : action, seat, label, stands });
		if (usesTurn(action)) startAfresh();
	}
	changed();
}

/** The opposite ruling on a stored challenge. @param {number} index */
export function overrule(index) {
	const { action, stands } = state.view.turns[index];
	const ruled = { ...action, ruling: stands ? "invalid" : "valid" };
	turnTo(() => ({ mode: "fixed", action: ruled, label: stands ? "not acceptable" : "acceptable" }), {
		from: index,
		to: index + 1,
	});
	changed();
	commit();
}

export function undo() {
	const entries = outbox.waiting();
	const last = entries[entries.length - 1];
	const foreseen = undoIsPlain(project().turns) && !entries.some(({ action }) => action.type === "correct");
	state.fault = null;
	if (last && !last.tried && !last.refusal && last.action.type !== "undo") {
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
	else if (last?.action.type === "undo" && !last.tried) outbox.remove(last.id);
	else if (state.trouble && last?.action.type !== "undo") return complain("Redoing that needs the server.");
	else outbox.add({ action: { type: "redo" }, seat: null, label: "Redo" });
	undone.pop();
}

/**
 * A lone refused entry goes back to the scorekeeper's hands, if they are free. One that cannot be put back as a draft
 * is only reported, and only to someone who has just asked for it.
 * @param {Entry} entry @param {Refusal} refusal
 */
export function takeBack(entry, refusal) {
	const conflict = ["stale", "request-reused"].includes(refusal.code);
	const busy = (isBegun(state.draft) || state.span) && (entry.draft || usesTurn(entry.action));
	if (conflict || busy || outbox.waiting().length > 1 || (entry.waited && (!entry.draft || entry.span))) return false;
	if (entry.draft) Object.assign(state, { draft: entry.draft, span: entry.span ?? null, preview: null });
	if (entry.draft) keepSeat(state.draft, entry.seat);
	const { ruling, confirmed } = entry.action.with?.[0] ?? entry.action;
	state.fault = { ...refusal, past: { ruling, confirmed } };
	return true;
}

/** The game has moved on. What is half typed stays, and stays with its seat. @param {View} before @param {Entry} [own] */
export function followGame(before, own) {
	const { draft, span, view } = state;
	state.freshVerdict = view.turns[view.turns.length - 1]?.action.type === "challenge";
	if (!own) {
		undone.length = 0;
		keepSeat(setAside, before.upcoming[0]);
	}
	if (span || state.mending) {
		/** @param {View} game */
		const upToIt = (game) => JSON.stringify(game.turns.slice(0, span?.to));
		if (own || !span || upToIt(before) === upToIt(view)) return;
		startAfresh();
		return complain(
			"Another tablet changed that turn, so the correction was not saved. Touch the turn to start again.",
		);
	}
	const sameRacks = view.status === before.status && String(view.rack_counts) === String(before.rack_counts);
	if (!isBegun(draft) || (draft.mode === "racks" ? !sameRacks : view.status !== "playing")) {
		const next = freshDraft();
		if (next.mode !== "play" || draft.mode !== "play") state.draft = next;
		state.fault = null;
	} else if (!own && draft.mode !== "racks" && !outbox.waiting().length) {
		keepSeat(draft, before.upcoming[0]);
		if (draftSeat() === project().seat) complain("Another tablet has changed the game. Check this turn first.");
	}
}
