// The board and the next seat, as they will be once the waiting entries are stored.
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { HORN, pass, play, storage, UNDO, view } from "./fake-page.js";

const { add } = await import("../../static/js/games/scoring/outbox.js");
const { boardBefore, playToChallenge, project } = await import("../../static/js/games/scoring/projection.js");
const { equipment, state } = await import("../../static/js/games/scoring/state.js");

const ANN = 0;
const BEN = 1;
const CY = 2;
const FARM = play(BEN, "H6 F, H7 A, H9 M");
const REDO = { action: { type: "redo" }, seat: null, label: "Redo" };
const challenge = (by, stands) => ({ action: { type: "challenge", by }, seat: by, label: "Challenge", stands });
const filledSquares = () => [...boardBefore().keys()];

// Each test starts with Ann's HORN stored, and Ben to play.
beforeEach(() => {
	storage.clear();
	equipment.challenge_costs_turn = true;
	state.view = view({ seq: 1, turns: [HORN], upcoming: [BEN, CY, ANN], plain_undos: 1 });
	state.chosenSeat = null;
	state.correction = null;
});

test("with nothing waiting, the game is as the server sent it", () => {
	assert.deepEqual(project(), { turns: [HORN], handovers: [], seat: BEN });
});

test("a waiting play is on the board, and passes on the turn and the clock", () => {
	assert.equal(filledSquares().length, 4);
	add(FARM);
	assert.equal(boardBefore().get("H6").turn.waiting, true);
	assert.equal(project().seat, CY);
	assert.equal(project().handovers[0].seat, CY);
});

test("turns keep going round, however many wait", () => {
	for (let turn = 1; turn <= 20; turn += 1) {
		assert.equal(project().seat, turn % 3);
		add(pass(turn % 3));
	}
});

test("a play that is challenged off leaves the board", () => {
	add(FARM);
	add(challenge(CY, false));
	assert.deepEqual(filledSquares(), ["F8", "G8", "H8", "I8"]);
	assert.equal(project().seat, CY);
});

test("a failed challenge costs the challenger's next turn, whenever that comes", () => {
	add(challenge(CY, true));
	assert.equal(project().seat, BEN);
	add(pass(BEN));
	assert.equal(project().seat, ANN);
});

test("a failed challenge costs no turn where the rules say so", () => {
	equipment.challenge_costs_turn = false;
	add(challenge(BEN, true));
	assert.equal(project().seat, BEN);
});

test("a seat that resigns is passed over", () => {
	add({ action: { type: "resign", seat: BEN }, seat: BEN });
	assert.equal(project().seat, CY);
});

test("an extra turn comes before the others", () => {
	add({ action: { type: "star", seat: ANN, extra_turn: true }, seat: ANN });
	assert.equal(project().seat, ANN);
});

test("nobody is next after the finish", () => {
	add({ action: { type: "finish" }, seat: null });
	assert.equal(project().seat, null);
});

test("undo takes off a stored play, and redo puts it back", () => {
	add(UNDO);
	assert.deepEqual(filledSquares(), []);
	assert.equal(project().seat, ANN);
	add(REDO);
	assert.equal(filledSquares().length, 4);
	assert.equal(project().seat, BEN);
});

test("undoing a stored challenge gives the lost turn back", () => {
	state.view = view({ turns: [HORN, challenge(BEN, true)], upcoming: [CY, ANN, BEN], plain_undos: 2 });
	add(UNDO);
	assert.equal(project().seat, BEN);
});

test("the undo of a correction is left to the server", () => {
	state.view.plain_undos = 0;
	add(UNDO);
	assert.deepEqual(project().turns, [HORN]);
});

test("the scorekeeper's choice of seat comes before the proposal", () => {
	state.chosenSeat = ANN;
	assert.equal(project().seat, ANN);
});

test("during a correction, the board is as it was before that turn", () => {
	state.correction = { from: 1, turns: [HORN, FARM] };
	assert.deepEqual(filledSquares(), ["F8", "G8", "H8", "I8"]);
});

test("only the latest turn can be challenged, if it is a play, and only once", () => {
	assert.equal(playToChallenge([HORN, { action: { type: "adjust" } }]), HORN);
	assert.equal(playToChallenge([HORN, pass(BEN)]), null);
	assert.equal(playToChallenge([HORN, challenge(BEN, true)]), null);
});
