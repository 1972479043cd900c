// The waiting turns, for a person to read, copy, mend, send or drop.
import { button, make } from "../../common/dom.js";
import * as outbox from "./outbox.js";
import { project, usesTurn } from "./projection.js";
import { askWhoIsNext, ruleOnWaitingChallenge, unruledChallenge } from "./questions.js";
import { keepSeat, startAfresh, turnTo } from "./recording.js";
import { stillApplies, typedIn } from "./resuming.js";
import { closeSheet, showSheet } from "./sheet.js";
import { changed, equipment, state } from "./state.js";

/** @param {Entry} entry */
function described({ seat, label, action, correction, draft }) {
	if (correction && draft) return `${label} ${typedIn(draft, correction)}`;
	const who = seat === null ? "" : `${equipment.names[seat]}: `;
	return action.type === "play" ? `${who}${action.at} ${label}` : who + label;
}

/** The same, with whatever else would be needed to enter it again. @param {Entry} entry */
function inFull(entry) {
	const { type, at, seat, by, ...rest } = entry.action;
	const details = Object.entries(rest).map(([name, value]) => `${name} ${JSON.stringify(value)}`);
	return described(entry) + (details.length ? ` (${details.join(", ")})` : "");
}

/** @param {() => void} act */
const closing = (act) => () => {
	closeSheet();
	act();
	changed();
};

/** @param {Entry} entry */
function drop(entry) {
	keepSeat(state.draft, project().seat);
	outbox.remove(entry.id);
	const [next] = outbox.waiting();
	if (!next) return;
	const refusal = { code: "", message: "Check that the rest still follow the game as it stands." };
	if (!next.refusal) outbox.update(next.id, { refusal });
	showUnsent();
}

/** @param {Entry} entry */
function mend(entry) {
	turnTo(() => /** @type {Draft} */ ({ ...entry.draft, seat: entry.seat }), null);
	state.mending = entry.id;
}

/** @param {Entry} entry @param {Record<string, unknown>} fields */
function sendWith(entry, fields) {
	const seat = typeof fields.seat === "number" ? fields.seat : entry.seat;
	outbox.update(entry.id, { action: { ...entry.action, ...fields }, seat });
	outbox.sendAgain();
}

/** Whether another device has stored this very play. @param {Entry} entry */
function isStored({ laid, seat }) {
	/** @param {Laid[]} tiles */
	const spelled = (tiles) => tiles.map((tile) => tile.slice(0, 3)).join();
	return (
		Boolean(laid) &&
		state.view.turns.some((turn) => turn.seat === seat && turn.laid && spelled(turn.laid) === spelled(laid ?? []))
	);
}

/** @param {Entry} entry */
function dropAndSendTheRest(entry) {
	outbox.remove(entry.id);
	outbox.sendAgain();
}

/** What can be done about the entry that was refused. @param {Entry} entry */
function remedies(entry) {
	const { refusal, action, draft } = entry;
	const [next] = state.view.upcoming;
	const misplaced = usesTurn(action) && !isStored(entry) && next !== undefined && next !== entry.seat;
	return [
		refusal?.confirmable &&
			button(
				"It is right: confirm it",
				closing(() => sendWith(entry, { confirmed: true })),
			),
		refusal?.code === "invalid-word" &&
			button(
				"Allow it anyway",
				closing(() => sendWith(entry, { ruling: "valid" })),
			),
		misplaced &&
			button(
				`Send as ${equipment.names[next]}'s turn`,
				closing(() => sendWith(entry, { seat: next })),
			),
		draft &&
			action.type !== "correct" &&
			button(
				"Mend",
				closing(() => mend(entry)),
			),
	];
}

export function showUnsent() {
	if (state.mending) startAfresh();
	const entries = outbox.waiting();
	const refusal = entries[0]?.refusal;
	const rows = entries.map((entry, index) => {
		const tools = refusal
			? [
					...(index ? [] : remedies(entry)),
					button(
						"Drop",
						closing(() => drop(entry)),
					),
				]
			: [];
		return make("li", make("div.buttons", make("b.grow", described(entry)), ...tools));
	});
	const text = Object.assign(document.createElement("textarea"), { readOnly: true, hidden: true, rows: 4 });
	text.value = entries.map(inFull).join("\n");
	text.setAttribute("aria-label", "The waiting turns as text");
	const copy = button("Copy as text", () => {
		text.hidden = false;
		text.select();
		// The clipboard API needs https.
		copy.textContent = document.execCommand("copy") ? "Copied" : "Copy the text below";
	});
	const last = state.view.turns[state.view.turns.length - 1];
	const lastStored = last
		? `The last turn stored is ${described({ ...last, id: "", base_seq: 0, action: { type: "" } })}.`
		: "";
	const why =
		refusal?.code === "stale"
			? "Another tablet got there first."
			: refusal?.code === "request-reused"
				? "The server had already judged that challenge by its list."
				: refusal?.message;
	const news = refusal
		? make("p.note.bad", `${why} ${lastStored}`)
		: make(
				"p.note",
				`${state.trouble} Go on scoring: each turn is kept in this browser, and is sent as soon as it can be.`,
			);
	// A correction names turns by their places, so it must not be sent once those hold others.
	const sendable = entries.every(
		({ action, correction }) => action.type !== "correct" || (correction && stillApplies(correction)),
	);
	const sendAll = entries.length > 1 ? "Send them as they are" : "Send it as it is";
	const send =
		refusal && isStored(entries[0])
			? button(
					`${entries[0].label} is stored already: go on without it`,
					closing(() => dropAndSendTheRest(entries[0])),
					".main",
				)
			: sendable && button(sendAll, closing(outbox.sendAgain), ".main");
	const tools = refusal
		? [send]
		: [
				unruledChallenge() && button("Rule on the challenge", closing(ruleOnWaitingChallenge)),
				entries.length > 0 && button("Change whose turn it is", askWhoIsNext),
			];
	showSheet(
		"Unsent turns",
		[news, make("ol.waiting-list", ...rows), make("div.buttons", ...tools, entries.length > 0 && copy), text],
		{ name: "unsent" },
	);
}
