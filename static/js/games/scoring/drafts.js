// What is being typed: a play, a turn's points, or the unplayed tiles.
import { place, stepped, wordsOf, written } from "./placing.js";
import { boardBefore, boardOf, project, turnsBefore } from "./projection.js";
import { equipment, recall, state } from "./state.js";

/** @returns {PlayDraft} */
export const newPlay = () => ({ mode: "play", start: null, tiles: [], down: null, cursor: null, announced: "" });
/** @returns {PointsDraft} */
export const newPoints = () => ({ mode: "points", points: "", letters: [], power: false });

/** @param {string[][]} [racks] @returns {RacksDraft} */
export function newRacks(racks = state.view.known_racks) {
	const at = state.view.rack_counts.findIndex((count) => count !== 0);
	return { mode: "racks", racks: racks.map((rack) => [...rack]), at: Math.max(at, 0) };
}

/** An empty draft of the kind that comes next. @returns {Draft} */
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

/** Whether a draft holds anything that the scorekeeper typed. @param {Draft} draft */
export function isBegun(draft) {
	if (draft.mode === "play") return draft.tiles.length > 0 || Boolean(draft.rack?.length);
	if (draft.mode === "points") return Boolean(draft.points || draft.letters.length);
	return draft.mode === "racks" && String(draft.racks) !== String(state.view.known_racks);
}

/** A draft that holds a stored turn, to correct it. @param {Turn} turn @returns {Draft} */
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
	const end = stepped(laid[laid.length - 1][0], down, 1);
	const tiles = [];
	for (let at = /** @type {string | null} */ (laid[0][0]); at && at !== end; at = stepped(at, down, 1)) {
		const [, letter, kind] = word.get(at) ?? [at, "", "blank"];
		tiles.push({ letter, kind });
	}
	const announced = String(action.announced ?? "");
	return { ...newPlay(), start: laid[0][0], tiles, down, announced, rack };
}

/** @param {PlayDraft} draft */
export const placed = (draft) => place(draft, boardBefore());

/** The seat whose turn is being typed. */
export const draftSeat = () => ("seat" in state.draft ? state.draft.seat : null) ?? project().seat;

/** @param {string[]} faces */
const writtenRack = (faces) => faces.map((face) => written(face, "letter")).join("");

/** @param {Action} action */
export const takesRack = (action) => ["play", "exchange", "pass"].includes(action.type);

/** The action with the rack that was noted for this turn, if one was. @param {Action} action */
export const withRack = (action) =>
	takesRack(action) ? { ...action, rack: writtenRack(state.draft.rack ?? []) || undefined } : action;

