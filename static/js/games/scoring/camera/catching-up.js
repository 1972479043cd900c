// Catching up the turns that were missed. A photograph shows their tiles but not their order, so the table is asked for
// one turn at a time. Each play then goes through the draft, to be confirmed.
import { button, counted, make } from "../../../common/dom.js";
import { closeDialog, currentDialog } from "../dialogs/dialog.js";
import { exchange } from "../dialogs/questions.js";
import { isBegun } from "../draft/drafts.js";
import { record } from "../draft/recording.js";
import { noticeRow, toolButton } from "../draw/notice-parts.js";
import { waiting } from "../outbox.js";
import { project } from "../projection.js";
import { changed, equipment, recall, remember, state } from "../state.js";
import { recordedTiles } from "./boards.js";
import { fillDraft } from "./filling.js";
import { compare, tell, whileWaiting } from "./sending.js";
import { playLabel, showBesideBoard, smallBoard } from "./small-board.js";

const TITLE = "Missed turns";
const NO_PLAYS =
	"The photograph's other tiles make no play on the board as it is now recorded. Take another, or type the turn.";

/** @returns {MissedTiles | null} */
export const missedTiles = () => recall("missed");

/**
 * The next question is due once more turns than this are stored. Null while the table has not answered the last one.
 * @type {number | null}
 */
let askAfter = null;
// The game's revision when the open question was put.
let askedAt = "";

/**
 * Keeps the tiles of some missed turns, which the notice then offers to record.
 * @param {Laid[]} tiles
 * @param {string[]} doubtful
 */
export const keepMissed = (tiles, doubtful) => remember("missed", { tiles, doubtful, since: state.view.turns.length });

/**
 * Starts asking which turns laid these tiles.
 * @param {Laid[]} tiles
 * @param {string[]} doubtful
 */
export function catchUp(tiles, doubtful) {
	keepMissed(tiles, doubtful);
	askNextTurn();
}

export function stopCatchingUp() {
	remember("missed", null);
	askAfter = null;
}

/** Returns the tiles that no turn has laid yet. Those of a play that has since been challenged off are done with too. */
function tilesLeft() {
	const { tiles = [], since = 0 } = missedTiles() ?? {};
	const laid = state.view.turns.slice(since).flatMap((turn) => turn.laid ?? []);
	const done = new Set([...recordedTiles().keys(), ...laid.map(([square]) => square)]);
	return tiles.filter(([square]) => !done.has(square));
}

const isBusy = () => Boolean(state.correction || state.mending || waiting().length || isBegun(state.draft));

/** Asks for the next turn once the last is stored, or again if another device changes the game under the question. */
export function followMissedTurns() {
	if (!missedTiles()) return;
	const { view } = state;
	const asking = currentDialog() === TITLE;
	if (!asking && isBusy()) return;
	if (!tilesLeft().length || view.status !== "playing" || !view.board_known) {
		stopCatchingUp();
		if (asking) closeDialog();
	} else if (asking ? askedAt !== view.revision : !currentDialog() && view.turns.length > (askAfter ?? Infinity)) {
		askNextTurn();
	}
}

/** Makes the notice's row that leads back to the questions, or returns false if none is left. */
export function missedRow() {
	const left = !isBusy() && !state.fault && tilesLeft().length;
	if (!left) return false;
	const text = `${counted(left, "photographed tile")} not recorded.`;
	return noticeRow(".note.missed", [text], toolButton("Go on", askNextTurn), toolButton("Stop", stopCatchingUp));
}

async function askNextTurn() {
	askAfter = null;
	const differences = () => tilesLeft().map((seen) => ({ square: seen[0], seen }));
	const { answer, refusal } = (await whileWaiting(TITLE, compare(differences()))) ?? {};
	if (refusal) tell(TITLE, refusal.message, [["Try again", askNextTurn]]);
	else if (answer?.plays.length) showQuestion(answer, smallBoard(differences()));
	else if (answer) {
		if (tilesLeft().length) tell(TITLE, NO_PLAYS, []);
		stopCatchingUp();
	}
	changed();
}

/**
 * @param {Comparison} comparison
 * @param {HTMLElement} board
 */
function showQuestion({ plays, plays_left }, board) {
	const name = equipment.names[Number(project().seat)];
	/**
	 * @param {import("../../../common/dom.js").Child} label
	 * @param {() => unknown} act
	 */
	const answer = (label, act, classes = "") =>
		button(
			label,
			() => {
				closeDialog();
				askAfter = state.view.turns.length;
				act();
			},
			classes,
		);
	const choices = plays.map((play) => {
		const label = make("span", make("b", playLabel(play.at, play.tiles)), ` for ${play.points}`);
		return answer(label, () => choose(play), ".main");
	});
	const passed = answer("Passed", () => record({ type: "pass" }, "Passed"));
	const words = make(
		"div.stack",
		make(
			"p",
			`The photograph shows ${counted(plays_left, "play")} that ${plays_left > 1 ? "are" : "is"} not recorded.`,
		),
		make("h3", "What did ", make("bdi", name), " do next?"),
		make("div.ways.column", ...choices),
		make("div.ways", passed, answer("Exchanged", exchange)),
		make("p.quiet", "For a challenge, close this and record it as usual. Then touch Go on."),
	);
	askedAt = state.view.revision;
	showBesideBoard(TITLE, board, words);
}

/** @param {Choice} play */
function choose({ at, tiles }) {
	const doubtful = (missedTiles()?.doubtful ?? []).filter((square) => tiles.some((tile) => tile[0] === square));
	fillDraft(at, tiles, { doubtful, sure: true, differences: [], unexplained: [] });
}
