// How keys and touches on the board change the draft.
import { equipment, state } from "../state.js";
import { newPlay, placement, undealt } from "./drafts.js";
import { stepFrom } from "./placing.js";

/**
 * Types a letter, "?" for a blank or "*" for the 3-point blank.
 * @param {string} key
 */
export function typeKey(key) {
	const { draft } = state;
	if (state.typingRack) addToRack(draft, key);
	else if (draft.mode === "play") typeTile(draft, key);
	else if (draft.mode === "racks") deal(draft, key);
	else if (draft.mode === "points" && key === "*") draft.power = !draft.power;
	else if (draft.mode === "points" && key !== "?" && draft.letters.length < equipment.size) draft.letters.push(key);
}

/**
 * Adds a tile to the rack noted for this turn. Once the rack is full, the keys go back to the word.
 * @param {Draft} draft
 * @param {string} key
 */
function addToRack(draft, key) {
	if (key === "*") return;
	draft.rack = [...(draft.rack ?? []), key].slice(0, equipment.rack_size);
	state.typingRack = draft.rack.length < equipment.rack_size;
}

/**
 * Adds a tile to a play, or changes the one at the cursor: a letter replaces its letter, and ? or * toggles its kind.
 * @param {PlayDraft} draft
 * @param {string} key
 */
function typeTile(draft, key) {
	const kind = key === "?" ? "blank" : key === "*" ? "power" : null;
	const chosen = draft.cursor === null ? null : draft.tiles[draft.cursor];
	if (!chosen) {
		if (draft.tiles.length >= equipment.size) return;
		draft.tiles.push(kind ? { letter: "", kind } : { letter: key, kind: "letter" });
		// A new blank keeps the cursor, so that the next key gives it its letter.
		draft.cursor = kind && draft.tiles.length - 1;
		state.panel = "keys";
	} else if (!kind) {
		chosen.letter = key;
		draft.cursor = null;
	} else if (chosen.kind !== kind) chosen.kind = kind;
	else if (chosen.letter) chosen.kind = "letter";
	else deleteLast();
}

/**
 * Adds an unplayed tile to a rack. A full rack moves the typing on to the next, and the last gets whatever is left.
 * @param {RacksDraft} draft
 * @param {string} face
 */
function deal(draft, face) {
	const { rack_counts: counts, unseen_fill_racks } = state.view;
	if (face === "*" || draft.racks[draft.at].length >= 20) return;
	draft.racks[draft.at].push(face);
	if (draft.racks[draft.at].length !== counts[draft.at]) return;
	const short = counts.flatMap((count, seat) => (draft.racks[seat].length < Number(count) ? [seat] : []));
	draft.at = short[0] ?? draft.at;
	if (short.length !== 1 || !unseen_fill_racks) return;
	for (const [left, copies] of undealt(draft)) draft.racks[draft.at].push(...Array(Math.max(copies, 0)).fill(left));
}

/** Deletes the last thing typed, or the tile at the cursor. */
export function deleteLast() {
	const { draft } = state;
	if (state.typingRack) draft.rack?.pop();
	else if (draft.mode === "racks") draft.racks[draft.at].pop();
	else if (draft.mode === "points") {
		if (!draft.letters.pop()) typeDigit("");
	} else if (draft.mode === "play") {
		draft.tiles.splice(draft.cursor ?? -1, 1);
		draft.cursor = null;
		state.panel = "keys";
	}
}

/**
 * Types a digit of the points, or of the score that was called.
 * @param {string} digit  "" deletes one
 */
export function typeDigit(digit) {
	const { draft } = state;
	/** @param {string} number */
	const typed = (number) => (digit ? String(Number((number + digit).slice(0, 4))) : number.slice(0, -1));
	if (draft.mode === "points") draft.points = typed(draft.points);
	else if (draft.mode === "play" && equipment.announces) draft.announced = typed(draft.announced);
}

/**
 * Moves the word to start at a square, or turns it if it starts there already. A touch on a typed tile could instead
 * mean that the tile is wrong: the likelier meaning is done, and the other is offered as a button.
 * @param {string} square
 */
export function touchSquare(square) {
	if (state.correction && state.draft.mode === "fixed") state.draft = newPlay();
	const { draft } = state;
	if (draft.mode !== "play") return;
	state.typingRack = false;
	state.panel = state.correction && state.panel === "keys" ? "keys" : null;
	const { laid, indexes, next } = placement(draft);
	const index = indexes[laid.findIndex(([at]) => at === square)];
	const moved = { ...draft, start: square, cursor: null, down: draft.tiles.length ? draft.down : null };
	const picked = index !== undefined && index !== draft.cursor && { ...draft, cursor: index };
	// A photographed word is in the right place, so a stray touch does not move it.
	if (draft.photo || (picked && isSuspect(square, draft.tiles[index].letter))) {
		state.draft = picked || { ...draft, cursor: null };
		if (square !== draft.start) state.otherMeaning = { label: `Start at ${square}`, draft: moved };
		return;
	}
	if (picked) state.otherMeaning = { label: `Change its ${draft.tiles[index].letter}`, draft: picked };
	if (square === next && draft.tiles.length && draft.cursor !== null) draft.cursor = null;
	else if (square === draft.start) state.draft = { ...draft, down: !placement(draft).down, cursor: null };
	else state.draft = moved;
}

/**
 * Whether a typed tile is likelier to be wrong than the word's place is.
 * @param {string} square
 * @param {string} letter
 */
function isSuspect(square, letter) {
	const doubt = state.preview?.seen?.fault ?? state.fault;
	return Boolean(
		state.correction || state.mending || !letter || (doubt?.confirmable && doubt.squares?.includes(square)),
	);
}

/** Turns the word from across to down, or back. */
export function flip() {
	if (state.draft.mode === "play") Object.assign(state.draft, { down: !placement(state.draft).down, cursor: null });
}

/**
 * Moves the word by one square, starting from the centre. At the ending, it moves to the next or previous rack.
 * @param {string} way  left, right, up or down
 */
export function nudge(way) {
	const down = way === "up" || way === "down";
	const steps = way === "up" || way === "left" ? -1 : 1;
	const { draft } = state;
	if (draft.mode === "play")
		draft.start = draft.start ? (stepFrom(draft.start, down, steps) ?? draft.start) : equipment.centre;
	else if (draft.mode === "racks") draft.at = (draft.at + steps + draft.racks.length) % draft.racks.length;
}
