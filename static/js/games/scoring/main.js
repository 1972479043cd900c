// The touch screen: it joins touches and keys to the draft and the outbox, and redraws after each.
import { afterDrawing, one } from "../../common/dom.js";
import "../../common/keep-awake.js";
import { recordForfeit, resumeAfterQuestion, toggleClock } from "./clock.js";
import * as correcting from "./correcting.js";
import * as drafts from "./drafts.js";
import { drawBoard } from "./draw/board.js";
import { drawControls, uncounted } from "./draw/controls.js";
import { drawGame } from "./draw/game.js";
import { drawNotice } from "./draw/notice.js";
import { followGame, takeBack } from "./following.js";
import { endTile, pressKey } from "./keyboard.js";
import { clearFormOf, showMore, submit } from "./more.js";
import * as outbox from "./outbox.js";
import { lookAhead } from "./previews.js";
import { project } from "./projection.js";
import * as questions from "./questions.js";
import * as recording from "./recording.js";
import { resumeCorrection } from "./resuming.js";
import { closeSheet, openSheet } from "./sheet.js";
import { changed, onChange, recall, remember, state } from "./state.js";
import { showUnsent } from "./unsent.js";

// For this long after the button has come to mean Finish, pressing it again is taken for a bounce.
const SETTLING = 700;
const TOUCHABLE =
	"[data-square], [data-key], [data-digit], [data-nudge], [data-action], [data-show], [data-do], [data-commit]";

/** @type {Record<string, () => unknown>} */
const CONTROLS = {
	announce: questions.announce,
	back: drafts.back,
	challenge: questions.challenge,
	clear: recording.startAfresh,
	clock: toggleClock,
	exchange: questions.exchange,
	finish() {
		closeSheet();
		recording.turnTo(drafts.newRacks, null);
	},
	flip: drafts.flip,
	forfeit: recordForfeit,
	more: () => showMore(),
	pass: () => recording.record({ type: "pass" }, "Passed"),
	points() {
		closeSheet();
		const wanted = state.draft.mode !== "points";
		if (!state.correction) remember("points", wanted);
		Object.assign(state, { draft: wanted ? drafts.newPoints() : drafts.newPlay(), panel: null, typingRack: false });
	},
	rack() {
		closeSheet();
		Object.assign(state, { typingRack: !state.typingRack, panel: null });
	},
	redo: recording.redo,
	undo: recording.undo,
	unseen: questions.showUnseen,
	unsent: showUnsent,
};

/** @param {HTMLElement} control */
function press(control) {
	const { square, key, digit, nudge, action, show, do: name } = control.dataset;
	if (square) drafts.touch(square);
	else if (key) drafts.type(key);
	else if (digit !== undefined) drafts.typeDigit(digit);
	else if (nudge) drafts.nudge(nudge);
	else if (action) correcting.correct(Number(action));
	else if (show) state.panel = /** @type {Panel} */ (show);
	else if (name) CONTROLS[name]();
	else pressMainButton();
}

function pressMainButton() {
	// The button says "End the game early" then, and pressing it is the confirmation.
	const endsEarly = state.draft.mode === "racks" && state.view.status === "playing";
	if (state.correction) correcting.save();
	else if (!uncounted()) recording.commit(endsEarly ? { confirmed: true } : {});
}

document.addEventListener("click", (event) => {
	const target = /** @type {HTMLElement} */ (event.target);
	const control = target.closest(TOUCHABLE);
	if (!(control instanceof HTMLElement)) return;
	event.preventDefault();
	if (control.matches("[data-square]") && one(".game").dataset.mode === "done") return;
	if (!control.matches("[data-show]")) Object.assign(state, { fault: null, freshVerdict: false, otherMeaning: null });
	endTile();
	press(control);
	changed();
});

// A touch or a click leaves the focus where it was, so that Enter still commits.
one(".game").addEventListener("mousedown", (event) => {
	if (/** @type {HTMLElement} */ (event.target).closest("button, .line")) event.preventDefault();
});

document.addEventListener("keydown", (event) => {
	const { fault, otherMeaning } = state;
	Object.assign(state, { fault: null, otherMeaning: null });
	if (!pressKey(event)) Object.assign(state, { fault, otherMeaning });
	else {
		event.preventDefault();
		state.freshVerdict = false;
		changed();
	}
});

document.addEventListener("submit", (event) => {
	const form = /** @type {HTMLFormElement} */ (event.target);
	if (!form.matches("[data-entry], [data-overrule], [data-judge-again]") || !one(".game[data-ready]")) return;
	event.preventDefault();
	if (form.dataset.overrule) correcting.overrule(Number(form.dataset.overrule));
	else if (form.dataset.judgeAgain) correcting.judgeAgain(Number(form.dataset.judgeAgain));
	else submit(form);
});

outbox.hooks.refused = (entry, refusal) => {
	const takenBack = takeBack(entry, refusal);
	if (!takenBack) setTimeout(showUnsent);
	return takenBack;
};

let askedAbout = "";
outbox.hooks.stuck = () => {
	const id = questions.unruledChallenge()?.id;
	if (!id || id === askedAbout || openSheet()) return;
	askedAbout = id;
	questions.ruleOnWaitingChallenge();
};

outbox.hooks.moved = (before, own) => {
	followGame(before, own);
	if (state.view.status === "ending" && before.status === "playing") {
		state.settling = true;
		setTimeout(() => {
			state.settling = false;
			changed();
		}, SETTLING);
	}
	if (!own && openSheet() === "question") {
		closeSheet();
		recording.complain("Another tablet has changed the game, so that was not recorded. Check the turns first.");
	}
	if (!own) return;
	clearFormOf(own.action);
	if (openSheet() === "unsent" && !outbox.waiting().length) closeSheet();
};

// What is being typed survives a reload, and stays with its seat if the game has moved on meanwhile.
const kept = recall("draft");
state.draft = drafts.freshDraft();
if (
	kept &&
	state.view.status !== "finished" &&
	(kept.draft.mode === state.draft.mode || state.view.status === "playing")
) {
	state.draft = kept.seat === project().seat ? kept.draft : { seat: kept.seat, ...kept.draft };
}

const keptCorrection = recall("correction");
if (keptCorrection) resumeCorrection(keptCorrection.correction, keptCorrection.draft);

// The board and the controls answer a touch at once. The turns and the notice follow a frame later.
let restIsDue = false;
function drawTheRest() {
	restIsDue = false;
	drawGame();
	drawNotice();
	lookAhead();
}

/** @type {Record<string, string>} */
const remembered = { draft: JSON.stringify(kept), correction: JSON.stringify(keptCorrection) };

/** Another tab on this game must not wipe what is being typed here, so only a change is written. @param {string} name @param {unknown} value */
function rememberChange(name, value) {
	const json = JSON.stringify(value);
	if (json !== remembered[name]) remember(name, value);
	remembered[name] = json;
}

onChange(() => {
	drawBoard();
	drawControls();
	if (!restIsDue) afterDrawing(drawTheRest);
	restIsDue = true;
	const { draft, correction, mending } = state;
	rememberChange("correction", correction && { correction, draft });
	if (!correction && !mending)
		rememberChange("draft", drafts.isBegun(draft) ? { draft, seat: drafts.draftSeat() } : null);
});
changed();
outbox.keepInStep();
resumeAfterQuestion();
if (outbox.waiting()[0]?.refusal) showUnsent();
// touch-mode.js looks for this.
one(".game").dataset.ready = "";
