// What a photographed play asks of the scorekeeper: a blank's letter, and a look at the doubtful squares.
import { all, make } from "../../../common/dom.js";
import { placement } from "../draft/drafts.js";
import { stepFrom, tileText } from "../draft/placing.js";
import { currentPreview } from "../draft/previews.js";
import { resetDraft, setFault } from "../draft/recording.js";
import { noticeRow, otherMeaningButton, toolButton } from "../draw/notice-parts.js";
import { changed, state } from "../state.js";
import { recordedTiles, stillDiffering } from "./boards.js";
import { checkBoard } from "./checking.js";

const MOST_NAMED = 4;
const cells = all("[data-board] [data-square]");

/** Returns the draft if a photograph filled it in, with its notes and the tiles that it now lays. */
function photoDraft() {
	const { draft } = state;
	return draft.mode === "play" && draft.photo ? { draft, notes: draft.photo, ...placement(draft) } : null;
}

/** Returns the doubtful squares that still hold what was read there. One that has been changed is settled. */
function doubtfulSquares() {
	const { notes, laid = [] } = photoDraft() ?? {};
	const differing = stillDiffering(notes?.differences ?? []).map(({ square }) => square);
	const corrected = notes?.unexplained.filter((square) => !differing.includes(square));
	const now = new Map(laid.map(([square, letter, kind]) => [square, tileText(letter, kind)]));
	return Object.entries(notes?.doubtful ?? {}).flatMap(([square, read]) =>
		read === (now.get(square) ?? "") && !corrected?.includes(square) ? square : [],
	);
}

/** Marks the doubtful squares, and points the keys at a blank that has no letter. */
export function followDraft() {
	const doubtful = doubtfulSquares();
	for (const cell of cells) cell.toggleAttribute("data-unsure", doubtful.includes(String(cell.dataset.square)));
	const draft = photoDraft()?.draft;
	const unnamed = draft?.tiles.findIndex(({ letter }) => !letter) ?? -1;
	if (draft && unnamed >= 0 && draft.cursor === null) {
		draft.cursor = unnamed;
		changed();
	}
}

/** Drops a photographed play once another device has recorded tiles on all of its squares. */
export function dropIfRecorded() {
	const draft = photoDraft()?.draft;
	// A draft is tied to its seat when the game moves on under it.
	if (!draft?.start || !draft.tiles.length || draft.seat === undefined || state.mending) return;
	const { start, down } = draft;
	const recorded = recordedTiles();
	if (!draft.tiles.every((_, index) => recorded.has(String(stepFrom(start, Boolean(down), index))))) return;
	resetDraft();
	setFault("Another device has recorded the photographed play.");
	changed();
}

/** @param {string[]} squares */
function listed(squares) {
	if (squares.length > MOST_NAMED) return `${squares.length} squares`;
	return squares.length > 1 ? `${squares.slice(0, -1).join(", ")} and ${squares[squares.length - 1]}` : squares[0];
}

/**
 * Makes a row of the notice. It has the button for what the last touch could also have meant, or else `tool`.
 * @param {import("../../../common/dom.js").Child[]} text
 * @param {HTMLElement} [tool]
 */
const row = (text, tool) => noticeRow(".note.photographed", text, otherMeaningButton() || tool);

/** Makes the notice's row about a photographed play, or returns false if there is nothing to ask. */
export function draftRow() {
	const photographed = photoDraft();
	if (!photographed || state.fault) return false;
	const { draft, notes, laid, indexes } = photographed;
	const [chosen, letter] = laid[indexes.indexOf(draft.cursor ?? -1)] ?? [];
	if (chosen && !letter) return row([make("b", `The blank on ${chosen}:`), " touch its letter."]);
	const { refusal, seen } = currentPreview() ?? {};
	if (refusal || seen?.fault) return false;
	if (chosen) return row([make("b", `${chosen}:`), " touch the right letter, Blank, or ⌫."]);

	const doubtful = doubtfulSquares().filter((square) => !notes.unexplained.includes(square));
	const look = doubtful.length > 0 && make("b", `Look at ${listed(doubtful)}. `);
	const differing = stillDiffering(notes.differences)
		.map(({ square }) => square)
		.filter((square) => notes.unexplained.includes(square));
	if (differing.length) {
		const check = toolButton("Check the board", () => checkBoard(notes.differences, true));
		return row([look, `The record may be wrong at ${listed(differing)}.`], check);
	}
	const hasDoubtfulTile = doubtful.some((square) => notes.doubtful[square]);
	if (look) return row([look, hasDoubtfulTile ? "Touch a tile to change it." : "Is there a tile too?"]);
	const isUnclear = !notes.sure && !Object.keys(notes.doubtful).length && !notes.unexplained.length;
	return isUnclear && row(["The photograph is not very clear. Compare each tile with the board."]);
}
