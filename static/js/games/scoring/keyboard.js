// A real keyboard. Letter case means nothing here: ? is the blank.
import { all, one } from "../../common/dom.js";
import { cancel } from "./correcting.js";
import { back, flip, nudge, type, typeDigit } from "./drafts.js";
import { closeSheet, openSheet } from "./sheet.js";
import { equipment, state } from "./state.js";

/** @type {Record<string, () => void>} */
const KEYS = {
	ArrowLeft: () => nudge("left"),
	ArrowRight: () => nudge("right"),
	ArrowUp: () => nudge("up"),
	ArrowDown: () => nudge("down"),
	Backspace: () => (state.draft.mode === "play" && state.draft.announced ? typeDigit("") : back()),
	Escape: cancel,
	Enter: () => one("[data-commit]").click(),
	" ": flip,
};

// The keys that made the last tile, which the next may lengthen, and that tile's place in the play.
let begun = "";
let lastTyped = 0;
export function endTile() {
	begun = "";
}

/** C then H makes CH, and Q alone QU. @param {string} character @returns {boolean} whether it meant anything */
function typeLetter(character) {
	const { alphabet } = equipment;
	const bare = alphabet.some((letter) => letter.includes(character)) ? character : character.normalize("NFD")[0];
	/** @param {string} text */
	const tileFor = (text) => (alphabet.includes(text) ? text : alphabet.find((letter) => letter.startsWith(text)));
	const longer = begun ? tileFor(begun + bare) : undefined;
	const tile = longer ?? tileFor(bare);
	if (!tile) return false;
	const play = state.draft.mode === "play" && !state.typingRack && state.draft;
	if (longer && play) play.cursor = lastTyped;
	else if (longer) back();
	if (play) lastTyped = play.cursor ?? play.tiles.length;
	type(tile);
	begun = longer ? begun + bare : bare;
	return true;
}

/** @param {KeyboardEvent} event @returns {boolean} whether the key was ours */
export function pressKey(event) {
	const { key, target } = event;
	if (openSheet()) return pressInSheet(event);
	if ((event.ctrlKey || event.metaKey) && !event.altKey) {
		const step = key.toLowerCase() === "y" || event.shiftKey ? "redo" : "undo";
		if (/^[yz]$/i.test(key)) one(`[data-do=${step}]`).click();
		return /^[yz]$/i.test(key);
	}
	const onControl = target instanceof Element && target.closest("a, button, summary, .lines");
	if (one(".game").dataset.mode === "done" || (onControl && (key === "Enter" || key === " "))) return false;
	if (key.length === 1 && typeLetter(key === "." ? "·" : key.toUpperCase())) return true;
	if (key !== "Shift" && key !== "Dead") endTile();
	if (key in KEYS) KEYS[key]();
	else if (/^[0-9]$/.test(key)) typeDigit(key);
	else if (all("[data-key]").some((each) => each.dataset.key === key)) type(key);
	else return false;
	return true;
}

/** @param {KeyboardEvent} event */
function pressInSheet({ key, target }) {
	if (key === "Escape") closeSheet();
	if (target !== one(".sheet")) return key === "Escape";
	const label = { Backspace: "⌫", Enter: "OK" }[key] ?? key;
	const answer = all(".answers button, .keypad button").find((each) => each.textContent === label);
	answer?.click();
	return Boolean(answer);
}
