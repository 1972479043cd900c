// Entries wait here, in the browser's storage, from before they are sent until they are known to be stored.
import { afterDrawing } from "../../common/dom.js";
import { call, troubleWith } from "./server.js";
import { changed, recall, remember, state, storageWorks } from "./state.js";

const POLL = 2000;
// A running clock is read afresh this often, in case this device's own has slept or been set.
const CLOCK_READING = 30_000;

export const hooks = {
	/** The server's game has changed; `own` is the entry from here that changed it. @type {(before: View, own?: Entry) => void} */
	moved: () => {},
	/** Gives true if it takes a refused entry back for the scorekeeper to mend. @type {(entry: Entry, refusal: Refusal) => boolean} */
	refused: () => false,
	/** @type {() => void} */
	stuck: () => {},
};

// Another tab may have the same game open, so storage is read afresh each time.
/** @returns {Entry[]} */
export const waiting = () => recall("outbox") ?? [];
/** @param {Entry[]} entries */
const save = (entries) => remember("outbox", entries.length ? entries : null);
/** @param {string} id @param {Partial<Entry>} changes */
export const update = (id, changes) => save(waiting().map((each) => (each.id === id ? { ...each, ...changes } : each)));
/** @param {string} id */
export const remove = (id) => save(waiting().filter((each) => each.id !== id));

// A club's network is plain http, which has no crypto.randomUUID.
const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");

/** @param {Omit<Entry, "id" | "base_seq">} entry */
export function add(entry) {
	const entries = waiting();
	const base_seq = entries.length ? entries[entries.length - 1].base_seq + 1 : state.view.seq;
	save([...entries, { ...entry, id: newId(), base_seq, tried: false, time: Date.now() }]);
	state.chosenSeat = null;
	afterDrawing(flush);
}

/** Changes to the clock wait apart from the entries, since no refused turn may hold them up. @returns {ClockChange[]} */
export const waitingClockChanges = () => recall("clock-changes") ?? [];

/** @param {Omit<ClockChange, "time">} change */
export function addClockChange(change) {
	remember("clock-changes", [...waitingClockChanges(), { ...change, id: newId(), time: Date.now() }]);
	afterDrawing(flush);
}

/** After a person has looked at refused entries: send them as following the game as it now stands. */
export function sendAgain() {
	const fresh = { refusal: undefined, tried: false, amended: false, waited: true };
	save(waiting().map((each, index) => ({ ...each, ...fresh, id: newId(), base_seq: state.view.seq + index })));
	flush();
}

let sending = false;
// Counts stored entries, so that an answer to a poll that set out before one is not believed after it.
let stored = 0;

/** @param {View} view @param {Entry} [own] */
function accept(view, own) {
	const before = state.view;
	const arrived = waiting().filter((entry) => !entry.amended && view.requests.includes(entry.id));
	for (const entry of arrived) remove(entry.id);
	Object.assign(state, { view, viewTime: Date.now() });
	if (!waiting().length) state.chosenSeat = null;
	if (view.revision !== before.revision) hooks.moved(before, own ?? arrived.pop());
}

/** Sends whatever waits. The clock goes first, so that the server has its whole time when an entry finishes the game. */
export async function flush() {
	if (sending) return;
	sending = true;
	for (;;) {
		const [[change], [head]] = [waitingClockChanges(), waiting()];
		if (change) await sendClockChange(change);
		else if (head && !head.refusal) await sendEntry(head);
		else break;
		if (state.trouble) {
			save(waiting().map((each) => ({ ...each, waited: true })));
			hooks.stuck();
			break;
		}
		changed();
	}
	sending = false;
	changed();
}

/** @param {ClockChange} change */
async function sendClockChange({ id, time, ...change }) {
	const reply = await call("/clock", { ...change, request_id: id, age_ms: Date.now() - time, screen: true });
	state.trouble = troubleWith(reply);
	if (state.trouble) return;
	const rest = waitingClockChanges().filter((each) => each.id !== id);
	remember("clock-changes", rest.length ? rest : null);
	stored += 1;
	if (reply.status < 300) accept(reply.json);
	else state.fault = reply.json.error;
}

/** @param {Entry} head */
async function sendEntry(head) {
	update(head.id, { tried: true });
	const { id: request_id, base_seq, action, time } = head;
	const reply = await call("/entries", {
		request_id,
		base_seq,
		action,
		age_ms: time && Date.now() - time,
		screen: true,
	});
	state.trouble = troubleWith(reply);
	if (state.trouble) return;
	if (reply.status < 300) {
		stored += 1;
		// If the table ruled on it meanwhile, it goes round again and a person sees that the two differ.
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

/** Asks whether the game has changed. */
export async function poll() {
	const asked = stored;
	const clockIsOld = state.view.clock?.paused === false && Math.abs(Date.now() - state.viewTime) > CLOCK_READING;
	const reply = await call("/screen", null, clockIsOld ? {} : { "If-None-Match": `"${state.view.tag}"` });
	const trouble = reply.status === 404 || reply.status === 403 ? reply.json.error.message : troubleWith(reply);
	const news = reply.status === 200 && asked === stored;
	if (news) accept(reply.json);
	const [head] = waiting();
	if (head && !head.refusal && !news) return;
	if (news || trouble !== state.trouble) {
		if (!waiting().length || head?.refusal) state.trouble = trouble;
		changed();
	}
}

export function keepInStep() {
	let polling = false;
	async function step() {
		if (waiting().length || waitingClockChanges().length) flush();
		if (polling || document.hidden) return;
		polling = true;
		await poll();
		polling = false;
	}
	setInterval(step, POLL);
	addEventListener("online", step);
	addEventListener("pageshow", step);
	document.addEventListener("visibilitychange", step);
	addEventListener("storage", ({ key }) => key?.endsWith("/outbox") && changed());
	addEventListener("beforeunload", (event) => {
		if (waiting().length && !storageWorks()) event.preventDefault();
	});
}
