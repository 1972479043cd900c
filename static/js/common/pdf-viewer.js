// Shows a PDF over the page that asked for it, under Back and Print buttons. Left to itself, an app on a home screen
// would fill its window with the PDF, and offer no way out but to close the app.
import { all, button, make, one } from "./dom.js";
import { parsePage } from "./fetch-page.js";

const NO_ANSWER = "Scorekeeper cannot be reached. Go back, and try again.";
const PRINT_ADVICE = "If this does not show or print every page, print it from the computer that runs Scorekeeper.";

/**
 * Returns what a refusal says. It is JSON under /api/, and a page elsewhere.
 * @param {Response} reply
 */
async function messageOf(reply) {
	if (reply.headers.get("Content-Type")?.includes("json")) return (await reply.json()).error.message;
	return (await parsePage(reply)).querySelector(".lead")?.textContent ?? NO_ANSWER;
}

/**
 * Returns the PDF as a file, or why there is none.
 * @param {URL} address
 * @param {AbortSignal} signal
 * @returns {Promise<File | string>}
 */
async function fetchPdf(address, signal) {
	try {
		const reply = await fetch(address, { signal });
		if (!reply.ok) return await messageOf(reply);
		const name = reply.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
		return new File([await reply.blob()], name ?? "scorekeeper.pdf", { type: "application/pdf" });
	} catch {
		return NO_ANSWER;
	}
}

/**
 * Lays the viewer over the page, with only its Back button so far. `closed` is aborted when that is pressed.
 * @param {HTMLElement} opener  has the focus again afterwards
 */
function openViewer(opener) {
	const closing = new AbortController();
	const back = button("Back", () => closing.abort());
	const status = make("p.grow.quiet", "Making the PDF…");
	const viewer = make("div.pdf-viewer", make("div.buttons", back, status));
	status.setAttribute("role", "status");
	viewer.setAttribute("role", "dialog");
	viewer.setAttribute("aria-label", "PDF");
	viewer.tabIndex = -1;
	viewer.addEventListener("keydown", (event) => {
		event.stopPropagation(); // The page's own shortcuts must not act behind the viewer.
		if (event.key === "Escape") closing.abort();
	});

	const covered = all("body > :not([inert])");
	for (const element of covered) element.setAttribute("inert", "");
	closing.signal.addEventListener("abort", () => {
		viewer.remove();
		for (const element of covered) element.removeAttribute("inert");
		opener.focus();
	});
	document.body.append(viewer);
	back.focus();
	return { viewer, status, closed: closing.signal };
}

/**
 * Shows the PDF at this address. The frame asks for it a second time: the content security policy allows no blob there.
 * @param {URL} address
 * @param {HTMLElement} opener
 */
async function showPdf(address, opener) {
	const { viewer, status, closed } = openViewer(opener);
	const file = await fetchPdf(address, closed);
	if (typeof file === "string") {
		status.className = "grow error";
		status.textContent = file;
		return;
	}
	const frame = Object.assign(document.createElement("iframe"), { src: address.href, title: file.name });
	// Only an https page can share. Closing the share sheet counts as an error.
	const canShare = navigator.canShare?.({ files: [file] });
	const print = canShare
		? button("Print or share", () => navigator.share({ files: [file] }).catch(() => {}), ".main")
		: button("Print", () => frame.contentWindow?.print(), ".main");
	status.textContent = canShare ? file.name : PRINT_ADVICE;
	one(".buttons", viewer).append(print);
	viewer.append(frame);
}

/**
 * Shows the viewer in place of what a click or a form would do, if that leads to a PDF.
 * @param {Event} event
 * @param {URL} address
 * @param {HTMLElement} opener
 */
function takeOver(event, address, opener) {
	if (event.defaultPrevented || address.origin !== location.origin || !address.pathname.endsWith(".pdf")) return;
	event.preventDefault();
	showPdf(address, opener);
}

/** @param {MouseEvent} event */
function onClick(event) {
	const link = event.target instanceof Element && event.target.closest("a[href]");
	if (link instanceof HTMLAnchorElement) takeOver(event, new URL(link.href), link);
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
	const form = /** @type {HTMLFormElement} */ (event.target);
	const address = new URL(form.getAttribute("action") ?? "", location.href);
	address.search = String(new URLSearchParams(/** @type {any} */ (new FormData(form))));
	takeOver(event, address, event.submitter ?? form);
}

// Android has no viewer for a frame. It saves a PDF and opens another app, and has a Back button of its own.
if ("standalone" in navigator || navigator.pdfViewerEnabled) {
	const href = new URL("../../css/common/pdf-viewer.css", import.meta.url).href;
	document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
	addEventListener("click", onClick);
	addEventListener("submit", onSubmit);
}
