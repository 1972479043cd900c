// Putting a photographed play into the draft, where it is confirmed or mended like a typed one.
import { make } from "../../../common/dom.js";
import { ask } from "../dialogs/dialog.js";
import { draftOf, draftTurn, isBegun, placement } from "../draft/drafts.js";
import { tileText } from "../draft/placing.js";
import { resetDraft, setAsideDraft } from "../draft/recording.js";
import { changed, state } from "../state.js";
import { couldBe } from "./boards.js";
import { playLabel } from "./small-board.js";

/** Whether a photograph filled in the draft, or the one that a correction has set aside. */
export const hasPhotoDraft = () =>
	[state.draft, setAsideDraft()].some((draft) => draft?.mode === "play" && draft.photo);

/**
 * Makes a play the draft. If a different one has been typed, it asks which to keep.
 * @param {string} at
 * @param {Laid[]} tiles
 * @param {Omit<PhotoNotes, "doubtful"> & {doubtful: string[]}} notes
 */
export async function fillDraft(at, tiles, { doubtful, sure, differences, unexplained }) {
	const before = state.draft;
	const typed = before.mode === "play" && before.start ? placement(before).laid : [];
	const agrees = typed.length === tiles.length && tiles.every((tile, index) => couldBe(tile, typed[index]));
	if (!agrees && hasTyping(before) && !(await prefersPhotograph(playLabel(at, tiles)))) return;

	const laid = agrees ? typed : tiles;
	const draft = /** @type {PlayDraft} */ (draftOf({ action: { type: "play", at }, laid, label: "", seat: null }));
	const read = new Map(laid.map(([square, letter, kind]) => [square, tileText(letter, kind)]));
	const doubts = Object.fromEntries(doubtful.map((square) => [square, read.get(square) ?? ""]));
	resetDraft();
	state.draft = {
		...draft,
		rack: before.rack,
		announced: before.mode === "play" ? before.announced : "",
		photo: { doubtful: doubts, sure, differences, unexplained },
	};
	changed();
}

/**
 * Whether a draft holds a turn that a person typed. A noted rack is kept anyway.
 * @param {Draft} draft
 */
const hasTyping = (draft) => (draft.mode === "play" ? draft.tiles.length > 0 && !draft.photo : isBegun(draft));

/** @param {string} photographed */
function prefersPhotograph(photographed) {
	const typed = draftTurn()?.label ?? "what I typed";
	const why = make("p", `You have typed ${typed}, but the photograph shows ${photographed}.`);
	return ask(
		"Which is the turn?",
		[
			[`Use ${photographed}`, true],
			[`Keep ${typed}`, false],
		],
		[why],
	);
}
