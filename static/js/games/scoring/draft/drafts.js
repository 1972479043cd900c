// The draft is what is being typed: a play, a turn's points, or the unplayed tiles. This makes drafts and reads them.

import { boardBefore, boardOf, project, turnsBefore } from "../projection.js";
import { equipment, recall, state } from "../state.js";
import { placeTiles, stepFrom, tileText, wordsOf } from "./placing.js";

/** @returns {PlayDraft} */
export const newPlay = () => ({ mode: "play", start: null, tiles: [], down: null, cursor: null, announced: "" });
/** @returns {PointsDraft} */
export const newPoints = () => ({ mode: "points", points: "", letters: [], power: false });

/**
 * @param {string[][]} [racks]
 * @returns {RacksDraft}
 */
export function newRacks(racks = state.view.known_racks) {
	const at = state.view.rack_counts.findIndex((count) => count !== 0);
	return { mode: "racks", racks: racks.map((rack) => [...rack]), at: Math.max(at, 0) };
}

/**
 * Returns an empty draft of the kind that comes next.
 * @returns {Draft}
 */
export function freshDraft() {
	const turns = turnsBefore();
	if (!state.correction && state.view.status === "ending" && turns.length === state.view.turns.length)
		return newRacks();
	const unknown =
		!state.correction &&
		(!state.view.board_known || turns.some((turn) => turn.waiting && turn.action.type === "points"));
	const wanted = recall("points") ?? equipment.by_points;
	return unknown || wanted ? newPoints() : newPlay();
}

/**
 * Whether a draft holds anything that the scorekeeper typed.
 * @param {Draft} draft
 */
export function isBegun(draft) {
	if (draft.mode === "play") return draft.tiles.length > 0 || Boolean(draft.rack?.length);
	if (draft.mode === "points") return Boolean(draft.points || draft.letters.length);
	return draft.mode === "racks" && String(draft.racks) !== String(state.view.known_racks);
}

/**
 * Returns a draft that holds a stored turn, to correct it.
 * @param {Turn} turn
 * @returns {Draft}
 */
export function draftOf({ action, laid = [], label }) {
	/** @param {string} text */
	const faces = (text) =>
		Array.from(text.toUpperCase().matchAll(/\[([^\]]+)\]|[^\s,]/g), (found) => found[1] ?? found[0]);
	if (action.type === "finish") return newRacks((action.racks ?? equipment.names.map(() => "")).map(faces));
	if (action.type === "points") {
		return {
			mode: "points",
			points: String(action.points),
			letters: faces(action.word ?? ""),
			power: Boolean(action.power_blank),
		};
	}
	const rack = faces(action.rack ?? "");
	if (action.type !== "play") return { mode: "fixed", action, label, rack };
	const down = /^\s*[a-z]/i.test(action.at);
	// A tile that the word ran through may have just been moved away, so the stored board is looked at too.
	const around = [...boardOf(state.view.turns).values(), ...boardBefore().values()];
	const word = new Map([...around.map(({ tile }) => tile), ...laid].map((tile) => [tile[0], tile]));
	const end = stepFrom(laid[laid.length - 1][0], down, 1);
	const tiles = [];
	for (let at = /** @type {string | null} */ (laid[0][0]); at && at !== end; at = stepFrom(at, down, 1)) {
		const [, letter, kind] = word.get(at) ?? [at, "", "blank"];
		tiles.push({ letter, kind });
	}
	const announced = String(action.announced ?? "");
	return { ...newPlay(), start: laid[0][0], tiles, down, announced, rack };
}

/**
 * Returns where a play's typed tiles go on the board.
 * @param {PlayDraft} draft
 */
export const placement = (draft) => placeTiles(draft, boardBefore());

/** Returns the seat whose turn is being typed. */
export const draftSeat = () => ("seat" in state.draft ? state.draft.seat : null) ?? project().seat;

/** @param {string[]} faces */
const rackText = (faces) => faces.map((face) => tileText(face, "letter")).join("");

/**
 * Whether a rack can be noted with an action.
 * @param {Action} action
 */
export const takesRack = (action) => ["play", "exchange", "pass"].includes(action.type);

/**
 * Returns the action with the rack that was noted for this turn, if one was.
 * @param {Action} action
 */
export const withRack = (action) =>
	takesRack(action) ? { ...action, rack: rackText(state.draft.rack ?? []) || undefined } : action;

/**
 * Returns the turn that the draft would record, or null if too little has been typed.
 * @returns {Omit<Turn, "seat"> | null}
 */
export function draftTurn() {
	const { draft } = state;
	if (draft.mode === "fixed") return draft.action && { action: withRack(draft.action), label: draft.label };
	if (draft.mode === "racks") {
		const racks = draft.racks.map(rackText);
		return { action: racks.join("") ? { type: "finish", racks } : { type: "finish" }, label: "Finish" };
	}
	if (draft.mode === "points") {
		const word = draft.letters.join("");
		const action = {
			type: "points",
			points: Number(draft.points),
			word: word || undefined,
			power_blank: draft.power || undefined,
		};
		return draft.points ? { action, label: `${word} ${draft.points}`.trim(), words: word ? [word] : [] } : null;
	}
	if (!draft.start || !draft.tiles.length) return null;
	const { laid, down, word } = placement(draft);
	const at = down ? draft.start : draft.start.slice(1) + draft.start[0];
	const announced = draft.announced ? Number(draft.announced) : undefined;
	const words = wordsOf(laid, down, boardBefore());
	const label = words[0] ?? draft.tiles.map(({ letter }) => letter || "?").join("");
	return { action: withRack({ type: "play", at, word, announced }), laid, words, label };
}

/**
 * Returns how many of each unseen tile have not been put on a rack yet.
 * @param {RacksDraft} draft
 */
export function undealt(draft) {
	const left = new Map(state.view.unseen ?? []);
	for (const face of draft.racks.flat()) left.set(face, (left.get(face) ?? 0) - 1);
	return left;
}

/**
 * Returns a seat whose rack still lacks tiles, and how many. The rack being typed comes before any other.
 * @param {RacksDraft} draft
 */
export function shortRack({ racks, at }) {
	const lacking = state.view.rack_counts.map((count, seat) => ({ seat, missing: Number(count) - racks[seat].length }));
	return [lacking[at], ...lacking].find(({ missing }) => missing > 0);
}

/** Whether the game has ended with unplayed tiles to count, and none has been typed yet. */
export function mustCountTiles() {
	const { draft, view } = state;
	const early = view.status === "playing" && view.board_known;
	const toCount = view.rack_counts.some((count) => count !== 0);
	return draft.mode === "racks" && !state.correction && !early && toCount && !draft.racks.flat().length;
}
