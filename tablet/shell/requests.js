// Answering the app's requests, which the service worker passes on, with Python's replies.

import { keepBarForOnePage, showBar } from "./bar.js";
import { currentAddress, goTo, hasPage, noteAddress } from "./frame.js";
import { saveFile } from "./saving.js";
import { element, showFailure } from "./screens.js";

// A file is held in memory several times over on its way to Python.
const MAX_BODY = 60_000_000;
const TOO_LARGE = "That file is larger than 60 MB, which is the limit on a tablet. Nothing was saved.";
// Safari gives up on a service worker's answer after about a minute.
const LATE_MS = 40_000;

/** A page that is given this stays as it is, with whatever was typed on it. @type {AppReply} */
const STAY = { status: 204, headers: [], body: new Uint8Array() };

/** @typedef {(request: AppRequest) => Promise<AppReply>} Responder */

/** A page that came too late for its request, while the frame asks for it again. @type {AppReply | null} */
let latePage = null;
let pagesAwaited = 0;

/**
 * @param {Responder} askPython
 * @param {AbortSignal} signal  Ends the answering. Every window's shell is sent every request.
 */
export function answerRequests(askPython, signal) {
	/** @param {MessageEvent<ReleaseMessage>} message */
	async function onMessage({ data: { request }, ports: [port] }) {
		if (request) port.postMessage(await (request.isPage ? answerInTime : answer)(request, askPython));
	}
	navigator.serviceWorker.addEventListener("message", onMessage, { signal });
	navigator.serviceWorker.startMessages();
}

/**
 * Answers a request for a page. If that takes too long the frame is told to stay, and is sent there when it is ready.
 * @param {AppRequest} request
 * @param {Responder} askPython
 * @returns {Promise<AppReply>}
 */
async function answerInTime(request, askPython) {
	if (latePage) {
		const page = latePage;
		latePage = null;
		return page;
	}
	countAwaited(1);
	const answering = answer(request, askPython).finally(() => countAwaited(-1));
	const reply = await Promise.race([answering, new Promise((resolve) => setTimeout(resolve, LATE_MS))]);
	if (reply) return reply;
	answering.then((page) => {
		if (page === STAY) return;
		latePage = page;
		goTo(request.url.replace(/#.*/, ""));
	});
	return STAY;
}

/** @param {number} change */
function countAwaited(change) {
	pagesAwaited += change;
	element("busy").hidden = pagesAwaited === 0;
}

/**
 * @param {AppRequest} request
 * @param {Responder} askPython
 * @returns {Promise<AppReply>}
 */
async function answer(request, askPython) {
	if (request.body.size > MAX_BODY) return refuse(request, TOO_LARGE);
	const reply = await askPython(request);
	if (reply.fileName && request.isPage) {
		const type = new Headers(reply.headers).get("Content-Type") ?? "";
		saveFile(new File([reply.body], reply.fileName, { type }));
		// Making a backup changes what the page says of backups, so it is drawn again.
		return request.method === "GET" && hasPage() ? STAY : backToLastPage();
	}
	// With the storage full, pages can still be read and a backup saved.
	if (reply.notSaved && (request.method !== "GET" || reply.status >= 500)) return refuse(request, reply.notSaved);
	if (request.isPage && request.method === "GET" && reply.status === 200) noteAddress(request.url);
	return reply;
}

/**
 * Returns a reply that leads to the last page, or to the home page if there has been none. The bar stays.
 * @returns {AppReply}
 */
function backToLastPage() {
	keepBarForOnePage();
	return { ...STAY, status: 303, headers: [["Location", currentAddress()]] };
}

/**
 * Says why a request was not carried out: to a script as the API would, and to a person in the bar.
 * @param {AppRequest} request
 * @param {string} message
 * @returns {AppReply}
 */
function refuse(request, message) {
	if (request.isPage) {
		if (!hasPage() && request.url === currentAddress()) {
			showFailure(message);
			return STAY;
		}
		showBar(message, { Close() {} }, "bad");
		return hasPage() ? STAY : backToLastPage();
	}
	const body = new TextEncoder().encode(JSON.stringify({ error: { code: "storage", message } }));
	return { status: 503, headers: [["Content-Type", "application/json"]], body };
}
