// Draws the notice, the space above the keys: the sums of the play being typed, what is wrong with it, or the latest
// news.
import { button, make, one } from "../../../common/dom.js";
import { showMore } from "../dialogs/more-actions.js";
import { correctTile } from "../draft/correcting.js";
import { draftTurn, isBegun, placement } from "../draft/drafts.js";
import { firstClash } from "../draft/placing.js";
import { currentPreview } from "../draft/previews.js";
import { commit, resetDraft } from "../draft/recording.js";
import { waiting } from "../outbox.js";
import { boardBefore, project } from "../projection.js";
import { equipment, state } from "../state.js";
import { correctionNews, correctionTools } from "./correction.js";
import { dealtRacks, endingNews, rackTiles } from "./ending.js";
import { noticeRow, otherMeaningButton, remark, sums, toolButton } from "./notice-parts.js";

const notice = one(".notice");
let drawnFor = "";

export function drawNotice() {
	const { correction, fault } = state;
	const fresh = make("div", ...contents());
	notice.classList.toggle("has-fault", Boolean(fault));
	notice.classList.toggle("has-verdict", Boolean(fresh.querySelector(".verdict")));
	// A button that is replaced under a finger loses its touch, so the notice is left alone while it says the same.
	const subject = JSON.stringify([
		fresh.innerHTML,
		correction?.from,
		correction?.earlier.length,
		fault,
		state.otherMeaning,
	]);
	if (subject !== drawnFor) notice.replaceChildren(...fresh.children);
	drawnFor = subject;
}

/** @returns {import("../../../common/dom.js").Child[]} */
function contents() {
	const { draft, correction, mending, typingRack } = state;
	const rack = typingRack && typedRack();
	const dealt = draft.mode === "racks" && dealtRacks(draft);
	if (correction) return [correctionTools(correction), rack, dealt, ...correctionNews(correction)];
	const tools =
		mending && make("div.edit-tools", make("b", "Mending an unsent turn"), toolButton("Cancel", resetDraft));
	if (rack) return [tools, rack];
	const news = latestNews();
	return [state.photoRow?.(), ...news, tools, dealt, (!news.length || dealt) && draftNotice()];
}

/**
 * Returns what the server says of the last entry, unless something newer is being typed. At the ending, only a
 * verdict.
 */
function latestNews() {
	const { draft } = state;
	const begun = isBegun(draft) || (draft.mode === "play" && draft.start);
	if (state.mending || waiting().length || state.fault) return [];
	if (begun && draft.mode !== "racks" && !state.freshVerdict) return [];
	const news = make("div");
	news.innerHTML = state.view.html.news;
	return [...news.children].filter((each) => draft.mode !== "racks" || each.matches(".verdict"));
}

/** Makes the row that shows the rack being noted. */
function typedRack() {
	const faces = state.draft.rack ?? [];
	const done = toolButton("Done", () => Object.assign(state, { typingRack: false }));
	return noticeRow(".good", [faces.length ? rackTiles(faces) : "Type the rack as it was before this turn."], done);
}

/** Makes the row about the draft: its fault, its sums, or a hint. */
function draftNotice() {
	const { draft, fault } = state;
	const { refusal, seen } = currentPreview() ?? {};
	const trouble = fault ?? refusal ?? (draft.mode !== "racks" && seen?.fault);
	if (trouble) return noticeRow(fault ? ".bad" : ".note", [clash()?.text, trouble.message], ...remedies(trouble));
	if (draft.mode === "racks") return endingNews();
	const clear = draft.mode === "points" && isBegun(draft) && toolButton("Clear", resetDraft);
	// While the answer about the newest tile is on its way, the last one stays up.
	const play = draftTurn() && (seen ?? state.preview?.seen)?.play;
	const differs = clash();
	// Typing only the new tiles is a proper way to enter a play, so a clash is told without alarm.
	const said = [differs?.text, ...(seen?.effects ?? []).map(remark), play && sums(play)];
	if (differs || play) return noticeRow("", said, otherMeaningButton() || differs?.mend);
	return noticeRow(".quiet", [hint()], otherMeaningButton(), clear);
}

/**
 * Returns a remark and a button for a typed letter that falls on a different tile, or null. Either only the new tiles
 * were typed, or the tile on the board was entered wrongly.
 */
function clash() {
	const { draft } = state;
	if (draft.mode !== "play" || !draft.start) return null;
	const found = firstClash(draft, boardBefore(), placement(draft).down);
	if (!found?.letter) return null;
	const { square, letter, held } = found;
	const typed = draft.tiles.map((tile) => tile.letter || "?").join("");
	const index = state.view.turns.indexOf(held.turn);
	const mendable = index >= 0 && !waiting().length;
	return {
		text: remark(`You typed ${typed}, but ${square} holds ${held.tile[1]}: it reads ${draftTurn()?.label}.`),
		mend: mendable && toolButton(`Change ${square} to ${letter}`, () => correctTile(index, square, letter)),
	};
}

/**
 * Makes the buttons that may get a refused draft accepted.
 * @param {Refusal} refusal
 */
function remedies({ code, confirmable, past }) {
	const { seat } = project();
	const { pouch, racks } = state.view;
	const reseat = () => Object.assign(state.draft, { seat });
	const misplaced = code === "wrong-seat" && isBegun(state.draft);
	return [
		confirmable && button("It is right: confirm it", () => commit({ ...past, confirmed: true })),
		code === "invalid-word" && button("Allow it anyway", () => commit({ ...past, ruling: "valid" })),
		code === "cannot-exchange" && button("Recount the tiles", () => showMore({ type: "tiles-left", pouch, racks })),
		misplaced && seat !== null && toolButton(`Give it to ${equipment.names[seat]}`, reseat),
		misplaced && state.draft.mode === "points" && toolButton("Clear", resetDraft),
		!confirmable && !misplaced && (otherMeaningButton() || clash()?.mend),
	];
}

/** Returns what to do next. */
function hint() {
	const { draft } = state;
	if (draft.mode === "points")
		return draft.letters.length
			? `Word: ${draft.letters.join("")}`
			: "Type the turn's points. The word is optional, and lets the list judge a challenge.";
	if (draft.mode !== "play") return "";
	if (!draft.start) return "Touch the square where the word starts, then type its tiles.";
	if (!draft.tiles.length) return `From ${draft.start}: type the whole word, or only the new tiles.`;
	return state.trouble ? "Its score will come when the server can be reached." : "";
}
