// The buttons that copy, save and share a bulletin's text, its pictures and its web page.
import { button, make, one } from "../common/dom.js";
import { canShareFile, saveFile, share, shareFile } from "./handing-over.js";
import { pictureParts, wholePicture } from "./picture.js";

const PREVIEW_WIDTH = 1000;
const PART_PREVIEW_WIDTH = 320;

const panel = one("[data-pictures]");
const bulletin = JSON.parse(panel.dataset.bulletin ?? "");
const stem = panel.dataset.name ?? "";
const textBox = /** @type {HTMLTextAreaElement} */ (one("#bulletin-text"));

/** A club's network is plain http, where a page has no `navigator.clipboard`. */
function copyText() {
	textBox.select();
	textBox.setSelectionRange(0, textBox.value.length); // An iPhone selects nothing without this.
	one("[data-copied]").textContent = document.execCommand("copy") ? "Copied." : "The text is selected. Now copy it.";
}

/**
 * Makes a canvas into a file, and lets the canvas go.
 * @param {HTMLCanvasElement} canvas
 * @param {string} name
 * @param {(file: File) => void} handOver
 */
function asFile(canvas, name, handOver) {
	canvas.toBlob((png) => {
		canvas.width = 0;
		if (png) handOver(new File([png], `${name}.png`, { type: "image/png" }));
		else alert("This device has too little memory for that picture. Try a smaller one.");
	});
}

/** Offers the web page to the share sheet. It is fetched first, since a sheet opens only just after a tap. */
async function offerPage() {
	const link = /** @type {HTMLAnchorElement} */ (one("[data-save-page]"));
	const reply = await fetch(link.href).catch(() => null);
	if (!reply?.ok) return;
	const file = new File([await reply.blob()], `${stem}.html`, { type: "text/html" });
	link.after(button("Share the web page", () => shareFile(file)));
}

/**
 * Returns a small copy of a picture, with buttons that save and share it. A phone has little memory for canvases, so the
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
	const save = button(`Save ${what}`, () => asFile(drawPicture(), name, saveFile));
	const send = button(`Share ${what}`, () => asFile(drawPicture(), name, shareFile), ".main");
	return make("div.picture", make("p.buttons", canShareFile(`${name}.png`, "image/png") && send, save), preview);
}

one("[data-copy]").hidden = false;
one("[data-copy]").addEventListener("click", copyText);
if ("share" in navigator) {
	one("[data-copy]").before(button("Share the text", () => share({ text: textBox.value }, copyText)));
}
if (canShareFile(`${stem}.html`, "text/html")) offerPage();

panel.append(offer(() => wholePicture(bulletin), "the picture", stem, PREVIEW_WIDTH));
const parts = pictureParts(bulletin);
if (parts.length > 1) {
	const offers = parts.map((part, at) => offer(part, `part ${at + 1}`, `${stem}-${at + 1}`, PART_PREVIEW_WIDTH));
	panel.append(make("p", `Or in ${parts.length} parts, which a phone shows with no need to zoom:`));
	panel.append(make("div.picture-parts", ...offers));
}
