// The notice at the end of a game: each rack's unplayed tiles, and the ways to finish or to play on.

import { attribute, button, counted, make } from "../../../common/dom.js";
import { furthestOver, pastTheLimit } from "../clock.js";
import { stillHasTiles } from "../dialogs/questions.js";
import { draftTurn, mustCountTiles } from "../draft/drafts.js";
import { currentPreview } from "../draft/previews.js";
import { commit, resetDraft } from "../draft/recording.js";
import { equipment, state } from "../state.js";
import { noticeRow, remark, toolButton } from "./notice-parts.js";

/**
 * Makes a button for each rack, showing its unplayed tiles. A touch on one sends the keys to that rack.
 * @param {RacksDraft} draft
 */
export function dealtRacks(draft) {
	const counts = state.view.rack_counts;
	const shown = draft.racks.flatMap((faces, seat) => {
		if (counts[seat] === 0 && !faces.length && !state.correction) return [];
		const count = counts[seat] === null ? "unplayed tiles" : counted(Number(counts[seat]), "tile");
		const rack = toolButton("", () => Object.assign(state.draft, { at: seat }));
		rack.append(make("small", make("bdi", equipment.names[seat]), `: ${count}`), rackTiles(faces));
		attribute(rack, "aria-pressed", seat === draft.at);
		return [rack];
	});
	return make("div.racks", ...shown);
}

/**
 * Makes a row of small tiles.
 * @param {string[]} faces
 */
export const rackTiles = (faces) => make("b.faces", ...faces.map((face) => make("span", face)));

/** Makes the row that says how the game is ending, with the ways to finish or to play on. */
export function endingNews() {
	const { view } = state;
	const seen = currentPreview()?.seen;
	const typed = Boolean(draftTurn()?.action.racks);
	const early = view.status === "playing";
	const said = [];
	if (typed && seen) said.push(`Final scores: ${seen.scores.join(", ")}.`);
	else if (!typed && view.rack_counts.some((count) => count !== 0)) {
		said.push(`Touch each rack's tiles on the pad${mustCountTiles() ? "" : ", if they are to count"}.`);
	}
	if (pastTheLimit()) said.push("Finishing records the time forfeit.");
	else if (furthestOver()) said.push("The clock's overtime comes off as well.");
	const { out } = view;
	return noticeRow(
		".ending",
		[
			make("b", view.ending ?? "Ending the game now."),
			` ${said.join(" ")}`,
			typed && seen?.fault && remark(seen.fault.message),
		],
		out !== null && button("Still has tiles", () => stillHasTiles(out)),
		mustCountTiles() && button("Finish without counting", () => commit()),
		early && toolButton("Play on", resetDraft),
	);
}
