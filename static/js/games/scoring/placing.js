// Guessing where typed tiles go. It is an input aid only: the server says what is legal and what it scores.
import { equipment } from "./state.js";

/** The square so many steps on, or null off the board. @param {string} square @param {boolean} down @param {number} steps */
export function stepped(square, down, steps) {
	const column = square.charCodeAt(0) - 65 + (down ? 0 : steps);
	const row = Number(square.slice(1)) - 1 + (down ? steps : 0);
	const inside = Math.min(row, column) >= 0 && Math.max(row, column) < equipment.size;
	return inside ? `${String.fromCharCode(65 + column)}${row + 1}` : null;
}

/** How many squares on the second is, in one row or column. @param {string} from @param {string} to */
export const distance = (from, to) =>
	to.charCodeAt(0) - from.charCodeAt(0) + Number(to.slice(1)) - Number(from.slice(1));

/** @param {string} square */
export const neighbours = (square) =>
	[-1, 1].flatMap((by) => [true, false].flatMap((down) => stepped(square, down, by) ?? []));

/** A square, moved as far as it is from one to another, or null off the board. @param {string} square @param {string} from @param {string} to */
export function shifted(square, from, to) {
	const across = stepped(square, false, to.charCodeAt(0) - from.charCodeAt(0));
	return across && stepped(across, true, Number(to.slice(1)) - Number(from.slice(1)));
}

/** A tile as the routes write it. @param {string} letter @param {Kind} kind */
export function written(letter, kind) {
	if (!letter) return "?";
	const text = letter.length > 1 ? `[${letter}]` : letter;
	return kind === "blank" ? text.toLowerCase() : kind === "power" ? `*${text}` : text;
}

/**
 * One way to read the typed tiles: as the whole word, or as only the new ones.
 * `indexes` say which typed tile each laid one is; `next` is the square that one more would take.
 * @param {PlayDraft} draft @param {Board} board @param {boolean} down @param {boolean} whole
 */
function reading(draft, board, down, whole) {
	/** @type {Laid[]} */
	const laid = [];
	const indexes = [];
	let square = draft.start;
	let [word, matched, overflow] = ["", 0, false];
	for (const [index, { letter, kind }] of draft.tiles.entries()) {
		for (; !whole && square && board.has(square); square = stepped(square, down, 1)) word += ".";
		const held = square && board.get(square);
		if (held && held.tile[1] !== letter) return null;
		word += held ? "." : written(letter, kind);
		if (held) matched += 1;
		else if (square) {
			laid.push([square, letter, kind]);
			indexes.push(index);
		} else overflow = true;
		square = square && stepped(square, down, 1);
	}
	while (square && board.has(square)) square = stepped(square, down, 1);
	/** @param {string} at */
	const joins = (at) => (board.size ? neighbours(at).some((square) => board.has(square)) : at === equipment.centre);
	const fits = !overflow && (matched > 0 || laid.some(([at]) => joins(at)));
	return { down, laid, indexes, word, matched, fits, next: square };
}

/**
 * The likeliest reading: one that fits, then one that spells out tiles already there, then across.
 * Until any fits, the direction in which more tiles soon would.
 * @param {PlayDraft} draft @param {Board} board
 */
export function place(draft, board) {
	const directions = draft.down === null ? [false, true] : [draft.down];
	const readings = directions.flatMap(
		(down) => reading(draft, board, down, true) || reading(draft, board, down, false) || [],
	);
	/** @param {boolean} down @param {number} more */
	const fitsWith = (down, more) => {
		const extra = Array.from({ length: more }, () => ({ letter: "", kind: /** @type {Kind} */ ("blank") }));
		return reading({ ...draft, tiles: [...draft.tiles, ...extra] }, board, down, false)?.fits;
	};
	return (
		readings.find((each) => each.fits && each.matched) ??
		readings.find((each) => each.fits) ??
		[1, 2, 3, 4, 5, 6].map((more) => readings.find((each) => fitsWith(each.down, more))).find(Boolean) ??
		readings[0]
	);
}

/** The first typed letter that falls on another tile, were they the whole word. @param {PlayDraft} draft @param {Board} board @param {boolean} down */
export function firstClash({ start, tiles }, board, down) {
	for (const [index, { letter }] of tiles.entries()) {
		const square = String(start && stepped(start, down, index));
		const held = board.get(square);
		if (held && held.tile[1] !== letter) return { square, letter, held };
	}
	return null;
}

/** The words that tiles form, the main one first, to name a play before the server has. @param {Laid[]} laid @param {boolean} down @param {Board} board */
export function wordsOf(laid, down, board) {
	const letters = new Map(
		[...[...board.values()].map(({ tile }) => tile), ...laid].map((tile) => [tile[0], tile[1] || "?"]),
	);
	/** @param {string} from @param {boolean} way */
	function through(from, way) {
		let first = 0;
		while (letters.has(String(stepped(from, way, first - 1)))) first -= 1;
		const run = [];
		while (letters.has(String(stepped(from, way, first + run.length)))) {
			run.push(letters.get(String(stepped(from, way, first + run.length))));
		}
		return run;
	}
	const runs = laid.length ? [through(laid[0][0], down), ...laid.map(([at]) => through(at, !down))] : [];
	return runs.filter((run) => run.length > 1).map((run) => run.join(""));
}
