// The shell, from a first visit to the app's first page. docs/architecture.md shows how its parts fit together.

import { clearBarFor, showBar } from "./bar.js";
import { openFrame } from "./frame.js";
import { guideInstalling, needsGuide } from "./installing.js";
import { becomeTheOneWindow } from "./one-window.js";
import { Python } from "./python.js";
import { downloadOnce, hasUpdate, update } from "./releases.js";
import { answerRequests } from "./requests.js";
import { offerRescue } from "./rescue.js";
import { showFailure, showProgress } from "./screens.js";

/** What to say of each step of a slow start, and how far through it is. @type {Record<StartStep, [string, number]>} */
const STEPS = {
	python: ["Getting ready, this once: step 1 of 4", 0.1],
	libraries: ["Getting ready, this once: step 2 of 4", 0.25],
	rehearsal: ["Getting ready, this once: step 3 of 4", 0.6],
	data: ["Getting ready, this once: step 4 of 4", 0.9],
};
const RESTARTED = "Not saved: Scorekeeper had to restart, perhaps for want of memory. Try again.";

/** This is aborted when another window takes the data. */
const havingTheData = new AbortController();
/** @type {Python} */
let python;
let isPersistent = false;
let updateWasPutOff = false;

/** Starts Python, in place of any that has failed. Returns whether the data is open; if not, the screen says why. */
async function startPython() {
	python = new Python((step) => showProgress(...STEPS[step]));
	try {
		const refusal = await python.call("start");
		if (refusal) offerRescue(python, refusal);
		return !refusal;
	} catch (error) {
		console.error(error);
		const cause = String(error).trim().split("\n").pop(); // Python's errors come with their whole traceback.
		if (!havingTheData.signal.aborted) showFailure(`Your games are as they were. The browser said: ${cause}`);
		return false;
	}
}

/** @type {import("./requests.js").Responder} */
async function askPython(request) {
	const asked = python;
	request.headers.push(["X-Storage", isPersistent ? "persistent" : "best-effort"]);
	try {
		return await asked.call("respond", request);
	} catch (error) {
		console.error(error);
		if (asked === python && !havingTheData.signal.aborted) {
			asked.stop(RESTARTED);
			startPython();
		}
		return { status: 503, headers: [], body: new Uint8Array(), notSaved: RESTARTED };
	}
}

/**
 * An update is offered only as a page opens, so that nothing comes under a thumb in the middle of a turn.
 * @param {Document} page
 */
function onPage(page) {
	if (!clearBarFor(page) || !hasUpdate() || updateWasPutOff) return;
	const buttons = {
		"Update now": () => python.call("finish").finally(update),
		Later() {
			updateWasPutOff = true;
		},
	};
	showBar("A new version of Scorekeeper is ready. Updating keeps all your games.", buttons, "good");
}

async function start() {
	const guiding = (await needsGuide()) ? guideInstalling() : null;
	await Promise.all([downloadOnce(), guiding]);
	await becomeTheOneWindow(() => {
		havingTheData.abort();
		python?.stop("Another window has the data.");
	});
	showProgress("Opening", 0.05);
	if (hasUpdate()) return update();
	// Asks the browser never to erase the data to make room. Some ask the user, so the answer is not waited for.
	navigator.storage?.persist?.().then((granted) => {
		isPersistent = granted;
	});
	if (!(await startPython())) return;
	answerRequests(askPython, havingTheData.signal);
	openFrame(onPage);
}

start().catch((error) => showFailure(error.message));
