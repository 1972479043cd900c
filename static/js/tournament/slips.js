// Typing slips without waiting: each is sent in turn, and its answer appears below while the next is typed.
import { all, button, make, one } from "../common/dom.js";

const form = /** @type {HTMLFormElement | null} */ (document.querySelector("#slip"));
const answers = one("[data-answers]");
const PATIENCE = 20_000;
let queue = Promise.resolve();
let waiting = 0;

/** @param {string} name */
const input = (name) => /** @type {HTMLInputElement} */ (one(`#slip [name="${name}"]`));

/** @param {FormData} slip */
const asTyped = (slip) => `Table ${slip.get("table")}: ${slip.get("first")}, ${slip.get("second")}`;

/** What the list of those still out says of the typed table. */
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

/** @param {FormData} slip @param {string} message */
function unsent(slip, message) {
	const card = make("div.note.bad.stack", make("p", message));
	card.setAttribute("role", "alert");
	card.dataset.answer = "unsent";
	card.append(
		make(
			"p.buttons",
			button("Send it again", () => send(slip, card)),
		),
	);
	return card;
}

/** The server's answer to a slip. @param {FormData} slip @returns {Promise<HTMLElement>} */
async function answerTo(slip) {
	const stop = new AbortController();
	setTimeout(() => stop.abort(), PATIENCE);
	try {
		const reply = await fetch(location.href, { method: "POST", body: slip, signal: stop.signal });
		const page = new DOMParser().parseFromString(await reply.text(), "text/html");
		const fresh = page.querySelector("[data-live]");
		if (fresh) one("[data-live]").replaceWith(fresh);
		return one("[data-answer]", page) ?? unsent(slip, page.querySelector(".lead")?.textContent ?? "Not saved.");
	} catch {
		return unsent(slip, "The server did not answer, so this may not be saved.");
	}
}

/** @param {FormData} slip @param {Element | null} [earlier] the answer that this one takes the place of */
function send(slip, earlier) {
	const pending = make("p.note.quiet", `${asTyped(slip)}…`);
	const place = `${slip.get("round")} ${slip.get("table")}`;
	earlier?.remove();
	answers.prepend(pending);
	input("table").focus();
	waiting += 1;
	queue = queue.then(async () => {
		const card = await answerTo(slip);
		waiting -= 1;
		if (card.dataset.answer === "done") {
			// A slip typed again takes the place of its mistyped self, which could otherwise still be confirmed.
			for (const old of all("[data-answer]", answers)) {
				if (old.dataset.answer === "done" || old.dataset.place === place) old.remove();
			}
		} else {
			// A slip that was not taken stays in view, as typed, until the director has dealt with it.
			card.dataset.place = place;
			card.prepend(make("p", make("b", asTyped(slip))));
			if (!card.querySelector("[data-dismiss]")) {
				const buttons = card.querySelector(".buttons") ?? card.appendChild(make("p.buttons"));
				buttons.append(button("Drop this slip", () => dismiss(card)));
			}
		}
		pending.replaceWith(card);
		showNames();
	});
}

/** @param {Element | null} card */
function dismiss(card) {
	card?.remove();
	input("table").focus();
}

if (form) {
	const fields = ["table", "first", "second"].map(input);
	if (!input("table").value) showNames();
	input("table").addEventListener("input", () => {
		input("started").value = "";
		showNames();
	});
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
		if (waiting || answers.querySelector('[data-answer="unsent"]')) event.preventDefault();
	});
}
