// Typing on the final board as in a crossword: touch a square, and each letter moves on to the next.
import { all, one, write } from "../common/dom.js";
import { form, keep } from "./keep-typing.js";

const board = one(".typed-board");
const squares = /** @type {HTMLInputElement[]} */ (all("input", board));
const size = Math.sqrt(squares.length);
const longTiles = (board.dataset.longTiles ?? "").split(" ").filter(Boolean);
/** The rows and columns that each arrow key moves by. @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

let goesDown = false;
/** The square that the Blank button is about: the one last typed in or touched. @type {HTMLInputElement | undefined} */
let latest;
/** What the square with the focus held when it got the focus, or after the last letter. */
let before = "";
/** Whether the square with the focus holds a letter, just typed, that may be the start of a longer tile. */
let mayGrow = false;

/**
 * @param {HTMLInputElement} square
 * @param {[number, number]} step
 */
function beside(square, [down, across]) {
	const at = squares.indexOf(square);
	const [row, column] = [Math.floor(at / size) + down, (at % size) + across];
	return Math.min(row, column) >= 0 && Math.max(row, column) < size ? squares[row * size + column] : undefined;
}

/** @param {HTMLInputElement} square */
const next = (square, by = 1) => beside(square, goesDown ? [by, 0] : [0, by]);
/** @param {string} text */
const isBlank = (text) => text === "?" || text !== text.toUpperCase();

/**
 * @param {HTMLInputElement} square
 * @param {string} text
 */
function put(square, text) {
	if (text !== square.defaultValue) square.removeAttribute("data-doubtful");
	square.value = text;
	square.classList.toggle("blank", isBlank(text));
	square.removeAttribute("aria-invalid");
	latest = square;
}

/**
 * Takes one typed character. A space empties the square. A letter typed over a blank, or over its own, leaves it a blank.
 * @param {HTMLInputElement} square
 * @param {string} character
 * @returns {HTMLInputElement} the square for the next character
 */
function take(square, character) {
	const letter = character.trim().toUpperCase();
	const grows = mayGrow && letter !== "" && longTiles.some((tile) => tile.startsWith(before.toUpperCase() + letter));
	const following = next(square);
	if (mayGrow && !grows && following) {
		[mayGrow, before] = [false, following.value];
		put(square, square.value);
		return letter ? take(following, character) : following;
	}
	const tile = grows ? before.toUpperCase() + letter : letter;
	const staysBlank = before === "?" || (isBlank(before) && before.toUpperCase() === tile);
	put(square, staysBlank ? tile.toLowerCase() : tile);
	mayGrow = tile !== "" && longTiles.some((each) => each !== tile && each.startsWith(tile));
	const landing = mayGrow ? square : (following ?? square);
	before = landing.value;
	return landing;
}

/** @param {Event} event */
function onInput(event) {
	let square = /** @type {HTMLInputElement} */ (event.target);
	const { value, selectionStart } = square;
	const added = before && value.includes(before) && value !== before;
	const typed = added
		? selectionStart === value.length
			? value.slice(before.length)
			: value.replace(before, "")
		: value;
	if (!typed) [before, mayGrow] = ["", false];
	square.value = before;
	put(square, before);
	for (const character of typed.normalize()) square = take(square, character);
	const growing = mayGrow;
	square.focus();
	square.select();
	mayGrow = growing;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
	const square = /** @type {HTMLInputElement} */ (event.target);
	if (event.key in ARROWS) {
		latest = beside(square, ARROWS[event.key]) ?? square;
		latest.focus();
	} else if (event.key === "Backspace" && !square.value) {
		const previous = next(square, -1) ?? square;
		put(previous, "");
		previous.focus();
		keep();
	} else if (event.key === "Enter") turn();
	else return;
	event.preventDefault();
}

function turn() {
	goesDown = !goesDown;
	write(one("[data-tool=direction]"), goesDown ? "Down ↓" : "Across →");
}

function toggleBlank() {
	if (!latest) return;
	put(latest, isBlank(latest.value) ? latest.value.toUpperCase() : latest.value.toLowerCase());
	if (latest === document.activeElement) before = latest.value;
	keep();
}

for (const square of squares) square.classList.toggle("blank", isBlank(square.value));
board.addEventListener("input", onInput);
board.addEventListener("keydown", onKey);
board.addEventListener("focusin", ({ target }) => {
	const square = /** @type {HTMLInputElement} */ (target);
	[before, mayGrow] = [square.value, false];
	square.select();
});
board.addEventListener("click", ({ target }) => {
	if (!(target instanceof HTMLInputElement)) return;
	latest = target;
	target.select();
});

const tools = one("[data-board-tools]");
tools.hidden = false;
// The square keeps the focus, and so an on-screen keyboard stays up.
tools.addEventListener("mousedown", (event) => event.preventDefault());
one("[data-tool=direction]").addEventListener("click", turn);
one("[data-tool=blank]").addEventListener("click", toggleBlank);

for (const box of /** @type {HTMLInputElement[]} */ (all("[data-blank-on]"))) {
	const square = /** @type {HTMLInputElement} */ (form.elements.namedItem(box.dataset.blankOn ?? ""));
	box.addEventListener("input", () => put(square, box.value.trim().toLowerCase() || "?"));
}
