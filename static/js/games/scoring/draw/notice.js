// The space above the pad: the sums of the play being typed, what is wrong with it, or the latest news.
import { button, make, one } from "../../../common/dom.js";
import { correctTile } from "../correcting.js";
import { drafted, isBegun, placed } from "../drafts.js";
import { showMore } from "../more.js";
import { waiting } from "../outbox.js";
import { firstClash } from "../placing.js";
import { currentPreview } from "../previews.js";
import { boardBefore, project } from "../projection.js";
import { commit, startAfresh } from "../recording.js";
import { equipment, state } from "../state.js";
import { correctionNews, correctionTools } from "./correction.js";
import { dealtRacks, endingNews, tiles } from "./ending.js";
import { otherMeaning, remark, say, sums, tool } from "./saying.js";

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
	const tools = mending && make("div.edit-tools", make("b", "Mending an unsent turn"), tool("Cancel", startAfresh));
	if (rack) return [tools, rack];
	const news = latestNews();
	return [...news, tools, dealt, (!news.length || dealt) && saying()];
}

/** What the server says of the last entry, while nothing newer is being typed. At the ending, only a verdict. */
function latestNews() {
	const { draft } = state;
	const begun = isBegun(draft) || (draft.mode === "play" && draft.start);
	if (state.mending || waiting().length || state.fault) return [];
	if (begun && draft.mode !== "racks" && !state.freshVerdict) return [];
	const news = make("div");
	news.innerHTML = state.view.html.news;
	return [...news.children].filter((each) => draft.mode !== "racks" || each.matches(".verdict"));
}

function typedRack() {
	const faces = state.draft.rack ?? [];
	const done = tool("Done", () => Object.assign(state, { typingRack: false }));
	return say(".good", [faces.length ? tiles(faces) : "Type the rack as it was before this turn."], done);
}

function saying() {
	const { draft, fault } = state;
	const { refusal, seen } = currentPreview() ?? {};
	const trouble = fault ?? refusal ?? (draft.mode !== "racks" && seen?.fault);
	if (trouble) return say(fault ? ".bad" : ".note", [clash()?.text, trouble.message], ...waysThrough(trouble));
	if (draft.mode === "racks") return endingNews();
	const clear = draft.mode === "points" && isBegun(draft) && tool("Clear", startAfresh);
	// While the answer about the newest tile is on its way, the last one stays up.
	const play = drafted() && (seen ?? state.preview?.seen)?.play;
	const differs = clash();
	// Typing only the new tiles is a proper way to enter a play, so a clash is told without alarm.
	const said = [differs?.text, ...(seen?.effects ?? []).map(remark), play && sums(play)];
	if (differs || play) return say("", said, otherMeaning() || differs?.mend);
	return say(".quiet", [hint()], otherMeaning(), clear);
}

/** Where the typed letters pass a tile that is none of them. Either only new tiles were typed, or that tile is a slip. */
function clash() {
	const { draft } = state;
	if (draft.mode !== "play" || !draft.start) return null;
	const found = firstClash(draft, boardBefore(), placed(draft).down);
	if (!found?.letter) return null;
	const { square, letter, held } = found;
	const typed = draft.tiles.map((tile) => tile.letter || "?").join("");
	const index = state.view.turns.indexOf(held.turn);
	const mendable = index >= 0 && !waiting().length;
	return {
		text: remark(`You typed ${typed}, but ${square} holds ${held.tile[1]}: it reads ${drafted()?.label}.`),
		mend: mendable && tool(`Change ${square} to ${letter}`, () => correctTile(index, square, letter)),
	};
}

/** @param {Refusal} refusal */
function waysThrough({ code, confirmable, past }) {
	const { seat } = project();
	const { pouch, racks } = state.view;
	const reseat = () => Object.assign(state.draft, { seat });
	const misplaced = code === "wrong-seat" && isBegun(state.draft);
	return [
		confirmable && button("It is right: confirm it", () => commit({ ...past, confirmed: true })),
		code === "invalid-word" && button("Allow it anyway", () => commit({ ...past, ruling: "valid" })),
		code === "cannot-exchange" && button("Recount the tiles", () => showMore({ type: "tiles-left", pouch, racks })),
		misplaced && seat !== null && tool(`Give it to ${equipment.names[seat]}`, reseat),
		misplaced && state.draft.mode === "points" && tool("Clear", startAfresh),
		!confirmable && !misplaced && (otherMeaning() || clash()?.mend),
	];
}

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
