// Narrows the list of names as a player types. The server does the searching, as it does for the Find button.
import { one } from "../common/dom.js";
import { fetchThisPage, parsePage } from "../common/fetch-page.js";

const PAUSE_MS = 150;
const TIMEOUT_MS = 8000;
const box = /** @type {HTMLInputElement} */ (one("#name"));
let waiting = 0;

async function search() {
	const name = box.value;
	history.replaceState(null, "", `?${new URLSearchParams({ name })}`);
	try {
		const found = (await parsePage(await fetchThisPage(TIMEOUT_MS, {}))).querySelector("[data-found]");
		if (found && name === box.value) one("[data-found]").replaceWith(found);
	} catch {
		// The list stays as it was, and the Find button will say what is wrong.
	}
}

box.addEventListener("input", () => {
	clearTimeout(waiting);
	waiting = setTimeout(search, PAUSE_MS);
});
