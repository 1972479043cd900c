// The queue of entries for the server, and the polling that keeps the screen in step with it. An entry stays in the
// browser's storage from before it is sent until it is known to be stored, so a reload or bad Wi-Fi loses nothing.

import { afterDrawing } from "../../common/dom.js";
import { request, troubleWith } from "./server.js";
import { changed, recall, remember, state, storageWorks } from "./state.js";

const POLL_MS = 2000;
// A running clock is read afresh this often, in case this device's own has slept or been set.
const CLOCK_READING_MS = 30_000;

/** The outbox's calls to the rest of the screen. main.js sets them. */
export const hooks = {
	/**
	 * Called when the server's game has changed, or is found to hold `own`, an entry from this device.
	 * @type {(before: View, own?: Entry) => void}
	 */
	gameChanged: () => {},
	/**
	 * Called with a refused entry. It returns true if it has dealt with the entry, which then leaves the outbox.
	 * @type {(entry: Entry, refusal: Refusal) => boolean}
	 */
	refused: () => false,
	/**
	 * Called when something could not be sent.
	 * @type {() => void}
	 */
	unreachable: () => {},
};

/**
 * Returns the waiting entries, oldest first. Storage is read each time, since another tab may have this game open.
 * @returns {Entry[]}
 */
export const waiting = () => recall("outbox") ?? [];
/** @param {Entry[]} entries */
const save = (entries) => remember("outbox", entries.length ? entries : null);
/**
 * Changes some fields of a waiting entry.
 * @param {string} id
 * @param {Partial<Entry>} changes
 */
export const update = (id, changes) => save(waiting().map((each) => (each.id === id ? { ...each, ...changes } : each)));
/** @param {string} id */
export const remove = (id) => save(waiting().filter((each) => each.id !== id));

// A club's network is plain http, which has no crypto.randomUUID.
const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");

/**
 * Queues an entry. Its `base_seq` is the seq that the game will have once the entries before it are stored.
 * @param {Omit<Entry, "id" | "base_seq">} entry
 */
export function add(entry) {
	const entries = waiting();
	const base_seq = entries.length ? entries[entries.length - 1].base_seq + 1 : state.view.seq;
	save([...entries, { ...entry, id: newId(), base_seq, tried: false, time: Date.now() }]);
	state.chosenSeat = null;
	afterDrawing(flush);
}

/**
 * Returns the unsent changes to the clock. They have their own queue, so that no refused turn holds them up.
 * @returns {ClockChange[]}
 */
export const waitingClockChanges = () => recall("clock-changes") ?? [];

/** @param {Omit<ClockChange, "time">} change */
export function addClockChange(change) {
	remember("clock-changes", [...waitingClockChanges(), { ...change, id: newId(), time: Date.now() }]);
	afterDrawing(flush);
}

/** Sends the waiting entries as new ones that follow the game as it now stands. A person has checked them first. */
export function sendAgain() {
	const fresh = { refusal: undefined, tried: false, amended: false, waited: true };
	save(waiting().map((each, index) => ({ ...each, ...fresh, id: newId(), base_seq: state.view.seq + index })));
	return flush();
}

let sending = false;
// How many entries and clock changes have been stored. A poll's answer is out of date if this rose meanwhile.
let storedCount = 0;

/**
 * Takes the server's view of the game, and removes the waiting entries that it shows to be stored.
 * @param {View} view
 * @param {Entry} [own]
 */
function accept(view, own) {
	const before = state.view;
	const arrived = waiting().filter((entry) => !entry.amended && view.requests.includes(entry.id));
	for (const entry of arrived) remove(entry.id);
	state.view = view;
	state.viewTime = Date.now();
	if (!waiting().length) state.chosenSeat = null;
	// A browser that was killed can still have an entry waiting that was stored before the page was drawn.
	const sent = own ?? arrived.pop();
	if (sent || view.revision !== before.revision) hooks.gameChanged(before, sent);
}

/**
 * Sends whatever waits. Clock changes go first, so that the server has the right times when an entry finishes the
 * game.
 */
export async function flush() {
	if (sending) return;
	sending = true;
	for (;;) {
		const [change] = waitingClockChanges();
		const [head] = waiting();
		if (change) await sendClockChange(change);
		else if (head && !head.refusal) await sendEntry(head);
		else break;
		if (state.trouble) {
			save(waiting().map((each) => ({ ...each, waited: true })));
			hooks.unreachable();
			break;
		}
		changed();
	}
	sending = false;
	changed();
}

/** @param {ClockChange} change */
async function sendClockChange({ id, time, ...change }) {
	const reply = await request("/clock", { ...change, request_id: id, age_ms: Date.now() - time, screen: true });
	state.trouble = troubleWith(reply);
	if (state.trouble) return;
	const rest = waitingClockChanges().filter((each) => each.id !== id);
	remember("clock-changes", rest.length ? rest : null);
	storedCount += 1;
	if (reply.status < 300) accept(reply.json);
	else state.fault = reply.json.error;
}

/**
 * Sends the first waiting entry. If it is refused, it goes back to the draft or waits for a person.
 * @param {Entry} head
 */
async function sendEntry(head) {
	update(head.id, { tried: true });
	const { id: request_id, base_seq, action, time } = head;
	const reply = await request("/entries", {
		request_id,
		base_seq,
		action,
		age_ms: time && Date.now() - time,
		screen: true,
	});
	state.trouble = troubleWith(reply);
	if (state.trouble) return;
	if (reply.status < 300) {
		storedCount += 1;
		// A challenge that the players ruled on meanwhile stays. Sent again, it is refused, and a person sees why.
		if (head.amended || !waiting()[0]?.amended) remove(head.id);
		return accept(reply.json, head);
	}
	if (reply.status === 409) await poll();
	const [first, second, ...rest] = waiting();
	// It was undone before its refusal came, so neither it nor its undo is wanted.
	if (first?.id === head.id && second?.action.type === "undo" && !head.amended) {
		save(rest.map((each) => ({ ...each, base_seq: each.base_seq - 2 })));
	} else if (hooks.refused(head, reply.json.error)) remove(head.id);
	else update(head.id, { refusal: reply.json.error });
}

/** Asks the server whether the game has changed, and notes whether the server can be reached. */
export async function poll() {
	const countWhenAsked = storedCount;
	const clockIsOld = state.view.clock?.paused === false && Math.abs(Date.now() - state.viewTime) > CLOCK_READING_MS;
	const reply = await request("/screen", null, clockIsOld ? {} : { "If-None-Match": `"${state.view.tag}"` });
	const trouble = reply.status === 404 || reply.status === 403 ? reply.json.error.message : troubleWith(reply);
	const news = reply.status === 200 && countWhenAsked === storedCount;
	if (news) accept(reply.json);
	const [head] = waiting();
	if (head && !head.refusal && !news) return;
	if (news || trouble !== state.trouble) {
		if (!waiting().length || head?.refusal) state.trouble = trouble;
		changed();
	}
}

/** Sends and polls from now on: at intervals, and at once when the network or the page comes back. */
export function startSyncing() {
	let polling = false;
	async function step() {
		if (waiting().length || waitingClockChanges().length) flush();
		if (polling || document.hidden) return;
		polling = true;
		await poll();
		polling = false;
	}
	setInterval(step, POLL_MS);
	addEventListener("online", step);
	addEventListener("pageshow", step);
	document.addEventListener("visibilitychange", step);
	addEventListener("storage", ({ key }) => key?.endsWith("/outbox") && changed());
	addEventListener("beforeunload", (event) => {
		if (waiting().length && !storageWorks()) event.preventDefault();
	});
}
