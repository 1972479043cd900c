// The dialogs that ask a question or two before an action is recorded, such as a challenge or an exchange, and the one
// that shows the unseen tiles.

import { all, button, counted, make } from "../../../common/dom.js";
import { pauseFor } from "../clock.js";
import { draftSeat } from "../draft/drafts.js";
import { record } from "../draft/recording.js";
import { typeDigit } from "../draft/typing.js";
import * as outbox from "../outbox.js";
import { playToChallenge, project, turnsBefore } from "../projection.js";
import { changed, equipment, state } from "../state.js";
import { ask, closeDialog, currentDialog, showDialog } from "./dialog.js";

/**
 * Returns seats as answers for `ask`.
 * @param {number[]} seats
 * @returns {[string, number][]}
 */
const named = (seats) => seats.map((seat) => [equipment.names[seat], seat]);

/** Returns the seats to offer as challengers. The server has the last word. */
export function challengers() {
	if (!state.correction && !outbox.waiting().length) return state.view.challengers;
	const play = playToChallenge(turnsBefore());
	return play ? state.view.active.filter((seat) => seat !== play.seat) : [];
}

/** Records a challenge. The clock stops while its questions are open. */
export const challenge = () => pauseFor(askChallenge);

async function askChallenge() {
	const seats = challengers();
	const formed = [...new Set(playToChallenge(turnsBefore())?.words)];
	const by = seats.length === 1 ? seats[0] : await ask("Who is challenging?", named(seats));
	if (by === null) return;
	const words = equipment.picks_words && formed.length > 1 ? await pickWords(formed) : undefined;
	if (words === null) return;
	const byTheTable = !state.view.has_list || !formed.length || Boolean(state.trouble);
	const ruling = byTheTable ? await askRuling(words ?? formed) : undefined;
	if (ruling === null) return;
	record({ type: "challenge", by, words, ruling }, challengeLabel(ruling));
	if (ruling && state.trouble) await askWhoIsNext();
}

/** @param {string} [ruling] */
function challengeLabel(ruling) {
	if (!ruling) return "Challenge";
	return `Challenge: play ${ruling === "valid" ? "stands" : "withdrawn"}`;
}

/**
 * Asks which of a play's words are challenged. Resolves to null if the dialog is closed.
 * @param {string[]} formed
 */
async function pickWords(formed) {
	const boxes = formed.map((value) =>
		Object.assign(document.createElement("input"), { type: "checkbox", value, checked: true }),
	);
	const list = make("div.choices", ...boxes.map((box) => make("label.choice", box, make("b", box.value))));
	const picked = () => boxes.filter((box) => box.checked).map((box) => box.value);
	list.addEventListener("change", () => {
		for (const answer of all(".answers button")) answer.toggleAttribute("disabled", !picked().length);
	});
	return (await ask("Which words?", [["Challenge these", true]], [list])) ? picked() : null;
}

/**
 * Asks the players for their own ruling: "valid" or "invalid".
 * @param {string[]} words
 * @returns {Promise<string | null>}
 */
function askRuling(words) {
	const why = state.trouble && state.view.has_list ? "The server cannot be reached, so the table rules. " : "";
	const about = [make("p", `${why}Look up ${words.join(", ") || "the play"}. One bad word fails the whole play.`)];
	return ask(
		"Is the play acceptable?",
		[
			["Acceptable", "valid"],
			["Not acceptable", "invalid"],
		],
		about,
	);
}

/** Returns the waiting challenge that needs the word list's verdict, if there is one. */
export const unruledChallenge = () =>
	outbox.waiting().find(({ action }) => action.type === "challenge" && !action.ruling);

/** Asks the players to rule on a challenge that was sent for the word list's verdict and got no answer. */
export async function ruleOnWaitingChallenge() {
	const entry = unruledChallenge();
	if (!entry || currentDialog()) return;
	const { turns } = project();
	const position = turns.findIndex((turn) => "id" in turn && turn.id === entry.id);
	const ruling = await askRuling(entry.action.words ?? playToChallenge(turns.slice(0, position))?.words ?? []);
	if (!ruling || unruledChallenge()?.id !== entry.id) return;
	const action = { ...entry.action, ruling };
	outbox.update(entry.id, { action, stands: ruling === "valid", label: challengeLabel(ruling), amended: true });
	changed();
	await askWhoIsNext();
}

/** Asks whose turn it is, while the server cannot say. */
export async function askWhoIsNext() {
	state.chosenSeat = (await ask("Whose turn is it now?", named(state.view.active))) ?? state.chosenSeat;
	changed();
}

/**
 * Returns the numbers from 1 as answers for `ask`.
 * @param {number} most
 * @returns {[string, number][]}
 */
const oneTo = (most) => Array.from({ length: most }, (_, index) => [String(index + 1), index + 1]);

/** Asks how many tiles are exchanged, and records the exchange. */
export async function exchange() {
	const most =
		state.correction || !state.view.board_known
			? Math.max(equipment.rack_size, ...state.view.racks)
			: state.view.racks[Number(draftSeat())];
	const count = await ask("How many tiles are exchanged?", oneTo(most));
	if (count) record({ type: "exchange", count }, `Exchanged ${count}`);
}

/**
 * Records a recount, when by the counts a seat has gone out but it still has tiles.
 * @param {number} seat
 */
export async function stillHasTiles(seat) {
	const count = await ask(`How many tiles does ${equipment.names[seat]} hold?`, oneTo(equipment.rack_size));
	const racks = state.view.racks.map((held, each) => (each === seat ? count : held));
	if (count) record({ type: "tiles-left", pouch: 0, racks }, "Tiles recounted");
}

/** Opens a keypad for the score that the player called, under rules where that score stands. */
export function askCalledScore() {
	const shown = make("output", "announced" in state.draft && state.draft.announced);
	/** @param {string} digit */
	const key = (digit) =>
		button(digit || "⌫", () => {
			typeDigit(digit);
			shown.textContent = "announced" in state.draft ? state.draft.announced : "";
			changed();
		});
	const digits = [..."123456789", "", "0"].map(key);
	for (const each of digits) each.dataset.repeats = "";
	const keys = make("div.keypad", shown, ...digits, button("OK", closeDialog, ".main"));
	showDialog(
		"The score that was called",
		[make("p.quiet", "Leave it empty if it is what the tiles add up to."), keys],
		{
			name: "digits",
		},
	);
}

export function showUnseen() {
	const unseen = state.view.unseen ?? [];
	const tiles = unseen.map(([face, copies]) => make("span", make("b", face === "?" ? "Blank" : face), ` × ${copies}`));
	const total = unseen.reduce((sum, [, copies]) => sum + copies, 0);
	showDialog("Unseen tiles", [
		make("p", `${counted(total, "tile")} in the pouch and on the racks.`),
		make("div.unseen-tiles", ...tiles),
	]);
}
