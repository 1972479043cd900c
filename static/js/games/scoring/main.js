// Starts the scoring screen. It connects the outbox to the draft, restores what was being typed before a reload, and
// redraws after every change. The scripts hold no rule of the game: the server checks and scores every entry.

import { afterDrawing, one } from "../../common/dom.js";
import { resumeAfterQuestion } from "./clock.js";
import { closeDialog, currentDialog } from "./dialogs/dialog.js";
import { clearFormOf } from "./dialogs/more-actions.js";
import { ruleOnWaitingChallenge, unruledChallenge } from "./dialogs/questions.js";
import { showUnsent } from "./dialogs/unsent-turns.js";
import { draftSeat, freshDraft, isBegun } from "./draft/drafts.js";
import { requestPreview } from "./draft/previews.js";
import { reconcileDraft, takeBack } from "./draft/reconcile.js";
import { setFault } from "./draft/recording.js";
import { resumeCorrection } from "./draft/resume-correction.js";
import { drawBoard } from "./draw/board.js";
import { drawControls } from "./draw/controls.js";
import { drawGame } from "./draw/game.js";
import { drawNotice } from "./draw/notice.js";
import { project } from "./projection.js";
import { changed, onChange, recall, remember, state } from "./state.js";
import "../../common/keep-awake.js";
import "./input.js";
import * as outbox from "./outbox.js";

// For this long after the main button changes to Finish, a press is taken for the second half of a double tap.
const SETTLING_MS = 700;

outbox.hooks.refused = (entry, refusal) => {
	const takenBack = takeBack(entry, refusal);
	if (!takenBack) setTimeout(showUnsent);
	return takenBack;
};

// A challenge that cannot reach the word list needs the players' ruling. They are asked once for each such entry.
let askedAbout = "";
outbox.hooks.unreachable = () => {
	const id = unruledChallenge()?.id;
	if (!id || id === askedAbout || currentDialog()) return;
	askedAbout = id;
	ruleOnWaitingChallenge();
};

outbox.hooks.gameChanged = (before, own) => {
	reconcileDraft(before, own);
	if (state.view.status === "ending" && before.status === "playing") {
		state.settling = true;
		setTimeout(() => {
			state.settling = false;
			changed();
		}, SETTLING_MS);
	}
	if (!own && currentDialog() === "question") {
		closeDialog();
		setFault("Another tablet has changed the game, so that was not recorded. Check the turns first.");
	}
	if (!own || state.view.revision === before.revision) return;
	clearFormOf(own.action);
	if (currentDialog() === "unsent" && !outbox.waiting().length) closeDialog();
};

// What is being typed survives a reload, and stays with its seat if the game has moved on meanwhile.
const kept = recall("draft");
state.draft = freshDraft();
const { status } = state.view;
if (kept && status !== "finished" && (kept.draft.mode === state.draft.mode || status === "playing")) {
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
	requestPreview();
}

/** @type {Record<string, string>} */
const remembered = { draft: JSON.stringify(kept), correction: JSON.stringify(keptCorrection) };

/**
 * Saves a value only if it has changed here, so that an idle tab does not wipe what is being typed in another.
 * @param {string} name
 * @param {unknown} value
 */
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
	if (!correction && !mending) rememberChange("draft", isBegun(draft) ? { draft, seat: draftSeat() } : null);
});
changed();
outbox.startSyncing();
resumeAfterQuestion();
if (outbox.waiting()[0]?.refusal) showUnsent();
// The styles enable the controls on this mark. Without it, touch-mode.js brings back the plain forms.
one(".game").dataset.ready = "";
