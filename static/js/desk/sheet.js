// Makes a sheet quick to type: only the parts that the paper has are shown, and Enter goes on to the next box.
import { all, one } from "../common/dom.js";
import { form } from "./keep-typing.js";

const PARTS_KEY = "desk:parts";
const USUAL_PARTS = "score total";
/** The width in rems that each part needs. @type {Record<string, number>} */
const WIDTHS = { word: 8, score: 3.8, extra: 4.5, total: 3.8 };
const LINE_NUMBER_WIDTH = 1.8;

const ticks = /** @type {HTMLInputElement[]} */ (all("[data-parts] input"));
const boxes = /** @type {HTMLInputElement[]} */ (all(".paper-line input"));

/** @param {string} part */
const isUsed = (part) => boxes.some((box) => box.dataset.part === part && box.value);

function partsLastChosen() {
	try {
		return (localStorage.getItem(PARTS_KEY) ?? USUAL_PARTS).split(" ");
	} catch {
		return USUAL_PARTS.split(" ");
	}
}

function chosenParts() {
	return ticks.filter((tick) => tick.checked).map((tick) => tick.value);
}

/** Shows the ticked parts. One that holds something cannot be hidden, since it would still be read. */
function showParts() {
	for (const tick of ticks) {
		tick.disabled = isUsed(tick.value);
		tick.checked ||= tick.disabled;
	}
	const chosen = chosenParts();
	for (const each of all(".paper [data-part]")) each.hidden = !chosen.includes(each.dataset.part ?? "");
	const least = chosen.reduce((sum, part) => sum + WIDTHS[part], LINE_NUMBER_WIDTH);
	one(".paper").style.setProperty("--least", `${least}rem`);
}

function rememberParts() {
	try {
		localStorage.setItem(PARTS_KEY, chosenParts().join(" "));
	} catch {
		// The usual parts will be shown next time.
	}
}

/**
 * Enter goes along the line and then down. Challenge points are rare, so it passes over them. On an empty line it goes
 * to the next player's column. The arrows go up and down.
 * @param {KeyboardEvent} event
 */
function moveOn(event) {
	const box = /** @type {HTMLInputElement} */ (event.target);
	if (!boxes.includes(box) || !["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
	event.preventDefault();
	const sameWay = (/** @type {HTMLInputElement} */ other) =>
		event.key === "Enter" ? other.dataset.part !== "extra" : other.dataset.part === box.dataset.part;
	const way = boxes.filter((other) => other === box || (!other.hidden && sameWay(other)));
	let ahead = event.key === "ArrowUp" ? way.slice(0, way.indexOf(box)).reverse() : way.slice(way.indexOf(box) + 1);
	const column = box.closest(".paper-column");
	const line = box.parentElement;
	const restIsEmpty = [...all("input", line ?? box), ...ahead].every(
		(other) => other.closest(".paper-column") !== column || !(/** @type {HTMLInputElement} */ (other).value),
	);
	if (event.key === "Enter" && restIsEmpty && ahead[0]?.parentElement !== line) {
		ahead = ahead.filter((other) => other.closest(".paper-column") !== column);
	}
	(ahead[0] ?? one("button.main")).focus();
	ahead[0]?.select();
}

const hasFigures = isUsed("score") || isUsed("total");
for (const tick of ticks) tick.checked = !hasFigures && partsLastChosen().includes(tick.value);
if (!hasFigures && !chosenParts().some((part) => USUAL_PARTS.includes(part))) ticks[1].checked = true;
const atFault = one("input[aria-invalid]");
for (const tick of ticks) tick.checked ||= tick.value === atFault?.dataset.part;
one("[data-parts]").hidden = false;
showParts();
one("[data-parts]").addEventListener("change", rememberParts);
form.addEventListener("change", showParts);
form.addEventListener("keydown", moveOn);
(atFault ?? one(".paper-line:target input:not([hidden])"))?.focus();