/** What the draft would record, or null if it is not yet anything. @returns {Omit<Turn, "seat"> | null} */
export function drafted() {
	const { draft } = state;
	if (draft.mode === "fixed") return draft.action && { action: withRack(draft.action), label: draft.label };
	if (draft.mode === "racks") {
		const racks = draft.racks.map(writtenRack);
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
	const { laid, down, word } = placed(draft);
	const at = down ? draft.start : draft.start.slice(1) + draft.start[0];
	const announced = draft.announced ? Number(draft.announced) : undefined;
	const words = wordsOf(laid, down, boardBefore());
	const label = words[0] ?? draft.tiles.map(({ letter }) => letter || "?").join("");
	return { action: withRack({ type: "play", at, word, announced }), laid, words, label };
}

/** A letter, "?" for a blank or "*" for the 3-point blank. @param {string} key */
export function type(key) {
	const { draft } = state;
	if (state.typingRack) addToRack(draft, key);
	else if (draft.mode === "play") typeTile(draft, key);
	else if (draft.mode === "racks") deal(draft, key);
	else if (draft.mode === "points" && key === "*") draft.power = !draft.power;
	else if (draft.mode === "points" && key !== "?" && draft.letters.length < equipment.size) draft.letters.push(key);
}

/** A full rack hands the keys back to the word. @param {Draft} draft @param {string} key */
function addToRack(draft, key) {
	if (key === "*") return;
	draft.rack = [...(draft.rack ?? []), key].slice(0, equipment.rack_size);
	state.typingRack = draft.rack.length < equipment.rack_size;
}

/** @param {PlayDraft} draft @param {string} key */
function typeTile(draft, key) {
	const kind = key === "?" ? "blank" : key === "*" ? "power" : null;
	const chosen = draft.cursor === null ? null : draft.tiles[draft.cursor];
	if (!chosen) {
		if (draft.tiles.length >= equipment.size) return;
		draft.tiles.push(kind ? { letter: "", kind } : { letter: key, kind: "letter" });
		draft.cursor = kind && draft.tiles.length - 1;
		state.panel = "keys";
	} else if (!kind) {
		chosen.letter = key;
		draft.cursor = null;
	} else if (chosen.letter || chosen.kind !== kind) chosen.kind = chosen.kind === kind ? "letter" : kind;
	else back();
}

/** @param {RacksDraft} draft */
export function undealt(draft) {
	const left = new Map(state.view.unseen ?? []);
	for (const face of draft.racks.flat()) left.set(face, (left.get(face) ?? 0) - 1);
	return left;
}

/** The first rack that still lacks tiles, the one being dealt before any other. @param {RacksDraft} draft */
export function shortRack({ racks, at }) {
	const lacking = state.view.rack_counts.map((count, seat) => ({ seat, missing: Number(count) - racks[seat].length }));
	return [lacking[at], ...lacking].find(({ missing }) => missing > 0);
}

/** Adds a tile to a rack, moves on when that is full, and gives the last rack whatever is left. @param {RacksDraft} draft @param {string} face */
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

export function back() {
	const { draft } = state;
	if (state.typingRack) draft.rack?.pop();
	else if (draft.mode === "racks") draft.racks[draft.at].pop();
	else if (draft.mode === "points") draft.letters.pop() ?? typeDigit("");
	else if (draft.mode === "play") {
		draft.tiles.splice(draft.cursor ?? -1, 1);
		draft.cursor = null;
		state.panel = "keys";
	}
}

/** @param {string} digit  "" deletes one */
export function typeDigit(digit) {
	const { draft } = state;
	/** @param {string} number */
	const typed = (number) => (digit ? String(Number((number + digit).slice(0, 4))) : number.slice(0, -1));
	if (draft.mode === "points") draft.points = typed(draft.points);
	else if (draft.mode === "play" && equipment.announces) draft.announced = typed(draft.announced);
}

/**
 * A touch on the board moves the word there, and a second on its first square turns it.
 * A touch on a typed tile could also mean that the tile is wrong. The likelier is done, and the other is offered.
 * @param {string} square
 */
export function touch(square) {
	if (state.correction && state.draft.mode === "fixed") state.draft = newPlay();
	const { draft } = state;
	if (draft.mode !== "play") return;
	Object.assign(state, { typingRack: false, panel: state.correction && state.panel === "keys" ? "keys" : null });
	const { laid, indexes, next } = placed(draft);
	const index = indexes[laid.findIndex(([at]) => at === square)];
	const moved = { ...draft, start: square, cursor: null, down: draft.tiles.length ? draft.down : null };
	const picked = index !== undefined && index !== draft.cursor && { ...draft, cursor: index };
	if (picked && isSuspect(square, draft.tiles[index].letter)) {
		state.draft = picked;
		if (square !== draft.start) state.otherMeaning = { label: `Start at ${square}`, draft: moved };
		return;
	}
	if (picked) state.otherMeaning = { label: `Change its ${draft.tiles[index].letter}`, draft: picked };
	if (square === next && draft.tiles.length && draft.cursor !== null) draft.cursor = null;
	else if (square === draft.start) state.draft = { ...draft, down: !placed(draft).down, cursor: null };
	else state.draft = moved;
}

/** Whether a typed tile is likelier to be wrong than the word's place is. @param {string} square @param {string} letter */
function isSuspect(square, letter) {
	const doubt = state.preview?.seen?.fault ?? state.fault;
	return Boolean(
		state.correction || state.mending || !letter || (doubt?.confirmable && doubt.squares?.includes(square)),
	);
}

export function flip() {
	if (state.draft.mode === "play") Object.assign(state.draft, { down: !placed(state.draft).down, cursor: null });
}

/** Moves the start by a square, from the centre at first. @param {string} way  left, right, up or down */
export function nudge(way) {
	const down = way === "up" || way === "down";
	const steps = way === "up" || way === "left" ? -1 : 1;
	const { draft } = state;
	if (draft.mode === "play")
		draft.start = draft.start ? (stepped(draft.start, down, steps) ?? draft.start) : equipment.centre;
	else if (draft.mode === "racks") draft.at = (draft.at + steps + draft.racks.length) % draft.racks.length;
}
