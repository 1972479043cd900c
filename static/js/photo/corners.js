// The dialog for a photograph in which no board was found. It needs nothing of the page but base.css.
import { all, attribute, button, counted, make, write } from "../common/dom.js";
import { cornerPicker } from "./corner-picker.js";
import { loadStyles } from "./load-styles.js";

const TITLE = "Where is the board?";

/**
 * Shows why a picture could not be read, and lets a person touch the four outer corners of its grid of squares.
 * Resolves to the text of the `corners` field, "x,y x,y x,y x,y", or to null if they would rather take another.
 * @param {Blob} blob  as `shrink` made it
 * @param {string} message
 * @param {() => void} [onGiveUp]  if given, there is a Close button too, which calls this before resolving to null
 * @returns {Promise<string | null>}
 */
export async function askCorners(blob, message, onGiveUp) {
	const [picture] = await Promise.all([createImageBitmap(blob), loadStyles("photo/corners")]);
	const opener = document.activeElement;
	return new Promise((resolve) => {
		let corners = "";
		/** @param {string | null} answer */
		function close(answer) {
			dialog.remove();
			removeEventListener("resize", fit);
			picture.close();
			if (opener instanceof HTMLElement) opener.focus();
			resolve(answer);
		}
		function giveUp() {
			onGiveUp?.();
			close(null);
		}
		const use = button("Read it", () => close(corners), ".main");
		const another = button("Take another", () => close(null));
		const hint = make("p.hint");
		attribute(hint, "aria-live", "polite");
		const picker = cornerPicker(picture, (placed) => {
			corners = placed.map(({ x, y }) => `${x.toFixed(4)},${y.toFixed(4)}`).join(" ");
			use.toggleAttribute("disabled", placed.length < 4);
			write(hint, hintFor(placed.length));
		});
		const room = make("div.room", picker);
		const heading = make("header", make("h2", TITLE), onGiveUp && button("Close", giveUp));
		const words = make("div.words", heading, make("p.note", message), hint);
		const dialog = make("div.corners-dialog", words, room, make("div.buttons", another, use));

		function fit() {
			const scale = Math.min(room.clientWidth / picture.width, room.clientHeight / picture.height);
			Object.assign(picker.style, { width: `${picture.width * scale}px`, height: `${picture.height * scale}px` });
		}
		attribute(dialog, "role", "dialog");
		attribute(dialog, "aria-modal", true);
		attribute(dialog, "aria-label", TITLE);
		dialog.tabIndex = -1;
		dialog.addEventListener("keydown", (event) => {
			// The page underneath must not take these keys for its own.
			event.stopPropagation();
			if (event.key === "Escape") giveUp();
			if (event.key === "Tab") keepFocusInside(dialog, event);
		});
		document.body.append(dialog);
		addEventListener("resize", fit);
		fit();
		dialog.focus();
	});
}

/** @param {number} placed */
function hintFor(placed) {
	if (placed === 0) return "If every square can be seen, touch the grid's four outer corners.";
	return placed < 4 ? `${counted(4 - placed, "more corner")} to touch.` : "Drag a corner if it is not quite right.";
}

/**
 * Makes Tab go round the dialog's controls.
 * @param {HTMLElement} dialog
 * @param {KeyboardEvent} event
 */
function keepFocusInside(dialog, event) {
	const stops = all("button:enabled", dialog);
	const at = stops.indexOf(/** @type {HTMLElement} */ (event.target));
	event.preventDefault();
	stops[event.shiftKey ? (at > 0 ? at : stops.length) - 1 : (at + 1) % stops.length].focus();
}
