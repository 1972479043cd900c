// The pieces that the notice is made of.
import { button, make } from "../../../common/dom.js";
import { changed, equipment, state } from "../state.js";

/**
 * Makes a button that clears the fault, acts, and redraws the screen.
 * @param {string} label
 * @param {() => unknown} act
 */
export const toolButton = (label, act, classes = "") =>
	button(
		label,
		() => {
			state.fault = null;
			act();
			changed();
		},
		classes,
	);

/**
 * Makes a row of the notice: some text, with buttons beside it.
 * @param {string} classes
 * @param {import("../../../common/dom.js").Child[]} text
 * @param {import("../../../common/dom.js").Child[]} tools
 */
export const noticeRow = (classes, text, ...tools) => make(`div.say${classes}`, make("div", ...text), ...tools);

/**
 * Makes a line of small text.
 * @param {string} text
 */
export const remark = (text) => make("span.remark", text);

/**
 * Makes the list of the words of the play being typed, each with its sum.
 * @param {NonNullable<Preview["play"]>} play
 */
export function sums(play) {
	const { draft } = state;
	// The server previews a blank that has no letter yet as the alphabet's first letter.
	const unnamed = draft.mode === "play" && draft.tiles.some(({ letter }) => !letter);
	/** @param {string} word */
	const text = (word) => (unnamed ? word.replaceAll(equipment.alphabet[0].toLowerCase(), "?") : word);
	const words = play.words.map(({ word, arithmetic, score }) =>
		make("span.sum", make("b", text(word)), ` ${arithmetic} = `, make("b", String(score))),
	);
	const bingo = play.bonus > 0 && make("span.sum", make("b", "Bingo"), " + ", make("b", String(play.bonus)));
	return make("div.sums", make("b.sum.start", play.at), ...words, bingo);
}

/** Makes the button for the other thing that the last touch on a typed tile could have meant, if there is one. */
export function otherMeaningButton() {
	const other = state.otherMeaning;
	return other && toolButton(other.label, () => Object.assign(state, { otherMeaning: null, draft: other.draft }));
}
