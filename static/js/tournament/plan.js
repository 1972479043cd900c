// The form that sets each round: a round shows only its system's options, and a new system brings its usual repeats.
// Which options and repeats those are comes with the page.
import { all, one } from "../common/dom.js";

/**
 * @param {HTMLElement} round
 * @param {string} name
 */
const fieldOf = (round, name) => /** @type {HTMLInputElement} */ (one(`[name$="-${name}"]`, round));

/** @param {HTMLElement} round */
function showOptions(round) {
	const system = fieldOf(round, "system").value;
	for (const option of all("[data-systems]", round)) {
		option.hidden = !option.dataset.systems?.split(" ").includes(system);
		// A browser will not send a form with a fault in a hidden field, and cannot say why.
		for (const field of all("input, select", option)) field.toggleAttribute("disabled", option.hidden);
	}
}

/** @param {HTMLElement} round */
function followSystem(round) {
	const system = fieldOf(round, "system").value;
	if (system === fieldOf(round, "repeats_for").value) return;
	fieldOf(round, "repeats").value = one(`[data-system="${system}"]`).dataset.repeats ?? "";
	fieldOf(round, "repeats_for").value = system;
	showOptions(round);
}

const rounds = all("[data-round]");
const everyRound = /** @type {HTMLSelectElement} */ (one("#system"));

for (const round of rounds) {
	fieldOf(round, "system").addEventListener("change", () => {
		everyRound.value = "";
		followSystem(round);
	});
}

// "Pair every round by" shows in the rounds at once, so that single ones can then be changed.
everyRound.addEventListener("change", () => {
	for (const round of everyRound.value ? rounds : []) {
		fieldOf(round, "system").value = everyRound.value;
		followSystem(round);
	}
});
