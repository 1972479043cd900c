// Shows that an import of game files is under way, since hundreds of them take a while.
import { make, one } from "../common/dom.js";

const form = one("[data-import]");
const files = /** @type {HTMLInputElement} */ (one("[data-import] [type=file]"));
const button = /** @type {HTMLButtonElement} */ (one("[data-import] button"));
const working = one("[data-working]");

form.addEventListener("submit", () => {
	const count = files.files?.length ?? 0;
	const bar = make("progress");
	bar.setAttribute("aria-label", "Importing");
	working.replaceChildren(`Importing ${count} ${count === 1 ? "file" : "files"}. Keep this page open.`, bar);
	button.disabled = true;
});

// Back can bring the page again just as it was left.
addEventListener("pageshow", () => {
	working.replaceChildren();
	button.disabled = false;
});
