// A small picture of the board for the camera's dialogs, which cover the large one.
import { all, attribute, make, one } from "../../../common/dom.js";
import { showDialog } from "../dialogs/dialog.js";
import { wordsOf } from "../draft/placing.js";
import { boardBefore } from "../projection.js";
import { equipment } from "../state.js";
import { recordedTiles, squareRows } from "./boards.js";

const premiums = new Map(all("[data-board] [data-p]").map(({ dataset }) => [dataset.square, dataset.p]));

/**
 * Makes a tile as the board draws one.
 * @param {Laid} tile
 */
export const tileFace = ([, letter, kind], look = "laid") =>
	make(`b.tile.${kind}.${look}${letter.length > 1 ? ".long" : ""}`, letter || "?");

/**
 * Makes the recorded board with some squares as a photograph shows them, each ringed.
 * @param {Pick<Difference, "square" | "seen">[]} differences
 */
export function smallBoard(differences) {
	const recorded = recordedTiles();
	const seen = new Map(differences.map((each) => [each.square, each.seen]));
	/** @param {string} square */
	function cell(square) {
		const tile = seen.has(square) ? seen.get(square) : recorded.get(square);
		const drawn = make(
			seen.has(square) ? "div.differs" : "div",
			tile && tileFace(tile, seen.has(square) ? "draft" : "laid"),
		);
		attribute(drawn, "data-p", premiums.get(square));
		return drawn;
	}
	const rows = squareRows();
	const letters = rows[0].map((square) => make("i", square[0]));
	const cells = rows.flatMap((row, index) => [make("i", String(index + 1)), ...row.map(cell)]);
	const board = make("div.small-board", make("i"), ...letters, ...cells);
	board.style.setProperty("--lines", String(equipment.size + 1));
	// What it shows is also said in words beside it.
	attribute(board, "aria-hidden", true);
	return board;
}

/**
 * Opens a wide dialog that has a small board beside some words.
 * @param {string} title
 * @param {HTMLElement} board
 * @param {HTMLElement} words
 * @param {() => void} [onClose]
 */
export function showBesideBoard(title, board, words, onClose) {
	showDialog(title, [make("div.beside-board", board, words)], { onClose });
	one(".dialog").classList.add("wide");
}

/**
 * Returns a play that could come next as the list of turns would name it: "8F HORN".
 * @param {string} at
 * @param {Laid[]} tiles
 */
export const playLabel = (at, tiles) => `${at} ${wordsOf(tiles, /^[A-Z]/.test(at), boardBefore())[0] ?? ""}`;
