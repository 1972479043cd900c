// The notice during a correction: its tools, what it does to the other turns, and the way past each fault.

import { button, counted, make } from "../../../common/dom.js";
import { showMore } from "../dialogs/more-actions.js";
import {
	cancelEditing,
	correctTurn,
	insertBefore,
	judgeAgain,
	keepStepThen,
	NO_SERVER,
	overrule,
	removeTurn,
	saveAnyway,
} from "../draft/correcting.js";
import { currentPreview, obstacle } from "../draft/previews.js";
import { usesTurn } from "../projection.js";
import { state } from "../state.js";
import { noticeRow, otherMeaningButton, remark, sums, toolButton } from "./notice-parts.js";

/**
 * Makes the bar that names the turn being corrected, with Insert before, Remove and Cancel.
 * @param {Correction} correction
 */
export function correctionTools(correction) {
	const { from, to, turns } = correction;
	const { action, label, by_list } = turns[from];
	const leave = toolButton(correction.earlier.length ? "Cancel all" : "Cancel", cancelEditing);
	if (to === from) return make("div.edit-tools", make("b", `Inserting before ${label}`), leave);
	if (state.draft.mode === "fixed" && !state.draft.action)
		return make("div.edit-tools", make("b", `Removing ${label}`), leave);
	const challenge = action.type === "challenge";
	return make(
		"div.edit-tools",
		make("b", `Correcting ${label}`),
		challenge && toolButton("Overrule", () => overrule(from)),
		challenge && !by_list && state.view.has_list && toolButton("Judge it again", () => judgeAgain(from)),
		!usesTurn(action) && !challenge && action.type !== "finish" && button("Change", () => showMore(action)),
		toolButton("Insert before", () => insertBefore(correction)),
		toolButton("Remove", () => removeTurn(correction)),
		leave,
	);
}

/**
 * Makes the rows that say what the correction would do, or what is wrong with it.
 * @param {Correction} correction
 */
export function correctionNews(correction) {
	const { refusal, seen } = currentPreview() ?? {};
	const fault = state.fault ?? refusal ?? seen?.fault;
	const plan = seen?.plan;
	const effects = (seen?.effects ?? []).map(remark);
	const [kept] = plan?.respelled ?? [];
	// While the answer about the newest tile is on its way, the last one stays up.
	const play = (seen ?? state.preview?.seen)?.play;
	const changes = fault || effects.length > 0 || plan?.action;
	return [
		fault && noticeRow(state.fault ? ".bad" : ".note", [fault.message], ...remedies(fault, correction)),
		plan?.hanging ? hangingPlays(plan.hanging, correction) : null,
		kept !== undefined &&
			noticeRow(
				".note",
				["A challenged word has changed."],
				toolButton("Judge it again", () => keepStepThen(() => judgeAgain(kept))),
			),
		noticeRow(changes ? "" : ".quiet", changes ? [play && sums(play), ...effects] : [hint()], otherMeaningButton()),
		plan?.action &&
			noticeRow(".quiet", [remark("Touch another turn to mend it too. One Undo takes back all that you save.")]),
	];
}

/**
 * Makes the row about the later plays that are built on a word that moves, with the choice to move them too.
 * @param {number} count
 * @param {Correction} correction
 */
function hangingPlays(count, correction) {
	const plays = counted(count, "later play");
	const text = correction.alone ? "Only this word moves." : `${plays} ${count === 1 ? "moves" : "move"} with it.`;
	const toggle = () => Object.assign(state.correction ?? {}, { alone: !correction.alone });
	return noticeRow(
		".good",
		[make("b", text)],
		toolButton(correction.alone ? `Move ${plays} too` : "Move only this word", toggle),
	);
}

/**
 * Makes the buttons that lead past a fault in a correction.
 * @param {Refusal} fault
 * @param {Correction} correction
 */
function remedies(fault, { from }) {
	const { code, confirmable, position } = fault;
	const turn = position === undefined ? undefined : state.plan?.turns[position];
	// When the turn in hand has been removed, another has its position.
	const inHand = position === from && Boolean(currentPreview()?.seen?.label);
	return [
		confirmable && button("It is right: confirm it", () => saveAnyway(fault)),
		code === "invalid-word" && button("Allow it anyway", () => saveAnyway(fault)),
		turn && !inHand && toolButton(`Mend ${turn.laid ? turn.label : "that"} next`, () => correctTurn(Number(position))),
	];
}

/** Returns what to do next. */
function hint() {
	const { draft } = state;
	if (obstacle()) return obstacle();
	if (state.trouble) return NO_SERVER;
	if (draft.mode === "points") return "Change the points, or the word.";
	if (draft.mode === "racks") return "Touch a rack, then change its tiles.";
	if (draft.mode === "play" && draft.tiles.length)
		return "Touch a tile to change it. The arrows move the word, with the plays that hang on it.";
	if (draft.mode === "play") return "Touch a square and type the play, or touch Pass, Exchange or Challenge.";
	return "Change it above, or touch Pass, Exchange or a square to put another turn in its place.";
}
