// Shows only the parts of the new-game form that apply, and asks the server what the form would start.
import { all, one } from "../common/dom.js";

const form = /** @type {HTMLFormElement} */ (one(".new-game"));
const rows = all(".seat");
/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
const input = (selector, within = form) => /** @type {HTMLInputElement} */ (one(selector, within));
/** @param {HTMLElement} row */
const nameIn = (row) => input("[name$=player]", row);
/**
 * Whether a part of the form has something typed in it, or an error to show.
 * @param {HTMLElement} part
 */
const inUse = (part) => Boolean(part.querySelector(".error") || input("input", part).value);
// Only the answer to the latest request is shown.
let latestRequest = 0;
// Whether the last thing changed was the word list, which is then left as it is even if it does not suit the tiles.
let listWasChosen = false;
// Whether the server's last answer had Finish Line. The chosen rules can have it without the tick.
let planHasFinishLine = false;

/**
 * Shows a player's row, and returns its name field.
 * @param {HTMLElement} row
 */
function reveal(row) {
	row.hidden = false;
	one("[data-add-player]").hidden = rows.every((each) => !each.hidden);
	showLevels();
	return nameIn(row);
}

/** Shows a level for each player, under their name, while the game has Finish Line. */
function showLevels() {
	const wanted = input("[name=add_finish_line]").checked || planHasFinishLine;
	const levels = one("[data-levels]");
	if (wanted && levels.hidden) one("[data-more]").setAttribute("open", "");
	levels.hidden = !wanted;
	all("[data-level]").forEach((level, index) => {
		level.hidden = rows[index].hidden;
		const name = nameIn(rows[index]).value.trim() || `player ${index + 1}`;
		one("label", level).textContent = `Level for ${name}`;
	});
}

/**
 * Puts a name in the first empty row.
 * @param {string} name
 */
function addPlayer(name) {
	const empty = rows.find((row) => !nameIn(row).value.trim());
	if (empty) reveal(empty).value = name;
	refresh();
}

/** Brings the form up to date after a change, and asks the server what game it would start. */
async function refresh() {
	const typed = rows.map((row) => nameIn(row).value.trim().toLowerCase());
	for (const chip of all(".chip")) chip.hidden = typed.includes(String(chip.textContent).toLowerCase());
	const drawing = input("[name=starter][value=draw]").checked;
	for (const part of all("[data-drew]")) part.hidden = !drawing;
	showLevels();
	latestRequest += 1;
	const thisRequest = latestRequest;
	const plan = await fetch(String(form.dataset.plan), { method: "POST", body: new FormData(form) })
		.then((reply) => (reply.ok ? reply.json() : null))
		.catch(() => null);
	if (thisRequest !== latestRequest) return;
	if (plan) showPlan(plan);
	else forgetPlan();
}

/** Clears what the server said about an earlier state of the form, which may no longer be true. */
function forgetPlan() {
	one("[data-rules]").textContent = "";
	one("[data-draw-news]").textContent = "";
	one("[data-start]").textContent = "Start";
	for (const part of all("[data-handicaps]")) part.textContent = "";
}

/**
 * Shows what the server says the form would start: the rules, who goes first, any handicaps, and each option's default.
 * @param {{rules: string, first: string | null, draw: string, finish_line: boolean, word_lists: string[],
 *   handicaps: string, targets: Record<string, number>, defaults: Record<string, string>}} plan
 */
function showPlan(plan) {
	one("[data-rules]").textContent = plan.rules;
	one("[data-start]").textContent = plan.first ? `Start: ${plan.first} goes first` : "Start";
	one("[data-draw-news]").textContent = plan.draw;
	for (const part of all("[data-handicaps]")) part.textContent = plan.handicaps;
	planHasFinishLine = plan.finish_line;
	showLevels();
	for (const option of one("[data-levels]").querySelectorAll("option")) {
		const target = plan.targets[option.value];
		option.textContent = option.text.split(":")[0] + (target ? `: ${target}` : "");
	}
	for (const [name, text] of Object.entries(plan.defaults)) {
		const field = input(`[name="${name}"]`);
		if (field.tagName === "SELECT") one("option", field).textContent = text;
		else field.placeholder = text;
	}
	if (!plan.word_lists.includes(input("[name=word_list]").value) && !listWasChosen) {
		input("[name=word_list]").value = plan.word_lists[0];
		refresh();
	}
}

form.addEventListener("input", (event) => {
	listWasChosen = event.target === input("[name=word_list]");
	if (event.target === input("[name=add_finish_line]")) planHasFinishLine = false;
	refresh();
});

rows.forEach((row, index) => {
	row.hidden = index >= 2 && !rows.slice(index).some(inUse);
	const teammates = one("[data-teammates]", row);
	const add = one("[data-add-teammate]", row);
	teammates.hidden = !inUse(teammates);
	add.hidden = !teammates.hidden;
	add.addEventListener("click", () => {
		teammates.hidden = false;
		add.hidden = true;
		input("input", teammates).focus();
	});
});
reveal(rows[0]);
one("[data-add-player]").addEventListener("click", () => reveal(rows.find((row) => row.hidden) ?? rows[0]).focus());
one("[data-recent]").hidden = !all(".chip").length;
for (const chip of all(".chip")) chip.addEventListener("click", () => addPlayer(String(chip.textContent)));
refresh();
