// The dialog that lists the outbox, where a person can read, copy, mend, send or drop the waiting turns.

import { button, make } from "../../../common/dom.js";
import { pinSeat, resetDraft, switchDraft } from "../draft/recording.js";
import { stillApplies, typedIn } from "../draft/resume-correction.js";
import * as outbox from "../outbox.js";
import { project, usesTurn } from "../projection.js";
import { changed, equipment, state } from "../state.js";
import { closeDialog, showDialog } from "./dialog.js";
import { askWhoIsNext, ruleOnWaitingChallenge, unruledChallenge } from "./questions.js";

/**
 * Returns "Ann: " for a turn of Ann's, or "" for an action with no seat.
 * @param {Turn} turn
 */
const whose = ({ seat }) => (seat === null ? "" : `${equipment.names[seat]}: `);

/**
 * Returns an entry in a few words: "Ann: 8F HORN".
 * @param {Entry} entry
 */
function describe(entry) {
	const { label, action, correction, draft } = entry;
	if (correction && draft) return `${label} ${typedIn(draft, correction)}`;
	return whose(entry) + (action.type === "play" ? `${action.at} ${label}` : label);
}

/**
 * Describes an entry with everything that would be needed to enter it again.
 * @param {Entry} entry
 */
function describeInFull(entry) {
	const { type, at, seat, by, ...rest } = entry.action;
	const details = Object.entries(rest).map(([name, value]) => `${name} ${JSON.stringify(value)}`);
	return describe(entry) + (details.length ? ` (${details.join(", ")})` : "");
}

/**
 * Makes a button that closes the dialog, acts, and redraws the screen.
 * @param {string} label
 * @param {() => void} act
 * @param {string} [classes]
 */
function closingButton(label, act, classes) {
	function press() {
		closeDialog();
		act();
		changed();
	}
	return button(label, press, classes);
}

/**
 * Removes an entry. Those that are left are held until a person has checked them.
 * @param {Entry} entry
 */
function drop(entry) {
	pinSeat(state.draft, project().seat);
	outbox.remove(entry.id);
	const [next] = outbox.waiting();
	if (!next) return;
	const refusal = { code: "", message: "Check that the rest still follow the game as it stands." };
	if (!next.refusal) outbox.update(next.id, { refusal });
	showUnsent();
}

/**
 * Loads a waiting entry into the draft, to be changed and sent again.
 * @param {Entry} entry
 */
function mend(entry) {
	switchDraft(() => /** @type {Draft} */ ({ ...entry.draft, seat: entry.seat }), null);
	state.mending = entry.id;
}

/**
 * Sends everything again, with some fields of one entry's action changed.
 * @param {Entry} entry
 * @param {Record<string, unknown>} fields
 */
function sendWith(entry, fields) {
	const seat = typeof fields.seat === "number" ? fields.seat : entry.seat;
	outbox.update(entry.id, { action: { ...entry.action, ...fields }, seat });
	outbox.sendAgain();
}

/**
 * Whether another device has stored this very play.
 * @param {Entry} entry
 */
function isStored({ laid, seat }) {
	/** @param {Laid[]} tiles */
	const spelled = (tiles) => tiles.map((tile) => tile.slice(0, 3)).join();
	return state.view.turns.some(
		(turn) => laid && turn.laid && turn.seat === seat && spelled(turn.laid) === spelled(laid),
	);
}

/** @param {Entry} entry */
function dropAndSendTheRest(entry) {
	outbox.remove(entry.id);
	outbox.sendAgain();
}

/**
 * Makes the buttons that may get a refused entry accepted.
 * @param {Entry} entry
 */
function remedies(entry) {
	const { refusal, action, draft } = entry;
	const [next] = state.view.upcoming;
	const misplaced = usesTurn(action) && !isStored(entry) && next !== undefined && next !== entry.seat;
	return [
		refusal?.confirmable && closingButton("It is right: confirm it", () => sendWith(entry, { confirmed: true })),
		refusal?.code === "invalid-word" && closingButton("Allow it anyway", () => sendWith(entry, { ruling: "valid" })),
		misplaced && closingButton(`Send as ${equipment.names[next]}'s turn`, () => sendWith(entry, { seat: next })),
		draft && action.type !== "correct" && closingButton("Mend", () => mend(entry)),
	];
}

/**
 * Makes the note that says why the first entry was refused, and where the stored game has got to.
 * @param {Refusal} refusal
 */
function refusalNote({ code, message }) {
	if (code === "stale") message = "Another tablet got there first.";
	if (code === "request-reused") message = "The server had already judged that challenge by its list.";
	const last = state.view.turns[state.view.turns.length - 1];
	const lastStored = last ? `The last turn stored is ${whose(last)}${last.label}.` : "";
	return make("p.note.bad", `${message} ${lastStored}`);
}

/**
 * Makes the main button for entries that are held by a refusal, if they can be sent at all.
 * @param {Entry[]} entries
 */
function sendButton(entries) {
	const [first] = entries;
	if (isStored(first)) {
		return closingButton(
			`${first.label} is stored already: go on without it`,
			() => dropAndSendTheRest(first),
			".main",
		);
	}
	// A correction names turns by their positions, so it must not be sent once other turns are there.
	const sendable = entries.every(
		({ action, correction }) => action.type !== "correct" || (correction && stillApplies(correction)),
	);
	const label = entries.length > 1 ? "Send them as they are" : "Send it as it is";
	return sendable && closingButton(label, outbox.sendAgain, ".main");
}

export function showUnsent() {
	if (state.mending) resetDraft();
	const entries = outbox.waiting();
	const refusal = entries[0]?.refusal;
	const rows = entries.map((entry, index) => {
		const tools = refusal && index === 0 ? remedies(entry) : [];
		const dropButton = refusal && closingButton("Drop", () => drop(entry));
		return make("li", make("div.buttons", make("b.grow", describe(entry)), ...tools, dropButton));
	});
	const text = Object.assign(document.createElement("textarea"), { readOnly: true, hidden: true, rows: 4 });
	text.value = entries.map(describeInFull).join("\n");
	text.setAttribute("aria-label", "The waiting turns as text");
	const copy = button("Copy as text", () => {
		text.hidden = false;
		text.select();
		// The clipboard API needs https.
		copy.textContent = document.execCommand("copy") ? "Copied" : "Copy the text below";
	});
	const advice = "Go on scoring: each turn is kept in this browser, and is sent as soon as it can be.";
	const note = refusal ? refusalNote(refusal) : make("p.note", `${state.trouble} ${advice}`);
	const buttons = make(
		"div.buttons",
		refusal && sendButton(entries),
		!refusal && unruledChallenge() && closingButton("Rule on the challenge", ruleOnWaitingChallenge),
		!refusal && entries.length > 0 && button("Change whose turn it is", askWhoIsNext),
		entries.length > 0 && copy,
	);
	showDialog("Unsent turns", [note, make("ol.waiting-list", ...rows), buttons, text], { name: "unsent" });
}
