// Asks before a link or another form leaves a long form whose changes are not saved. iOS has no `beforeunload`.
import { one } from "../common/dom.js";

const form = one("form[data-unsaved]");
let changed = form.dataset.unsaved === "refused";

/** @param {Event} leaving */
function askFirst(leaving) {
	if (changed && !confirm("What you changed on this page is not saved. Go on without it?")) leaving.preventDefault();
}

form.addEventListener("input", () => {
	changed = true;
});
document.addEventListener("submit", (event) => event.target !== form && askFirst(event));
document.addEventListener("click", (event) => {
	if (event.target instanceof Element && event.target.closest("a[href]:not([href^='#'])")) askFirst(event);
});
