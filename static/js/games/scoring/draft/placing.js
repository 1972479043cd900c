// Guessing where typed tiles go. It is an input aid only: the server says what is legal and what it scores.
import { equipment } from "../state.js";

/**
 * Returns the square so many steps down or across from another, or null if that is off the board.
 * @param {string} square
 * @param {boolean} down
 * @param {number} steps
 */
export function stepFrom(square, down, steps) {
	const column = square.charCodeAt(0) - 65 + (down ? 0 : steps);
	const row = Number(square.slice(1)) - 1 + (down ? steps : 0);
	const inside = Math.min(row, column) >= 0 && Math.max(row, column) < equipment.size;
	return inside ? `${String.fromCharCode(65 + column)}${row + 1}` : null;
}

/**
 * Returns how many steps lead from one square to another in the same row or column.
 * @param {string} from
 * @param {string} to
 */
export const distance = (from, to) =>
	to.charCodeAt(0) - from.charCodeAt(0) + Number(to.slice(1)) - Number(from.slice(1));

/**
 * Returns the squares that share an edge with a square.
 * @param {string} square
 */
export const neighbours = (square) =>
	[-1, 1].flatMap((by) => [true, false].flatMap((down) => stepFrom(square, down, by) ?? []));

/**
 * Moves a square by the offset between `from` and `to`. Returns null if that is off the board.
 * @param {string} square
 * @param {string} from
 * @param {string} to
 */
export function shifted(square, from, to) {
	const across = stepFrom(square, false, to.charCodeAt(0) - from.charCodeAt(0));
	return across && stepFrom(across, true, Number(to.slice(1)) - Number(from.slice(1)));
}

/**
 * Returns a tile as the JSON routes write it: A, a for a blank, *A for the 3-point blank, [CH], or ? with no letter
 * yet.
 * @param {string} letter
 * @param {Kind} kind
 */
export function tileText(letter, kind) {
	if (!letter) return "?";
	const text = letter.length > 1 ? `[${letter}]` : letter;
	if (kind === "blank") return text.toLowerCase();
	return kind === "power" ? `*${text}` : text;
}

/**
 * Lays the typed tiles in one direction, taking them as the whole word or as only its new tiles. Returns null if a
 * letter of the whole word falls on a different tile. In the result, `indexes` say which typed tile each laid one is,
 * `matched` counts the typed tiles that were on the board already, and `next` is the square for one more tile.
 * @param {PlayDraft} draft
 * @param {Board} board
 * @param {boolean} down
 * @param {boolean} whole
 */
function reading(draft, board, down, whole) {
	/** @type {Laid[]} */
	const laid = [];
	const indexes = [];
	let square = draft.start;
	let word = "";
	let matched = 0;
	let overflow = false;
	for (const [index, { letter, kind }] of draft.tiles.entries()) {
		while (!whole && square && board.has(square)) {
			word += ".";
			square = stepFrom(square, down, 1);
		}
		const held = square && board.get(square);
		if (held && held.tile[1] !== letter) return null;
		word += held ? "." : tileText(letter, kind);
		if (held) matched += 1;
		else if (square) {
			laid.push([square, letter, kind]);
			indexes.push(index);
		} else overflow = true;
		square = square && stepFrom(square, down, 1);
	}
	while (square && board.has(square)) square = stepFrom(square, down, 1);
	/** @param {string} at */
	const joins = (at) => (board.size ? neighbours(at).some((square) => board.has(square)) : at === equipment.centre);
	const fits = !overflow && (matched > 0 || laid.some(([at]) => joins(at)));
	return { down, laid, indexes, word, matched, fits, next: square };
}

/**
 * Returns the likeliest reading of the typed tiles. It prefers one that fits, then one that spells out tiles already
 * on the board, then across. If none fits yet, it takes the direction in which the fewest more tiles would.
 * @param {PlayDraft} draft
 * @param {Board} board
 */
export function placeTiles(draft, board) {
	const directions = draft.down === null ? [false, true] : [draft.down];
	const readings = directions.flatMap(
		(down) => reading(draft, board, down, true) || reading(draft, board, down, false) || [],
	);
	/**
	 * @param {boolean} down
	 * @param {number} more
	 */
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

/**
 * Taking the typed letters as the whole word, returns the first that falls on a different tile, or null.
 * @param {PlayDraft} draft
 * @param {Board} board
 * @param {boolean} down
 */
export function firstClash({ start, tiles }, board, down) {
	for (const [index, { letter }] of tiles.entries()) {
		const square = String(start && stepFrom(start, down, index));
		const held = board.get(square);
		if (held && held.tile[1] !== letter) return { square, letter, held };
	}
	return null;
}

/**
 * Returns the words that some tiles form, the main one first, so that a play has a label before the server answers.
 * @param {Laid[]} laid
 * @param {boolean} down
 * @param {Board} board
 */
export function wordsOf(laid, down, board) {
	const letters = new Map(
		[...[...board.values()].map(({ tile }) => tile), ...laid].map((tile) => [tile[0], tile[1] || "?"]),
	);
	/**
	 * Returns the unbroken run of letters through a square.
	 * @param {string} from
	 * @param {boolean} way
	 */
	function through(from, way) {
		let first = 0;
		while (letters.has(String(stepFrom(from, way, first - 1)))) first -= 1;
		const run = [];
		while (letters.has(String(stepFrom(from, way, first + run.length)))) {
			run.push(letters.get(String(stepFrom(from, way, first + run.length))));
		}
		return run;
	}
	const runs = laid.length ? [through(laid[0][0], down), ...laid.map(([at]) => through(at, !down))] : [];
	return runs.filter((run) => run.length > 1).map((run) => run.join(""));
}
