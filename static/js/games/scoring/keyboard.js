// Typing on a physical keyboard. Letter case means nothing here: ? is the blank.

import { all, one } from "../../common/dom.js";
import { closeDialog, currentDialog } from "./dialogs/dialog.js";
import { cancelEditing } from "./draft/correcting.js";
import { deleteLast, flip, nudge, typeDigit, typeKey } from "./draft/typing.js";
import { equipment, state } from "./state.js";

/** @type {Record<string, () => void>} */
const KEYS = {
	ArrowLeft: () => nudge("left"),
	ArrowRight: () => nudge("right"),
	ArrowUp: () => nudge("up"),
	ArrowDown: () => nudge("down"),
	Backspace: () => (state.draft.mode === "play" && state.draft.announced ? typeDigit("") : deleteLast()),
	Escape: cancelEditing,
	Enter: () => one("[data-commit]").click(),
	" ": flip,
};

// The keys that made the last tile. The next key may lengthen it, as H after C makes CH.
let begun = "";
// That tile's index in the play.
let lastTyped = 0;

/** Makes the next letter start a new tile. */
export function endTile() {
	begun = "";
}

/**
 * Types a character, which may start or lengthen a tile of several letters: C then H makes CH, and Q alone makes QU.
 * @param {string} character
 * @returns {boolean} whether the character is part of a tile
 */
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
	else if (longer) deleteLast();
	if (play) lastTyped = play.cursor ?? play.tiles.length;
	typeKey(tile);
	begun = longer ? begun + bare : bare;
	return true;
}

/**
 * Acts on a key press.
 * @param {KeyboardEvent} event
 * @returns {boolean} whether the key meant something here
 */
export function pressKey(event) {
	const { key, target } = event;
	if (currentDialog()) return pressInDialog(event);
	if ((event.ctrlKey || event.metaKey) && !event.altKey) {
		if (!/^[yz]$/i.test(key)) return false;
		const step = key.toLowerCase() === "y" || event.shiftKey ? "redo" : "undo";
		one(`[data-do=${step}]`).click();
		return true;
	}
	const onControl = target instanceof Element && target.closest("a, button, summary, .lines");
	if (one(".game").dataset.mode === "done" || (onControl && (key === "Enter" || key === " "))) return false;
	if (key.length === 1 && typeLetter(key === "." ? "·" : key.toUpperCase())) return true;
	if (key !== "Shift" && key !== "Dead") endTile();
	if (key in KEYS) KEYS[key]();
	else if (/^[0-9]$/.test(key)) typeDigit(key);
	else if (all("[data-key]").some((each) => each.dataset.key === key)) typeKey(key);
	else return false;
	return true;
}

/**
 * Acts on a key press while a dialog is open: Escape closes it, and a key presses the answer with that label.
 * @param {KeyboardEvent} event
 */
function pressInDialog({ key, target }) {
	if (key === "Escape") closeDialog();
	if (target !== one(".dialog")) return key === "Escape";
	const label = { Backspace: "⌫", Enter: "OK" }[key] ?? key;
	const answer = all(".answers button, .keypad button").find((each) => each.textContent === label);
	answer?.click();
	return Boolean(answer);
}
