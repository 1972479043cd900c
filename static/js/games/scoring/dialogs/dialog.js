// A dialog over the screen, one at a time. It is made by hand because Safari 15 has no <dialog>.
import { all, attribute, button, make, one } from "../../../common/dom.js";

/** @type {{backdrop: HTMLElement, name: string, opener: Element | null, onClose?: () => void} | null} */
let open = null;

/** Returns the name of the open dialog, or null. */
export const currentDialog = () => open?.name ?? null;

/**
 * Opens a dialog in the place of any other. On closing, the focus goes back to where it was.
 * @param {string} title
 * @param {import("../../../common/dom.js").Child[]} content
 * @param {{name?: string, onClose?: () => void}} [options]
 */
export function showDialog(title, content, { name = title, onClose } = {}) {
	const opener = open?.opener ?? document.activeElement;
	closeDialog();
	const dialog = make("div.dialog.stack", make("header", make("h2", title), button("Close", closeDialog)), ...content);
	attribute(dialog, "role", "dialog");
	attribute(dialog, "aria-modal", true);
	attribute(dialog, "aria-label", title);
	dialog.tabIndex = -1;
	const backdrop = make("div.backdrop", dialog);
	backdrop.addEventListener("click", (event) => event.target === backdrop && closeDialog());
	backdrop.addEventListener("keydown", keepFocusInside);
	document.body.append(backdrop);
	open = { backdrop, name, opener, onClose };
	dialog.focus();
}

export function closeDialog() {
	const closing = open;
	open = null;
	closing?.onClose?.();
	closing?.backdrop.remove();
	if (closing?.opener instanceof HTMLElement) closing.opener.focus();
}

/**
 * Makes Tab go round the dialog's controls.
 * @param {KeyboardEvent} event
 */
function keepFocusInside(event) {
	if (event.key !== "Tab") return;
	const stops = all("a, button, input, select, summary, textarea", one(".dialog")).filter((each) => each.offsetParent);
	const first = stops[0];
	const last = stops[stops.length - 1];
	const leaving = event.shiftKey ? event.target === first || event.target === one(".dialog") : event.target === last;
	if (!leaving) return;
	event.preventDefault();
	(event.shiftKey ? last : first).focus();
}

/**
 * Asks a question with one button for each [label, value]. Resolves to the value, or to null if the dialog is closed.
 * @template T
 * @param {string} title
 * @param {[string, T][]} answers
 * @param {import("../../../common/dom.js").Child[]} [above]
 * @returns {Promise<T | null>}
 */
export function ask(title, answers, above = []) {
	return new Promise((resolve) => {
		const buttons = answers.map(([label, value]) =>
			button(label, () => {
				resolve(value);
				closeDialog();
			}),
		);
		showDialog(title, [...above, make("div.answers", ...buttons)], { name: "question", onClose: () => resolve(null) });
	});
}

/**
 * Asks a question with two answers. Resolves to true for the first.
 * @param {string} title
 * @param {string} yes
 * @param {string} no
 */
export const askYesNo = (title, yes, no) =>
	ask(title, [
		[yes, true],
		[no, false],
	]);
