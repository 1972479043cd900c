// What the shell itself shows: a screen in place of the app, progress, and a bar above the app.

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

/**
 * Shows a message above the app, with buttons, in place of any earlier one. Each button closes it.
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
		button.addEventListener("click", hideBar);
		button.addEventListener("click", action);
		bar.append(button);
	}
}

function hideBar() {
	element("bar").hidden = true;
}

let barIsKept = false;

export function keepBarForOnePage() {
	barIsKept = true;
}

/** Takes the bar away for a new page, unless it was to be kept. Returns whether its place is free. */
export function clearBar() {
	if (!barIsKept) hideBar();
	barIsKept = false;
	return element("bar").hidden;
}
