// The camera's requests, and the dialog that is up while one is answered.
import { button, make, one } from "../../../common/dom.js";
import { fetchWithin } from "../../../common/fetch-page.js";
import { closeDialog, showDialog } from "../dialogs/dialog.js";
import { tileText } from "../draft/placing.js";
import { flush, poll, waiting } from "../outbox.js";
import { api, state } from "../state.js";
import { recordedTiles, squareRows } from "./boards.js";

// A photograph crosses the club's Wi-Fi, and may wait behind other tables' photographs.
const TIMEOUT_MS = 45_000;
const OUTBOX_WAIT_MS = 4000;
const TRIES = 3;
const NO_ANSWER = "The server cannot be reached. Try again, or close this and type the turn.";
const UNSENT = "Some turns have not been sent yet. The board can be read once they are through.";
const CHANGING = "Another device keeps changing the game. Try again in a moment.";

const token = /** @type {HTMLInputElement} */ (one("[name=csrf_token]")).value;

/**
 * Posts to one of the game's routes, and resolves to an answer about the very turns that this screen shows.
 * @param {string} path
 * @param {FormData | (() => object)} body
 * @returns {Promise<{answer?: any, refusal?: Refusal}>}
 */
export async function askServer(path, body) {
	for (let tries = 0; tries < TRIES; tries += 1) {
		if (!(await outboxEmpties())) return { refusal: { code: "", message: UNSENT } };
		const { revision } = state.view;
		const json = await post(path, body instanceof FormData ? body : JSON.stringify(body()));
		if (!json || json.error) return { refusal: json?.error ?? { code: "", message: NO_ANSWER } };
		// The game may have changed while a photograph was being read.
		if (body instanceof FormData || json.seq !== state.view.seq) await poll();
		if (json.seq === state.view.seq && revision === state.view.revision) return { answer: json };
	}
	return { refusal: { code: "", message: CHANGING } };
}

/** Gives a turn that has only just been recorded time to be stored. Resolves to whether nothing is left to send. */
async function outboxEmpties() {
	const until = Date.now() + OUTBOX_WAIT_MS;
	if (waiting().length) flush();
	while (waiting().length && !waiting()[0].refusal && Date.now() < until) {
		await new Promise((resolve) => setTimeout(resolve, 50));
	}
	return !waiting().length;
}

/**
 * Resolves to the reply's JSON, or to null if there is no usable reply.
 * @param {string} path
 * @param {FormData | string} body
 */
function post(path, body) {
	const headers = new Headers({ "X-CSRFToken": token });
	if (typeof body === "string") headers.set("Content-Type", "application/json");
	return fetchWithin(api + path, TIMEOUT_MS, { method: "POST", body, headers })
		.then((reply) => reply.json())
		.catch(() => null);
}

/**
 * Asks what would explain a board that is the recorded one but for some squares.
 * @param {Pick<Difference, "square" | "seen">[]} differences
 * @returns {Promise<{answer?: Comparison, refusal?: Refusal}>}
 */
export function compare(differences) {
	return askServer("/compare", () => {
		/** @type {Map<string, Laid | null>} */
		const tiles = recordedTiles();
		for (const { square, seen } of differences) tiles.set(square, seen);
		/** @param {string} square */
		const text = (square) => {
			const tile = tiles.get(square);
			return tile ? tileText(tile[1], tile[2]) : ".";
		};
		return { board: squareRows().map((row) => row.map(text).join("")) };
	});
}

/**
 * Covers the screen until some work is done. Resolves to its result, or to null if the dialog was closed meanwhile.
 * @template T
 * @param {string} title
 * @param {Promise<T>} work
 * @returns {Promise<T | null>}
 */
export async function whileWaiting(title, work) {
	let wanted = true;
	const onClose = () => {
		wanted = false;
	};
	showDialog(title, [make("div.working")], { name: "camera", onClose });
	const result = await work;
	if (!wanted) return null;
	closeDialog();
	return result;
}

/**
 * Shows a message, with a button for each [label, what it does]. The first is the main one.
 * @param {string} title
 * @param {string} message
 * @param {[string, () => unknown][]} ways
 */
export function tell(title, message, ways) {
	const buttons = ways.map(([label, act], index) =>
		button(
			label,
			() => {
				closeDialog();
				act();
			},
			index ? "" : ".main",
		),
	);
	showDialog(title, [make("p", message), make("div.ways", ...buttons)], { name: "camera" });
}
