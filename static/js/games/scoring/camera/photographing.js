// From a photograph to what it proposes. This is the camera's way in, which button.js loads on first use.
import { one } from "../../../common/dom.js";
import { askCorners } from "../../../photo/corners.js";
import { loadStyles } from "../../../photo/load-styles.js";
import { shrink } from "../../../photo/shrink.js";
import { changed, onChange, recall, remember, state } from "../state.js";
import { openCamera } from "./button.js";
import { catchUp, followMissedTurns, missedRow, missedTiles, stopCatchingUp } from "./catching-up.js";
import { checkBoard } from "./checking.js";
import { draftRow, dropIfRecorded, followDraft } from "./doubts.js";
import { fillDraft, hasPhotoDraft } from "./filling.js";
import { askServer, tell, whileWaiting } from "./sending.js";

const READING = "Reading the board…";
const NOT_READ = "The photograph was not read";
const RELOADED =
	"This device reloaded the page while its camera was open, so any photograph was lost. The game is as it was. " +
	"If it happens again, close some other apps.";

const input = /** @type {HTMLInputElement | null} */ (one("[capture]"));
const styles = loadStyles("games/scoring/camera");

/**
 * Returns the button that opens the camera again.
 * @param {Purpose} purpose
 * @returns {[string, () => void]}
 */
const takeAnother = (purpose) => [
	"Take another",
	() => {
		openCamera(purpose);
		changed();
	},
];

/** Carries on after a reload. A phone that is short of memory reloads a page that is behind its camera. */
export function resume() {
	const purpose = recall("camera");
	remember("camera", null);
	if (purpose && input) tell("No photograph arrived", RELOADED, [takeAnother(purpose)]);
}

/** @type {Purpose} */
let lastPurpose = "turn";

/** Notes that the camera is no longer open, so that a later reload is not taken for the loss of a photograph. */
function cameraClosed() {
	lastPurpose = recall("camera") ?? lastPurpose;
	remember("camera", null);
}

async function takeFile() {
	const file = input?.files?.[0];
	if (!input || !file) return;
	cameraClosed();
	const purpose = lastPurpose;
	// Otherwise choosing the same file again would not count as a change.
	input.value = "";
	await styles;
	const picture = await whileWaiting(
		READING,
		shrink(file).catch((/** @type {Error} */ error) => error),
	);
	if (picture instanceof Error) tell(NOT_READ, picture.message, [takeAnother(purpose)]);
	else if (picture) read(picture, purpose, null);
}

/**
 * Has the server read a picture. If it cannot, the picture is kept for another try or for touched corners.
 * @param {Blob} picture
 * @param {Purpose} purpose
 * @param {string | null} corners
 */
async function read(picture, purpose, corners) {
	const form = new FormData();
	form.append("photo", picture, "board.jpg");
	if (corners) form.append("corners", corners);
	const { answer, refusal } = (await whileWaiting(READING, askServer("/photo", form))) ?? {};
	if (answer) propose(answer, purpose);
	else if (refusal?.code === "no-board") {
		let gaveUp = false;
		const touched = await askCorners(picture, refusal.message, () => {
			gaveUp = true;
		});
		if (touched) read(picture, purpose, touched);
		else if (!gaveUp) openCamera(purpose);
	} else if (refusal?.code === "board-unknown") tell(NOT_READ, refusal.message, []);
	else if (refusal) {
		tell(NOT_READ, refusal.message, [["Try again", () => read(picture, purpose, corners)], takeAnother(purpose)]);
	}
	changed();
}

/**
 * Puts what a photograph shows to the scorekeeper.
 * @param {PhotoReply} reply
 * @param {Purpose} purpose
 */
function propose({ differences, sure, turn }, purpose) {
	stopCatchingUp();
	if (purpose === "check" || turn.kind === "check" || state.view.status !== "playing") {
		checkBoard(differences, sure);
	} else if (turn.kind === "missed") catchUp(turn.tiles, turn.doubtful);
	else if (turn.at) fillDraft(turn.at, turn.tiles, { ...turn, differences });
	else {
		const doubt = turn.sure ? "" : " But it is not very clear: take another if a play has been made.";
		tell("Nothing new", `The photograph shows no new tile.${doubt}`, [takeAnother(purpose)]);
	}
}

state.photoRow = () => draftRow() || missedRow();
onChange(() => {
	dropIfRecorded();
	followDraft();
	followMissedTurns();
	// While this is set, button.js loads these scripts as the page opens.
	const unfinished = hasPhotoDraft() || Boolean(missedTiles());
	if (unfinished !== Boolean(recall("photographed"))) remember("photographed", unfinished || null);
});
input?.addEventListener("change", takeFile);
// Not every browser says when its camera is closed with no photograph. The next touch or key shows that it was.
input?.addEventListener("cancel", cameraClosed);
for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, cameraClosed, true);
// The photograph may have arrived before these scripts did.
takeFile();
changed();
