// Typing result slips without waiting. Slips are sent one at a time, and each answer appears while the next is typed.
import { all, button, make, one } from "../common/dom.js";
import { fetchThisPage, parsePage } from "../common/fetch-page.js";
import { forget, keep, keptSlips, nonceOf } from "./kept-slips.js";

const form = /** @type {HTMLFormElement | null} */ (document.querySelector("#slip"));
const answers = one("[data-answers]");
const TIMEOUT_MS = 20_000;
let queue = Promise.resolve();
let unanswered = 0;

/** @param {string} name */
const input = (name) => /** @type {HTMLInputElement} */ (one(`#slip [name="${name}"]`));

/** @param {FormData} slip */
const asTyped = (slip) => `Table ${slip.get("table")}: ${slip.get("first")}, ${slip.get("second")}`;

/** @param {FormData} slip */
const placeOf = (slip) => `${slip.get("round")} ${slip.get("table")}`;

/** Returns the typed table's data (round and names) from the list of results still out, if it is there. */
const typedTable = () =>
	all("[data-out] [data-table]").find((row) => Number(row.dataset.table) === input("table").valueAsNumber)?.dataset;

/** Puts the names at the typed table above the two scores. */
function showNames() {
	const table = input("table").valueAsNumber;
	const row = typedTable();
	one('label[for="first"]').textContent = row?.first ?? "First score";
	one('label[for="second"]').textContent = row?.second ?? "Second score";
	const hint = one("[data-hint]");
	hint.dataset.hint ||= hint.textContent ?? "";
	const drew = row?.draw !== undefined;
	const [, first, second] = all("[data-started] option");
	first.textContent = row?.first ?? "";
	second.textContent = row?.second ?? "";
	one("[data-started]").classList.toggle("idle", !drew);
	if (drew) hint.textContent = `Round ${row?.round}. They drew to start: type + with the score of whoever went first.`;
	else if (row) hint.textContent = `Round ${row.round}: ${row.first}, then ${row.second}.`;
	else hint.textContent = table ? `Table ${table} is not among those still out.` : hint.dataset.hint;
}

/**
 * Makes the card for a slip that may not have been saved, with a button to send it again.
 * @param {FormData} slip
 * @param {string} message
 */
function unsentCard(slip, message) {
	const card = make("div.note.bad.stack", make("p", message));
	card.setAttribute("role", "alert");
	card.dataset.answer = "unsent";
	const again = button("Send it again", () => send(slip, card));
	card.append(make("p.buttons", again));
	return card;
}

/**
 * Sends a slip, refreshes the list of results still out, and returns the card with the server's answer.
 * @param {FormData} slip
 * @returns {Promise<HTMLElement>}
 */
async function answerTo(slip) {
	try {
		const page = await parsePage(await fetchThisPage(TIMEOUT_MS, { method: "POST", body: slip }));
		const fresh = page.querySelector("[data-live]");
		if (fresh) one("[data-live]").replaceWith(fresh);
		return one("[data-answer]", page) ?? unsentCard(slip, page.querySelector(".lead")?.textContent ?? "Not saved.");
	} catch {
		return unsentCard(slip, "The server did not answer, so this may not be saved.");
	}
}

/**
 * Queues a slip, and shows it as pending until its answer comes.
 * @param {FormData} slip
 * @param {Element | null} [earlier] the answer that this one takes the place of
 */
function send(slip, earlier) {
	const pending = make("p.note.quiet", `${asTyped(slip)}…`);
	keep(slip);
	earlier?.remove();
	answers.prepend(pending);
	input("table").focus();
	unanswered += 1;
	queue = queue.then(async () => {
		const card = await answerTo(slip);
		unanswered -= 1;
		if (card.dataset.answer === "done") {
			forget(nonceOf(slip));
			// A slip typed again takes the place of its mistyped self, which could otherwise still be confirmed.
			for (const old of all("[data-answer]", answers)) {
				if (old.dataset.answer === "done" || old.dataset.place === placeOf(slip)) remove(old);
			}
		} else {
			markAsWaiting(card, slip);
		}
		pending.replaceWith(card);
		showNames();
	});
}

/**
 * A slip that was not taken stays in view, as typed, until the director has dealt with it.
 * @param {HTMLElement} card
 * @param {FormData} slip
 */
function markAsWaiting(card, slip) {
	card.dataset.place = placeOf(slip);
	card.dataset.nonce = nonceOf(slip);
	card.prepend(make("p", make("b", asTyped(slip))));
	if (!card.querySelector("[data-dismiss]")) {
		const buttons = card.querySelector(".buttons") ?? card.appendChild(make("p.buttons"));
		buttons.append(button("Drop this slip", () => dismiss(card)));
	}
}

/** Offers the slips that were still unsent or unanswered when this page was last closed. */
function offerKeptSlips() {
	for (const slip of keptSlips()) {
		slip.set("csrf_token", input("csrf_token").value);
		const when = slip.get("round") ? ` for round ${slip.get("round")}` : "";
		const card = unsentCard(slip, `This was typed earlier${when}, and may not be saved.`);
		markAsWaiting(card, slip);
		answers.append(card);
	}
}

/**
 * Removes a card, and its slip from those kept on this device.
 * @param {Element | null} card
 */
function remove(card) {
	forget(card?.getAttribute("data-nonce") ?? "");
	card?.remove();
}

/** @param {Element | null} card */
function dismiss(card) {
	remove(card);
	input("table").focus();
}

if (form) {
	const fields = ["table", "first", "second"].map(input);
	if (!input("table").value) showNames();
	offerKeptSlips();
	input("table").addEventListener("input", () => {
		input("started").value = "";
		showNames();
	});
	// Enter or a space moves on to the next field. A + typed with a score says that this player went first.
	form.addEventListener("keydown", (event) => {
		const at = fields.indexOf(/** @type {HTMLInputElement} */ (event.target));
		if (at > 0 && event.key === "+") {
			event.preventDefault();
			if (typedTable()?.draw !== undefined) input("started").value = String(at - 1);
			return;
		}
		if (at < 0 || at === fields.length - 1 || !["Enter", " "].includes(event.key)) return;
		event.preventDefault();
		if (!fields[at].value) return;
		fields[at + 1].focus();
		fields[at + 1].select();
	});
	form.addEventListener("submit", (event) => {
		event.preventDefault();
		input("nonce").value = crypto.getRandomValues(new Uint32Array(3)).join("-");
		const slip = new FormData(form);
		// The slip is for the match whose names were shown, whatever has been published since.
		slip.set("round", typedTable()?.round || input("round").value);
		for (const field of [...fields, input("started")]) field.value = "";
		showNames();
		send(slip);
	});
	// A question about a slip, such as "is that score right?", is answered through the same queue.
	answers.addEventListener("submit", (event) => {
		event.preventDefault();
		const question = /** @type {HTMLFormElement} */ (event.target);
		send(new FormData(question), question.closest("[data-answer]"));
	});
	answers.addEventListener("click", (event) => {
		const link = /** @type {Element} */ (event.target).closest("[data-dismiss]");
		if (!link) return;
		event.preventDefault();
		dismiss(link.closest("[data-answer]"));
	});
	window.addEventListener("beforeunload", (event) => {
		if (unanswered || answers.querySelector('[data-answer="unsent"]')) event.preventDefault();
	});
}
