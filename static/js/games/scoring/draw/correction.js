// The notice during a correction: its tools, what it does to the other turns, and the way past each fault.
import { button, counted, make } from "../../../common/dom.js";
import {
	cancel,
	correct,
	goOn,
	insertBefore,
	judgeAgain,
	NO_SERVER,
	overrule,
	remove,
	saveAnyway,
} from "../correcting.js";
import { showMore } from "../more.js";
import { currentPreview, obstacle } from "../previews.js";
import { usesTurn } from "../projection.js";
import { state } from "../state.js";
import { otherMeaning, remark, say, sums, tool } from "./saying.js";

/** @param {Correction} correction */
export function correctionTools(correction) {
	const { from, to, turns } = correction;
	const { action, label, by_list } = turns[from];
	const leave = tool(correction.earlier.length ? "Cancel all" : "Cancel", cancel);
	if (to === from) return make("div.edit-tools", make("b", `Inserting before ${label}`), leave);
	if (state.draft.mode === "fixed" && !state.draft.action)
		return make("div.edit-tools", make("b", `Removing ${label}`), leave);
	const challenge = action.type === "challenge";
	return make(
		"div.edit-tools",
		make("b", `Correcting ${label}`),
		challenge && tool("Overrule", () => overrule(from)),
		challenge && !by_list && state.view.has_list && tool("Judge it again", () => judgeAgain(from)),
		!usesTurn(action) && !challenge && action.type !== "finish" && button("Change", () => showMore(action)),
		tool("Insert before", () => insertBefore(correction)),
		tool("Remove", () => remove(correction)),
		leave,
	);
}

/** @param {Correction} correction */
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
		fault && say(state.fault ? ".bad" : ".note", [fault.message], ...waysForward(fault, correction)),
		plan?.hanging ? hanging(plan.hanging, correction) : null,
		kept !== undefined &&
			say(
				".note",
				["A challenged word has changed."],
				tool("Judge it again", () => goOn(() => judgeAgain(kept))),
			),
		say(changes ? "" : ".quiet", changes ? [play && sums(play), ...effects] : [hint()], otherMeaning()),
		plan?.action &&
			say(".quiet", [remark("Touch another turn to mend it too. One Undo takes back all that you save.")]),
	];
}

/** @param {number} count @param {Correction} correction */
function hanging(count, correction) {
	const plays = counted(count, "later play");
	const text = correction.alone ? `Only this word moves.` : `${plays} ${count === 1 ? "moves" : "move"} with it.`;
	const toggle = () => Object.assign(state.correction ?? {}, { alone: !correction.alone });
	return say(".good", [make("b", text)], tool(correction.alone ? `Move ${plays} too` : "Move only this word", toggle));
}

/** @param {Refusal} fault @param {Correction} correction */
function waysForward(fault, { from }) {
	const { code, confirmable, position } = fault;
	const turn = position === undefined ? undefined : state.plan?.turns[position];
	// When the turn in hand has been removed, another has its position.
	const inHand = position === from && Boolean(currentPreview()?.seen?.label);
	return [
		confirmable && button("It is right: confirm it", () => saveAnyway(fault)),
		code === "invalid-word" && button("Allow it anyway", () => saveAnyway(fault)),
		turn && !inHand && tool(`Mend ${turn.laid ? turn.label : "that"} next`, () => correct(Number(position))),
	];
}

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
