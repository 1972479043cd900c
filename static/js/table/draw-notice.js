// The space above the pad: the sums of the play being typed, what is wrong with it, or the latest news.
import { attribute, button, counted, make, one } from "../dom.js";
import { secondsOver } from "./clock.js";
import { drafted, freshDraft, isBegun } from "./drafts.js";
import { showMore } from "./more.js";
import { waiting } from "./outbox.js";
import { project, usesTurn } from "./projection.js";
import { commit, currentPreview, overrule, record, startAfresh, turnTo } from "./recording.js";
import { ask } from "./sheet.js";
import { changed, equipment, state } from "./state.js";

const notice = one(".notice");
/** @param {string} label @param {() => void} act */
const tool = (label, act) =>
	button(label, () => {
		act();
		changed();
	});

export function drawNotice() {
	const { view, draft, span, mending } = state;
	const idle = !span && !mending && !waiting().length;
	const news = make("div");
	if (idle && !state.fault && (draft.mode === "racks" || !isBegun(draft) || state.freshVerdict))
		news.innerHTML = view.html.news;
	if (draft.mode === "racks" && !news.querySelector(".verdict")) news.replaceChildren();
	const parts = [...news.children, span && editTools(span), mending && mendTools()];
	if (draft.mode === "racks") parts.push(racks(draft));
	if (!news.children.length || draft.mode === "racks") parts.push(saying());
	const fresh = make("div", ...parts);
	notice.classList.toggle("has-fault", Boolean(state.fault));
	// A button that is replaced under a finger loses its touch.
	if (fresh.innerHTML !== notice.innerHTML || span) notice.replaceChildren(...fresh.children);
}

/** @param {Span} span */
function editTools(span) {
	const turn = state.view.turns[span.from];
	const cancel = tool("Cancel", startAfresh);
	if (span.to === span.from) return make("div.edit-tools", make("b", `Inserting before ${turn.label}`), cancel);
	const { action } = turn;
	return make(
		"div.edit-tools",
		make("b", `Correcting ${turn.label}`),
		action.type === "challenge" && button("Overrule", () => overrule(span.from)),
		!usesTurn(action) && !["challenge", "finish"].includes(action.type) && button("Change", () => showMore(action)),
		tool("Insert before", () => turnTo(freshDraft, { from: span.from, to: span.from })),
		tool("Remove", () => turnTo(() => ({ mode: "fixed", action: null, label: "" }), span)),
		cancel,
	);
}

const mendTools = () => make("div.edit-tools", make("b", "Mending an unsent turn"), tool("Cancel", startAfresh));

/** @param {RacksDraft} draft */
function racks(draft) {
	const counts = state.view.rack_counts;
	const shown = draft.racks.flatMap((faces, seat) => {
		if (counts[seat] === 0 && !faces.length && !state.span) return [];
		const count = counts[seat] === null ? "unplayed tiles" : counted(Number(counts[seat]), "tile");
		const rack = tool("", () => Object.assign(state.draft, { at: seat }));
		rack.append(
			make("small", `${equipment.names[seat]}: ${count}`),
			make("b", ...faces.map((face) => make("span", face))),
		);
		attribute(rack, "aria-pressed", seat === draft.at);
		return [rack];
	});
	return make("div.racks", ...shown);
}

/** @param {string} classes @param {import("../dom.js").Child[]} text @param {import("../dom.js").Child[]} tools */
const say = (classes, text, ...tools) => make(`div.say${classes}`, make("div", ...text), ...tools);

function saying() {
	const { draft, fault } = state;
	const { refusal, seen } = currentPreview() ?? {};
	if (fault) return say(".bad", [fault.message], ...waysThrough(fault));
	if (refusal) return say(".note", [refusal.message], ...waysThrough(refusal));
	const effects = (seen?.effects ?? []).map((effect) => make("span.remark", effect));
	if (draft.mode === "racks") return endingNews(seen, effects);
	if (seen?.doubt)
		return say(".note", [seen.doubt.message, ...effects], ...waysThrough({ code: "", message: "", confirmable: true }));
	const clear = !state.span && isBegun(draft) && tool("Clear", () => Object.assign(state, { draft: freshDraft() }));
	// While the answer about the newest tile is on its way, the last one stays up.
	const play = (seen ?? state.preview?.seen)?.play;
	if (play && drafted()) return say("", [sums(play), ...effects], clear);
	if (effects.length) return say("", effects);
	return say(".quiet", [hint()], clear);
}

