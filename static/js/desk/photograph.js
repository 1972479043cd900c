// Sends a photograph of the final board as soon as it is taken, made small first, and asks for corners if need be.
import { one, write } from "../common/dom.js";
import { fetchThisPage, parsePage } from "../common/fetch-page.js";
import { askCorners } from "../photo/corners.js";
import { shrink } from "../photo/shrink.js";
import { forget, form } from "./keep-typing.js";

const TIMEOUT_MS = 60_000;
const NOT_SENT = "The photograph could not be sent. Check the Wi-Fi, and try again.";

const chooser = /** @type {HTMLInputElement} */ (one("input[name=photo]"));
const button = one("button[value=photo]");
const refusal = one("[data-photo-refusal]");
const label = button.textContent ?? "";

/**
 * Sends the whole form with a picture. Resolves to null if the board was read, and else to the refusal.
 * @param {Blob} picture
 * @param {string} corners
 */
async function send(picture, corners) {
	const body = new FormData(form);
	body.set("do", "photo");
	body.set("photo", picture, "board.jpg");
	if (corners) body.set("corners", corners);
	const reply = await fetchThisPage(TIMEOUT_MS, { method: "POST", body, redirect: "manual" }).catch(() => null);
	if (!reply) return { code: "", message: NOT_SENT };
	if (reply.type === "opaqueredirect") return null;
	const page = await parsePage(reply);
	const shown = one("[data-photo-refusal]", page) ?? one("main p", page);
	return { code: shown?.dataset.photoRefusal, message: shown?.textContent?.trim() || NOT_SENT };
}

/**
 * Reads a picture, and shows the board that it holds. Resolves to what went wrong, if anything did.
 * @param {File} file
 */
async function read(file) {
	const picture = await shrink(file);
	let refused = await send(picture, "");
	while (refused?.code === "no-board") {
		const corners = await askCorners(picture, refused.message);
		if (corners === null) break;
		refused = await send(picture, corners);
	}
	if (refused) return refused.message;
	forget();
	location.replace(form.action);
	return "";
}

one("[data-without-scripts]").hidden = true;
button.addEventListener("click", (event) => {
	event.preventDefault();
	chooser.click();
});
chooser.addEventListener("change", async () => {
	const file = chooser.files?.[0];
	if (!file) return;
	refusal.hidden = true;
	button.toggleAttribute("disabled", true);
	write(button, "Reading…");
	const fault = await read(file).catch((error) => error.message);
	chooser.value = "";
	if (!fault) return;
	write(refusal, fault);
	refusal.hidden = false;
	button.toggleAttribute("disabled", false);
	write(button, label);
});
