// The recorded board, and how it compares with what a photograph showed.
import { boardOf } from "../projection.js";
import { equipment, state } from "../state.js";

/** Returns the tile that the stored game has on each square. */
export const recordedTiles = () => new Map([...boardOf(state.view.turns)].map(([square, { tile }]) => [square, tile]));

/** Returns the names of the board's squares, row by row. */
export function squareRows() {
	const lines = Array.from({ length: equipment.size }, (_, index) => index);
	return lines.map((row) => lines.map((column) => `${String.fromCharCode(65 + column)}${row + 1}`));
}

/**
 * Whether a seen tile could be one that was typed or recorded. A photograph does not show a blank's letter.
 * @param {Laid} seen
 * @param {Laid} tile
 */
export const couldBe = ([square, letter, kind], tile) =>
	square === tile[0] && (kind === "letter" ? letter === tile[1] && tile[2] === kind : tile[2] !== "letter");

/**
 * Returns those of the server's differences that no turn or correction has removed since the photograph was taken.
 * This only keeps the screen up to date: what a difference means for the game is always asked of the server.
 * @param {Difference[]} differences
 */
export function stillDiffering(differences) {
	const tiles = recordedTiles();
	return differences.filter(({ square, seen }) => {
		const recorded = tiles.get(square);
		return recorded && seen ? !couldBe(seen, recorded) : Boolean(recorded || seen);
	});
}