/** @param {NonNullable<Preview["play"]>} play */
function sums(play) {
	const { draft } = state;
	const unnamed = draft.mode === "play" && draft.tiles.some(({ letter }) => !letter);
	/** @param {string} word */
	const text = (word) => (unnamed ? word.replaceAll(equipment.alphabet[0].toLowerCase(), "?") : word);
	const words = play.words.map(({ word, arithmetic, score }) =>
		make("span.sum", make("b", text(word)), ` ${arithmetic} = `, make("b", String(score))),
	);
	return make(
		"div.sums",
		...words,
		play.bonus > 0 && make("span.sum", make("b", "Bingo"), " + ", make("b", String(play.bonus))),
	);
}

/** @param {Refusal} refusal */
function waysThrough({ code, confirmable }) {
	const { seat } = project();
	const reseat = () => Object.assign(state, { fault: null, draft: { ...state.draft, seat } });
	return [
		confirmable && button("It is right: confirm it", () => commit({ ...state.fault?.past, confirmed: true })),
		code === "invalid-word" && button("Allow it anyway", () => commit({ ...state.fault?.past, ruling: "valid" })),
		code === "wrong-seat" &&
			seat !== null &&
			isBegun(state.draft) &&
			tool(`Give it to ${equipment.names[seat]}`, reseat),
		code === "wrong-seat" && isBegun(state.draft) && tool("Clear", startAfresh),
	];
}

/** @param {Preview | undefined} seen @param {HTMLElement[]} effects */
function endingNews(seen, effects) {
	const { view, span } = state;
	const counting = view.rack_counts.some((count) => count !== 0);
	const typed = Boolean(drafted()?.action.racks);
	const why = span ? "" : (view.ending ?? "Ending the game now.");
	const next = !counting ? "" : typed ? "" : " Touch each rack's tiles on the pad, or finish without counting any.";
	const finals =
		typed && seen ? ` ${equipment.names.map((name, seat) => `${name} ${seen.scores[seat]}`).join(", ")}.` : "";
	const over = secondsOver().some(Boolean) && !span ? " The clock's overtime comes off as well." : "";
	const doubt = typed && seen?.doubt && make("span.remark", seen.doubt.message);
	const { out } = view;
	const playOn = out !== null && !span && button("Still has tiles", () => stillHasTiles(out));
	return say(
		"",
		[make("b", why), next + finals + over, doubt, ...effects],
		playOn,
		view.status === "playing" && !span && tool("Play on", startAfresh),
	);
}

/** @param {number} seat */
async function stillHasTiles(seat) {
	const counts = Array.from(
		{ length: equipment.rack_size },
		(_, index) => /** @type {[string, number]} */ ([String(index + 1), index + 1]),
	);
	const count = await ask(`How many tiles does ${equipment.names[seat]} hold?`, counts);
	if (count)
		record(
			{ type: "tiles-left", pouch: 0, racks: state.view.racks.map((held, each) => (each === seat ? count : held)) },
			"Tiles recounted",
		);
}

function hint() {
	const { draft, span } = state;
	if (draft.mode === "fixed") return currentPreview()?.seen && "No later turn changes.";
	if (draft.mode === "points")
		return draft.letters.length
			? `Word: ${draft.letters.join("")}`
			: "Type the turn's points. The word is optional, and lets the list judge a challenge.";
	if (draft.mode !== "play") return "";
	if (!draft.start)
		return span
			? "Touch a square and type the play, or touch Pass, Exchange or Challenge."
			: "Touch the square where the word starts, then type its tiles.";
	if (!draft.tiles.length) return `From ${draft.start}: type the whole word, or only the new tiles.`;
	return state.trouble ? "Its score will come when the server can be reached." : "";
}
