// Turns touches, key presses and submitted forms into changes of the draft or entries for the outbox.

import { one } from "../../common/dom.js";
import { openCamera } from "./camera/button.js";
import { recordForfeit, toggleClock } from "./clock.js";
import { closeDialog } from "./dialogs/dialog.js";
import { showMore, submitForm } from "./dialogs/more-actions.js";
import { askCalledScore, challenge, exchange, showUnseen } from "./dialogs/questions.js";
import { showUnsent } from "./dialogs/unsent-turns.js";
import { correctTurn, judgeAgain, overrule, saveCorrection } from "./draft/correcting.js";
import { mustCountTiles, newPlay, newPoints, newRacks } from "./draft/drafts.js";
import { commit, record, redo, resetDraft, switchDraft, undo } from "./draft/recording.js";
import { deleteLast, flip, nudge, touchSquare, typeDigit, typeKey } from "./draft/typing.js";
import { endTile, pressKey } from "./keyboard.js";
import { changed, remember, state } from "./state.js";

const TOUCHABLE =
	"[data-square], [data-key], [data-digit], [data-nudge], [data-action], [data-show], [data-do], [data-commit]";

/**
 * What each button does, by its data-do attribute.
 * @type {Record<string, () => unknown>}
 */
const CONTROLS = {
	announce: askCalledScore,
	back: deleteLast,
	camera: () => openCamera("turn"),
	challenge,
	check: () => openCamera("check"),
	clear: resetDraft,
	clock: toggleClock,
	exchange,
	finish() {
		closeDialog();
		switchDraft(newRacks, null);
	},
	flip,
	forfeit: recordForfeit,
	more: () => showMore(),
	pass: () => record({ type: "pass" }, "Passed"),
	points() {
		closeDialog();
		const wanted = state.draft.mode !== "points";
		if (!state.correction) remember("points", wanted);
		state.draft = wanted ? newPoints() : newPlay();
		state.panel = null;
		state.typingRack = false;
	},
	rack() {
		closeDialog();
		state.typingRack = !state.typingRack;
		state.panel = null;
	},
	redo,
	undo,
	unseen: showUnseen,
	unsent: showUnsent,
};

/**
 * Does what a touched control stands for, by its data attribute.
 * @param {HTMLElement} control
 */
function press(control) {
	const { square, key, digit, nudge: way, action, show, do: name } = control.dataset;
	if (square) touchSquare(square);
	else if (key) typeKey(key);
	else if (digit !== undefined) typeDigit(digit);
	else if (way) nudge(way);
	else if (action) correctTurn(Number(action));
	else if (show) state.panel = /** @type {Panel} */ (show);
	else if (name) CONTROLS[name]();
	else pressMainButton();
}

function pressMainButton() {
	// The button says "End the game early" then, and pressing it is the confirmation.
	const endsEarly = state.draft.mode === "racks" && state.view.status === "playing";
	if (state.correction) saveCorrection();
	else if (!mustCountTiles()) commit(endsEarly ? { confirmed: true } : {});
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
	state.fault = null;
	state.otherMeaning = null;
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
	if (form.dataset.overrule) overrule(Number(form.dataset.overrule));
	else if (form.dataset.judgeAgain) judgeAgain(Number(form.dataset.judgeAgain));
	else submitForm(form);
});
