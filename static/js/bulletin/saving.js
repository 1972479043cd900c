// The buttons that copy a bulletin's text and save its pictures.
import { button, make, one } from "../common/dom.js";
import { pictureParts, wholePicture } from "./picture.js";

const PREVIEW_WIDTH = 1000;
const PART_PREVIEW_WIDTH = 320;

const panel = one("[data-pictures]");
const bulletin = JSON.parse(panel.dataset.bulletin ?? "");
let lastAddress = "";

/** A club's network is plain http, where a page has no `navigator.clipboard`. */
function copyText() {
	const box = /** @type {HTMLTextAreaElement} */ (one("#bulletin-text"));
	box.select();
	box.setSelectionRange(0, box.value.length); // An iPhone selects nothing without this.
	one("[data-copied]").textContent = document.execCommand("copy") ? "Copied." : "The text is selected. Now copy it.";
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} name
 */
function save(canvas, name) {
	canvas.toBlob((png) => {
		canvas.width = 0;
		if (!png) return alert("This device has too little memory for that picture. Try a smaller one.");
		URL.revokeObjectURL(lastAddress);
		lastAddress = URL.createObjectURL(png);
		// The tablet edition shows this page in a frame, which cannot hand over a file itself.
		Object.assign((top ?? window).document.createElement("a"), { href: lastAddress, download: name }).click();
	});
}

/**
 * Returns a small copy of a picture, with a button that saves it. A phone has little memory for canvases, so the
 * picture itself is let go, and drawn again when it is wanted.
 * @param {() => HTMLCanvasElement} drawPicture
 * @param {string} what  Such as "part 2".
 * @param {string} name
 * @param {number} width
 */
function offer(drawPicture, what, name, width) {
	const picture = drawPicture();
	const height = Math.round((width * picture.height) / picture.width);
	const preview = Object.assign(document.createElement("canvas"), { width, height });
	preview.getContext("2d")?.drawImage(picture, 0, 0, width, height);
	picture.width = 0;
	preview.setAttribute("role", "img");
	preview.setAttribute("aria-label", `A preview of ${what}`);
	const saveButton = button(`Save ${what}`, () => save(drawPicture(), `${name}.png`));
	return make("div.picture", saveButton, preview);
}

one("[data-copy]").hidden = false;
one("[data-copy]").addEventListener("click", copyText);

const stem = panel.dataset.name ?? "";
panel.append(offer(() => wholePicture(bulletin), "the picture", stem, PREVIEW_WIDTH));
const parts = pictureParts(bulletin);
if (parts.length > 1) {
	const offers = parts.map((part, at) => offer(part, `part ${at + 1}`, `${stem}-${at + 1}`, PART_PREVIEW_WIDTH));
	panel.append(make("p", `Or in ${parts.length} parts, which a phone shows with no need to zoom:`));
	panel.append(make("div.picture-parts", ...offers));
}
