// A message over the top of the app, with buttons. It goes with the next page, or a touch on this one.
import { element } from "./screens.js";

// The second tap of a double tap must not take it away unread.
const UNREAD_MS = 1000;

let shownAt = 0;
let isKeptForOnePage = false;

/**
 * Shows a message in place of any earlier one. Each button closes it.
 * @param {string} message
 * @param {Record<string, () => unknown>} buttons  what each does, by its label
 * @param {"good" | "bad"} tone
 */
export function showBar(message, buttons, tone) {
	const text = Object.assign(document.createElement("span"), { className: "grow", textContent: message });
	text.setAttribute("role", tone === "bad" ? "alert" : "status");
	const bar = Object.assign(element("bar"), { className: `note buttons ${tone}`, hidden: false });
	bar.replaceChildren(text);
	for (const [label, action] of Object.entries(buttons)) {
		const button = Object.assign(document.createElement("button"), { type: "button", textContent: label });
		button.addEventListener("click", () => {
			bar.hidden = true;
			action();
			document.querySelector("iframe")?.contentWindow?.focus(); // A keyboard goes on typing in the app.
		});
		bar.append(button);
	}
	shownAt = Date.now();
}

export function keepBarForOnePage() {
	isKeptForOnePage = true;
}

/**
 * Takes the bar away for a page that has loaded, unless it was to be kept. Returns whether its place is free.
 * @param {Document} page
 */
export function clearBarFor(page) {
	const bar = element("bar");
	if (!isKeptForOnePage) bar.hidden = true;
	isKeptForOnePage = false;
	page.addEventListener("click", () => {
		if (Date.now() - shownAt > UNREAD_MS) bar.hidden = true;
	});
	return bar.hidden;
}
