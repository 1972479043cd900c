// The touch screen: it joins touches and keys to the draft and the outbox, and redraws after each.
import { afterDrawing, one } from "../dom.js";
import "../wake.js";
import { secondsOver, toggleClock } from "./clock.js";
import * as drafts from "./drafts.js";
import { drawControls, drawGame } from "./draw.js";
import { drawBoard } from "./draw-board.js";
import { drawNotice } from "./draw-notice.js";
import { endTile, pressKey } from "./keyboard.js";
import { clearFormOf, showMore, submit } from "./more.js";
import * as outbox from "./outbox.js";
import { project } from "./projection.js";
import * as questions from "./questions.js";
import * as recording from "./recording.js";
import { closeSheet, openSheet } from "./sheet.js";
import { changed, onChange, recall, remember, state } from "./state.js";
import { showUnsent } from "./unsent.js";

// A second touch this soon is a bounce, not a second pass.
const BOUNCE = 350;

/** @type {Record<string, () => unknown>} */
const CONTROLS = {
	announce: questions.announce,
	back: drafts.back,
	challenge: questions.challenge,
	clock: toggleClock,
	exchange: questions.exchange,
	finish() {
		closeSheet();
		recording.turnTo(drafts.newRacks, null);
	},
	flip: drafts.flip,
	more: () => showMore(),
	pass: () => recording.record({ type: "pass" }, "Passed"),
	points() {
		closeSheet();
		const wanted = state.draft.mode !== "points";
		if (!state.span) remember("points", wanted);
		state.draft = wanted ? drafts.newPoints() : drafts.newPlay();
	},
	redo: recording.redo,
	undo: recording.undo,
	unseen: questions.showUnseen,
	unsent: showUnsent,
};

/** @param {HTMLElement} control */
function press(control) {
	const { square, key, digit, action, do: name } = control.dataset;
	if (square) drafts.touch(square);
	else if (key) drafts.type(key);
	else if (digit !== undefined) drafts.typeDigit(digit);
	else if (action) recording.correct(Number(action));
	else if (name) CONTROLS[name]();
	else recording.commit(state.draft.mode === "racks" && endsEarly() ? { confirmed: true } : {});
	if (name !== "pass") return;
	control.setAttribute("aria-disabled", "true");
	setTimeout(() => control.removeAttribute("aria-disabled"), BOUNCE);
}

// The button then says "End the game early", and pressing it is the confirmation.
const endsEarly = () => !state.span && state.view.status === "playing";

document.addEventListener("click", (event) => {
	const target = /** @type {HTMLElement} */ (event.target);
	const control = target.closest("[data-square], [data-key], [data-digit], [data-action], [data-do], [data-commit]");
	if (!(control instanceof HTMLElement)) return;
	event.preventDefault();
	if (
		control.matches("[data-do][aria-disabled]") ||
		(control.matches("[data-square]") && one(".game").dataset.mode === "done")
	)
		return;
	Object.assign(state, { fault: null, freshVerdict: false });
	endTile();
	press(control);
	changed();
});

// A touch or a click leaves the focus where it was, so that Enter still commits.
one(".game").addEventListener("mousedown", (event) => {
	if (/** @type {HTMLElement} */ (event.target).closest("button, .line")) event.preventDefault();
});

document.addEventListener("keydown", (event) => {
	const { fault } = state;
	state.fault = null;
	if (!pressKey(event)) state.fault = fault;
	else {
		event.preventDefault();
		state.freshVerdict = false;
		changed();
	}
});

document.addEventListener("submit", (event) => {
	const form = /** @type {HTMLFormElement} */ (event.target);
	if (!form.matches("[data-entry], [data-overrule]")) return;
	event.preventDefault();
	if (form.dataset.overrule) recording.overrule(Number(form.dataset.overrule));
	else submit(form);
});

outbox.hooks.refused = (entry, refusal) => {
	const takenBack = recording.takeBack(entry, refusal);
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
	recording.followGame(before, own);
	if (state.view.status === "ending" && before.status === "playing") {
		state.settling = true;
		setTimeout(() => {
			state.settling = false;
			changed();
		}, 2 * BOUNCE);
	}
	if (!own && openSheet() === "question") {
		closeSheet();
		recording.complain("Another tablet has changed the game, so that was not recorded. Check the turns first.");
	}
	if (!own) return;
	clearFormOf(own.action);
	if (openSheet() === "unsent" && !outbox.waiting().length) closeSheet();
	if (state.view.status !== "finished" || !["finish", "resign"].includes(own.action.type)) return;
	secondsOver().forEach((seconds, seat) => {
		if (seconds && !state.view.overtime[seat]) recording.record({ type: "overtime", seat, seconds }, "Overtime");
	});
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

// The board and the controls answer a touch at once. The turns and the notice follow a frame later.
let restIsDue = false;
function drawTheRest() {
	restIsDue = false;
	drawGame();
	drawNotice();
	recording.lookAhead();
}

let remembered = JSON.stringify(kept);
onChange(() => {
	drawBoard();
	drawControls();
	if (!restIsDue) afterDrawing(drawTheRest);
	restIsDue = true;
	if (state.span || state.mending) return;
	const typed = drafts.isBegun(state.draft) ? { draft: state.draft, seat: drafts.draftSeat() } : null;
	// Another tab on this game must not wipe what is being typed here.
	if (JSON.stringify(typed) !== remembered) remember("draft", typed);
	remembered = JSON.stringify(typed);
});
changed();
outbox.keepInStep();
if (outbox.waiting()[0]?.refusal) showUnsent();
