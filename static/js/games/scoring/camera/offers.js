// A correction that a photograph suggests. Accepting one opens it on the screen, where it is saved like any other.
import { button, counted, make } from "../../../common/dom.js";
import { draftOf, draftTurn } from "../draft/drafts.js";
import { record, switchDraft } from "../draft/recording.js";
import { storedUpTo } from "../draft/resume-correction.js";
import { changed, equipment, readGameJson, state } from "../state.js";
import { keepMissed } from "./catching-up.js";
import { askServer, tell, whileWaiting } from "./sending.js";

const TITLE = "The correction";
const MOST_EFFECTS_SHOWN = 4;
const SIGNED = "The game is signed. The director can reopen it to correct this.";

/**
 * Whether all that the record lacks is a challenge of its latest play. That needs no correction, only recording.
 * @param {Action[]} steps
 */
const isNewChallenge = (steps) => steps.length === 1 && steps[0].from === state.view.turns.length;

/**
 * Makes the card that says what a correction does to the turns and the scores.
 * @param {Offer} offer
 * @param {() => void} accept
 */
export function offerCard({ steps, effects, fault, scores_before, scores, unnamed, left_over }, accept) {
	const sentences = effects.map((effect) => make("p", effect));
	const more = sentences.length > MOST_EFFECTS_SHOWN ? sentences.splice(MOST_EFFECTS_SHOWN - 1) : [];
	const totals = scores.map((score, seat) => {
		const before = scores_before[seat];
		const change = before === score ? `stays on ${score}` : `${before} → ${score}`;
		return make("li", make("bdi", equipment.names[seat]), " ", make("b", change));
	});
	const usual = isNewChallenge(steps) ? "Record the challenge" : "Correct it";
	const label = unnamed.length ? "Give the blank its letter" : usual;
	return make(
		"div.offer",
		...sentences,
		more.length > 0 && make("details", make("summary", `${more.length} more changes`), ...more),
		left_over.length > 0 && make("p", `That leaves ${counted(left_over.length, "new tile")} to record afterwards.`),
		make("ul.totals", ...totals),
		fault && make("p.note", fault),
		state.view.signed ? make("p.note", SIGNED) : button(label, accept, ".main"),
	);
}

/**
 * Resolves to the turns as some steps would leave them.
 * @param {Action[]} earlier
 * @returns {Promise<{turns?: Turn[], refusal?: Refusal}>}
 */
async function turnsAfter(earlier) {
	const noChange = { type: "correct", from: 0, to: 0, with: [] };
	const { answer, refusal } = await askServer("/preview", () => ({ action: noChange, earlier }));
	return { turns: answer && readGameJson(JSON.stringify(answer.plan.turns)), refusal };
}

/**
 * Opens a correction as if its steps had been made by hand, with the last of them as the draft. A new challenge is
 * recorded at once.
 * @param {Offer} offer
 * @param {string[]} doubtful
 * @param {() => void} checkAgain
 */
export async function startCorrection({ steps, left_over }, doubtful, checkAgain) {
	if (isNewChallenge(steps)) {
		if (left_over.length) keepMissed(left_over, doubtful);
		return record(steps[0].with[0], "Challenge: play withdrawn");
	}
	const { revision } = state.view;
	const last = steps[steps.length - 1];
	// A draft takes the place of one turn. After a step that only adds a challenge, the draft is that challenge, unchanged.
	const earlier = last.to > last.from ? steps.slice(0, -1) : steps;
	const [before, after] = (await whileWaiting(TITLE, Promise.all([turnsAfter(earlier), turnsAfter(steps)]))) ?? [];
	if (!before || !after) return;
	if (revision !== state.view.revision) return checkAgain();
	const { turns } = before;
	if (!turns || !after.turns) {
		return tell(TITLE, String((before.refusal ?? after.refusal)?.message), [["Try again", checkAgain]]);
	}
	const { from } = last;
	const corrected = last.with.length ? after.turns[from] : null;
	const reach = Math.max(...steps.map(({ to }) => to)) + 1;
	/** @type {Correction} */
	const correction = { from, to: from + 1, earlier, turns, reach, basis: storedUpTo(reach), alone: true };
	// The draft is made once the correction is in the state, since it is laid on the board that the earlier turns leave.
	switchDraft(() => (corrected ? draftOf(corrected) : { mode: "fixed", action: null, label: "" }), correction);
	state.plan = null;
	if (earlier === steps) correction.opened = JSON.stringify(draftTurn()?.action);
	if (left_over.length) keepMissed(left_over, doubtful);
	changed();
}
