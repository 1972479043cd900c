// A sheet that opens over the screen. Safari 15 has no <dialog>.
import { all, button, make, one } from "../../common/dom.js";

/** @type {{veil: HTMLElement, name: string, opener: Element | null, onClose?: () => void} | null} */
let open = null;

/** The name of the sheet that is open, if one is. */
export const openSheet = () => open?.name ?? null;

/** @param {string} title @param {import("../../common/dom.js").Child[]} content @param {{name?: string, onClose?: () => void}} [options] */
export function showSheet(title, content, { name = title, onClose } = {}) {
	const opener = open?.opener ?? document.activeElement;
	closeSheet();
	const sheet = make("div.sheet.stack", make("header", make("h2", title), button("Close", closeSheet)), ...content);
	for (const [key, value] of Object.entries({
		role: "dialog",
		"aria-modal": "true",
		"aria-label": title,
		tabindex: "-1",
	})) {
		sheet.setAttribute(key, value);
	}
	const veil = make("div.veil", sheet);
	veil.addEventListener("click", (event) => event.target === veil && closeSheet());
	veil.addEventListener("keydown", keepFocusInside);
	document.body.append(veil);
	open = { veil, name, opener, onClose };
	sheet.focus();
}

export function closeSheet() {
	const closing = open;
	open = null;
	closing?.onClose?.();
	closing?.veil.remove();
	if (closing?.opener instanceof HTMLElement) closing.opener.focus();
}

/** @param {KeyboardEvent} event */
function keepFocusInside(event) {
	if (event.key !== "Tab") return;
	const stops = all("a, button, input, select, summary, textarea", one(".sheet")).filter((each) => each.offsetParent);
	const [first, last] = [stops[0], stops[stops.length - 1]];
	const leaving = event.shiftKey ? event.target === first || event.target === one(".sheet") : event.target === last;
	if (!leaving) return;
	event.preventDefault();
	(event.shiftKey ? last : first).focus();
}

/**
 * One question, answered by one touch. It gives null if the sheet is closed instead.
 * @template T @param {string} title @param {[string, T][]} answers @param {import("../../common/dom.js").Child[]} [above]
 * @returns {Promise<T | null>}
 */
export function ask(title, answers, above = []) {
	return new Promise((resolve) => {
		const buttons = answers.map(([label, value]) =>
			button(label, () => {
				resolve(value);
				closeSheet();
			}),
		);
		showSheet(title, [...above, make("div.answers", ...buttons)], { name: "question", onClose: () => resolve(null) });
	});
}

/** A question of yes or no. @param {string} title @param {string} yes @param {string} no */
export const confirm = (title, yes, no) =>
	ask(title, [
		[yes, true],
		[no, false],
	]);
