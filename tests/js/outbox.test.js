// The queue of entries: none is lost, doubled or sent out of order, whatever the server answers.
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { HORN, pass, storage, UNDO, view } from "./fake-page.js";

const outbox = await import("../../static/js/games/scoring/outbox.js");
const { state } = await import("../../static/js/games/scoring/state.js");

const reply = (status, json) => new Response(JSON.stringify(json), { status });
const stored = (seq, fields) => reply(200, view({ seq, ...fields }));
const refused = (status, code) => reply(status, { error: { code, message: code } });
const NO_ANSWER = null;

/** Gives the coming requests these replies, in order. Returns the list in which the requests are noted. */
function serve(...replies) {
	const requests = [];
	globalThis.fetch = async (address, { body }) => {
		requests.push({ route: address.split("/").pop(), ...JSON.parse(body) });
		return replies.shift() ?? Promise.reject(new TypeError("No network"));
	};
	return requests;
}

const waitingLabels = () => outbox.waiting().map(({ label }) => label);

beforeEach(() => {
	storage.clear();
	state.view = view();
	state.trouble = "";
	outbox.hooks.refused = () => false;
	outbox.hooks.gameChanged = () => {};
});

test("an entry is in the browser's storage before it is sent", () => {
	outbox.add(HORN);
	assert.equal(JSON.parse(storage.get("/api/games/1/outbox"))[0].label, HORN.label);
});

test("entries are sent in order, each following the one before", async () => {
	const requests = serve(stored(1), stored(2));
	outbox.add(HORN);
	outbox.add(pass(1));
	await outbox.flush();
	const sent = requests.map(({ action, base_seq }) => `${action.type} after ${base_seq}`);
	assert.deepEqual(sent, ["play after 0", "pass after 1"]);
	assert.equal(state.view.seq, 2);
	assert.equal(storage.size, 0);
});

test("flushing twice at once sends an entry once", async () => {
	const requests = serve(stored(1));
	outbox.add(HORN);
	await Promise.all([outbox.flush(), outbox.flush()]);
	assert.equal(requests.length, 1);
});

test("with no answer, an entry waits and goes again under the same id", async () => {
	const requests = serve(NO_ANSWER, stored(1));
	outbox.add(HORN);
	await outbox.flush();
	assert.equal(state.trouble, "The server cannot be reached.");
	await outbox.flush();
	assert.equal(requests[1].request_id, requests[0].request_id);
	assert.equal(state.trouble, "");
	assert.deepEqual(outbox.waiting(), []);
});

test("a server's fault, a lapsed link or a Wi-Fi login page does not refuse an entry", async () => {
	outbox.add(HORN);
	for (const answer of [refused(503, "storage"), refused(401, "revoked"), new Response("<h1>Log in</h1>")]) {
		serve(answer);
		await outbox.flush();
		assert.notEqual(state.trouble, "");
		assert.equal(outbox.waiting()[0].refusal, undefined);
	}
});

test("a poll shows that an entry whose reply was lost is stored, and that it was this device's", async () => {
	let own;
	outbox.hooks.gameChanged = (_before, entry) => {
		own = entry;
	};
	outbox.add(HORN);
	serve(stored(1, { requests: [outbox.waiting()[0].id] }));
	await outbox.poll();
	assert.deepEqual(outbox.waiting(), []);
	assert.equal(own.label, HORN.label);
});

test("a slow poll does not put back the game as it was before an entry", async () => {
	let answerPoll;
	const slowReply = new Promise((resolve) => {
		answerPoll = resolve;
	});
	serve(slowReply, stored(1));
	const polling = outbox.poll();
	outbox.add(HORN);
	await outbox.flush();
	answerPoll(stored(0));
	await polling;
	assert.equal(state.view.seq, 1);
});

test("a refused entry holds up those behind it", async () => {
	const requests = serve(refused(422, "invalid-word"));
	outbox.add(HORN);
	outbox.add(pass(1));
	await outbox.flush();
	await outbox.flush();
	assert.equal(requests.length, 1);
	assert.equal(outbox.waiting()[0].refusal.code, "invalid-word");
	assert.deepEqual(waitingLabels(), [HORN.label, "Passed"]);
});

test("a refused entry leaves the outbox if the screen takes it back", async () => {
	outbox.hooks.refused = () => true;
	serve(refused(422, "invalid-word"));
	outbox.add(HORN);
	await outbox.flush();
	assert.deepEqual(outbox.waiting(), []);
});

test("an entry that was undone before its refusal goes, with its undo", async () => {
	const requests = serve(refused(422, "invalid-word"), stored(1));
	for (const entry of [HORN, UNDO, pass(0)]) outbox.add(entry);
	await outbox.flush();
	assert.equal(requests[1].action.type, "pass");
	assert.equal(requests[1].base_seq, 0);
	assert.deepEqual(outbox.waiting(), []);
});

test("after a conflict, an entry is sent again as a new one that follows the newer game", async () => {
	const requests = serve(refused(409, "stale"), stored(5), stored(6));
	outbox.add(HORN);
	await outbox.flush();
	assert.equal(state.view.seq, 5);
	await outbox.sendAgain();
	const [first, , again] = requests;
	assert.equal(again.base_seq, 5);
	assert.notEqual(again.request_id, first.request_id);
});

test("changes to the clock go first, and no refused entry holds them up", async () => {
	const requests = serve(stored(0), refused(422, "invalid-word"), stored(0));
	outbox.add(HORN);
	outbox.addClockChange({ kind: "start" });
	await outbox.flush();
	outbox.addClockChange({ kind: "pause" });
	await outbox.flush();
	assert.deepEqual(
		requests.map(({ route }) => route),
		["clock", "entries", "clock"],
	);
	assert.deepEqual(outbox.waitingClockChanges(), []);
});
