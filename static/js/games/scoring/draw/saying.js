// The pieces that the notice is made of.
import { button, make } from "../../../common/dom.js";
import { changed, equipment, state } from "../state.js";

/** A button that redraws the screen after it has acted. @param {string} label @param {() => unknown} act */
export const tool = (label, act, classes = "") =>
	button(
		label,
		() => {
			state.fault = null;
			act();
			changed();
		},
		classes,
	);

/** Some words, with buttons beside them. @param {string} classes @param {import("../../../common/dom.js").Child[]} text @param {import("../../../common/dom.js").Child[]} tools */
export const say = (classes, text, ...tools) => make(`div.say${classes}`, make("div", ...text), ...tools);

/** @param {string} text */
export const remark = (text) => make("span.remark", text);

/** Each word of the play being typed, with its sum. @param {NonNullable<Preview["play"]>} play */
export function sums(play) {
	const { draft } = state;
	const unnamed = draft.mode === "play" && draft.tiles.some(({ letter }) => !letter);
	/** @param {string} word */
	const text = (word) => (unnamed ? word.replaceAll(equipment.alphabet[0].toLowerCase(), "?") : word);
	const words = play.words.map(({ word, arithmetic, score }) =>
		make("span.sum", make("b", text(word)), ` ${arithmetic} = `, make("b", String(score))),
	);
	const bingo = play.bonus > 0 && make("span.sum", make("b", "Bingo"), " + ", make("b", String(play.bonus)));
	return make("div.sums", make("b.sum.start", play.at), ...words, bingo);
}

/** The button for the other thing that the last touch on a typed tile could have meant. */
export function otherMeaning() {
	const other = state.otherMeaning;
	return other && tool(other.label, () => Object.assign(state, { otherMeaning: null, draft: other.draft }));
}
