// What the shell itself shows: a screen in place of the app, and progress.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Shows one of the shell's screens in place of the app. With no id, only the name and any progress show.
 * @param {"install" | "elsewhere" | "failed"} [id]
 */
export function showScreen(id) {
	document.querySelector("iframe")?.remove();
	element("cover").hidden = false;
	element("busy").hidden = true;
	for (const section of element("cover").querySelectorAll("section")) section.hidden = section.id !== id;
	if (id === "elsewhere" || id === "failed") element("progress").hidden = true;
}

/** @param {string} message */
export function showFailure(message) {
	showScreen("failed");
	element("failure").textContent = message;
	element("try-again").onclick = () => location.reload();
}

/**
 * @param {string} text
 * @param {number} [fraction]  from 0 to 1. Without it, the bar only shows that something is going on.
 */
export function showProgress(text, fraction) {
	const [label, bar] = element("progress").children;
	element("progress").hidden = false;
	label.textContent = text;
	if (fraction === undefined) bar.removeAttribute("value");
	else bar.setAttribute("value", String(fraction));
}
