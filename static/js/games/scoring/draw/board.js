// Draws the tiles: those stored, those waiting, those being typed, and those that come after a turn being corrected.
import { all, attribute, make, one } from "../../../common/dom.js";
import { placement } from "../draft/drafts.js";
import { currentPreview } from "../draft/previews.js";
import { boardBefore, boardOf } from "../projection.js";
import { equipment, state } from "../state.js";

const SPOKEN_KINDS = { letter: "", blank: ", blank", power: ", 3-point blank" };

const grid = one("[data-board]");
const cells = new Map(all("[data-square]", grid).map((cell) => [String(cell.dataset.square), cell]));
/**
 * What each square shows, so that only those that change are touched.
 * @type {Map<HTMLElement, string>}
 */
const shown = new Map();

const headings = all("th", grid);

grid.setAttribute("role", "grid");
grid.tabIndex = 0;
for (const [square, cell] of cells) {
	cell.setAttribute("role", "gridcell");
	cell.id = `square-${square}`;
}
new ResizeObserver(([{ contentRect }]) => {
	grid.style.setProperty("--side", `${Math.floor(Math.min(contentRect.width, contentRect.height))}px`);
}).observe(one(".table"));

export function drawBoard() {
	const { draft, correction, plan, fault } = state;
	/**
	 * Each square's tile, and the class that gives the tile its look.
	 * @type {Map<string, [Laid, string]>}
	 */
	const tiles = new Map();
	if (correction) {
		const later = plan ? plan.turns.slice(plan.later) : correction.turns.slice(correction.to);
		for (const [square, { tile }] of boardOf(later)) tiles.set(square, [tile, "later"]);
	}
	const board = boardBefore();
	const latest = [...board.values()].pop()?.turn;
	for (const [square, { tile, turn }] of board) {
		tiles.set(square, [tile, turn.waiting ? "waiting" : turn === latest && !correction ? "latest" : "laid"]);
	}
	let cursor = null;
	if (draft.mode === "play" && draft.start) {
		const { laid, indexes, next } = placement(draft);
		for (const tile of laid) tiles.set(tile[0], [tile, "draft"]);
		if (draft.cursor !== null) cursor = laid[indexes.indexOf(draft.cursor)]?.[0];
		else cursor = draft.tiles.length ? next : draft.start;
	}
	lightHeadings((draft.mode === "play" && draft.start) || "");
	const preview = currentPreview();
	const marked = fault?.squares ?? preview?.refusal?.squares ?? preview?.seen?.fault?.squares ?? [];
	grid.classList.toggle("doubtful", !fault);
	attribute(grid, "aria-activedescendant", cursor && `square-${cursor}`);
	for (const [square, cell] of cells) {
		const held = tiles.get(square);
		const look = `${held ? held[0].join() + held[1] : ""}${marked.includes(square)}${square === cursor}`;
		if (shown.get(cell) === look) continue;
		shown.set(cell, look);
		cell.className = marked.includes(square) ? "fault" : square === cursor ? "cursor" : "";
		drawSquare(cell, square, held);
	}
}

/**
 * Highlights the row and the column of the first square, so that a touch one square off is seen at once.
 * @param {string} start
 */
function lightHeadings(start) {
	const names = [start[0], start.slice(1)];
	for (const heading of headings) heading.classList.toggle("lit", names.includes(String(heading.textContent)));
}

/**
 * @param {HTMLElement} cell
 * @param {string} square
 * @param {[Laid, string]} [held]
 */
function drawSquare(cell, square, held) {
	if (!held) {
		cell.textContent = square === equipment.centre ? "★" : (cell.dataset.p ?? "");
		cell.setAttribute("aria-label", `${square} ${cell.dataset.p ?? ""}`.trim());
		return;
	}
	const [[, letter, kind, value], look] = held;
	const corner = kind !== "blank" && value !== undefined && make("i", String(value));
	cell.replaceChildren(make(`b.tile.${kind}.${look}${letter.length > 1 ? ".long" : ""}`, letter || "?", corner));
	cell.setAttribute("aria-label", `${square} ${letter}${SPOKEN_KINDS[kind]}`);
}
