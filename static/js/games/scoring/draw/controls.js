// Draws the state of each control, and tells the styles which of them the screen needs just now.
import { all, attribute, counted, one, write } from "../../../common/dom.js";
import { challengers } from "../dialogs/questions.js";
import { draftSeat, draftTurn, mustCountTiles, placement, shortRack, undealt } from "../draft/drafts.js";
import { currentPreview, pendingAction } from "../draft/previews.js";
import { undone } from "../draft/recording.js";
import { waiting } from "../outbox.js";
import { project } from "../projection.js";
import { equipment, state } from "../state.js";

const game = one(".game");
const keys = all("[data-key]");

export function drawControls() {
	drawLayout();
	drawPad();
	drawNudges();
	drawMainButton();
	drawTools(waiting());
}

/**
 * Returns the panel that a phone shows unless the scorekeeper has chosen another.
 * @param {string} mode
 * @returns {Panel}
 */
function usualPanel(mode) {
	const { draft, correction } = state;
	if (mode === "done") return "notes";
	if (mode === "racks" || state.typingRack) return "keys";
	if (draft.mode !== "play") return correction ? "notes" : "turns";
	if (correction && (draft.tiles.length ? draft.cursor === null : !draft.start)) return "notes";
	return draft.start || draft.tiles.length ? "keys" : "turns";
}

/** Sets the attributes by which the styles lay the screen out, and the buttons that switch a phone's panel. */
function drawLayout() {
	const { view, draft, correction, mending } = state;
	const editing = Boolean(correction || mending);
	const mode = view.status === "finished" && !editing ? "done" : draft.mode;
	const panel = state.panel ?? usualPanel(mode);
	const placing = mode === "play" && draft.mode === "play" && Boolean(draft.start || draft.tiles.length);
	attribute(game, "data-mode", mode);
	attribute(game, "data-panel", panel);
	attribute(game, "data-editing", editing && "");
	attribute(game, "data-placing", (placing || state.typingRack) && "");
	attribute(game, "data-idle", mode === "play" && !placing && !editing && !state.typingRack && "");
	attribute(game, "data-no-board", !view.board_known && !view.turns.some(({ laid }) => laid) && mode !== "play" && "");
	for (const control of all("[data-show]")) {
		const { show } = control.dataset;
		const offered = show === "notes" ? editing || mode === "done" : show === "turns" || mode !== "done";
		control.hidden = show === panel || !offered;
	}
	write(one("[data-show=notes]"), mode === "done" ? "Result" : "Changes");
	write(one("[data-show=keys]"), mode === "racks" ? "Racks" : "Keys");
	write(one("[data-show=turns]"), ["done", "racks"].includes(mode) ? "Board and turns" : "Turns");
	coverIfMoved(`${mode} ${view.signed}`, panel);
}

let last = { stage: "", panel: "" };

/**
 * Tells double-tap.js when other controls have come under the finger.
 * @param {string} stage
 * @param {Panel} panel
 */
function coverIfMoved(stage, panel) {
	// A tablet shows every panel at once, and so has no buttons for them.
	const panelMoved = panel !== last.panel && getComputedStyle(one(".panels")).display !== "none";
	if (last.stage && (stage !== last.stage || panelMoved)) dispatchEvent(new Event("controls-changed"));
	last = { stage, panel };
}

/** Draws the letter keys. At the ending, each shows how many of its tile are left. */
function drawPad() {
	const { draft, view } = state;
	const left = draft.mode === "racks" && view.unseen && undealt(draft);
	const chosen = draft.mode === "play" && draft.cursor !== null ? draft.tiles[draft.cursor]?.kind : null;
	for (const key of keys) {
		const face = String(key.dataset.key);
		attribute(key, "data-left", left && face !== "*" && Math.max(0, left.get(face) ?? 0));
		if (face === "?") attribute(key, "aria-pressed", chosen === "blank" && "true");
		if (face === "*")
			attribute(key, "aria-pressed", (chosen === "power" || (draft.mode === "points" && draft.power)) && "true");
	}
	one(".pad").hidden = draft.mode === "racks" && !state.correction && view.rack_counts.every((count) => count === 0);
	write(one("[data-digits-shown]"), draft.mode === "points" ? draft.points : "");
}

/** Draws the row of buttons for the word being typed: the arrows, its direction, Rack and Clear. */
function drawNudges() {
	const { draft } = state;
	const down = draft.mode === "play" && (draft.start ? placement(draft).down : draft.down);
	write(one("[data-do=flip]"), down ? "↓ Down" : "→ Across");
	for (const control of all("[data-nudge], [data-do=flip]")) control.toggleAttribute("disabled", draft.mode !== "play");
	attribute(one(".nudges [data-do=rack]"), "aria-pressed", String(state.typingRack));
	write(one(".nudges [data-do=rack]"), draft.rack?.length ? "Rack ✓" : "Rack");
	one("[data-do=clear]").hidden = Boolean(state.correction || state.mending);
	for (const called of all("[data-do=announce]")) {
		called.hidden = draft.mode !== "play";
		write(called, `Called: ${(draft.mode === "play" && draft.announced) || "–"}`);
	}
}

/**
 * Enables or disables Challenge, Exchange, Pass, Undo, Redo and More.
 * @param {Entry[]} entries
 */
function drawTools(entries) {
	const { view, correction, mending } = state;
	const turnsGoOn = !mending && (Boolean(correction) || project().seat !== null);
	const canStep = !correction && !mending && !view.signed;
	/** @type {Record<string, boolean>} */
	const enabled = {
		challenge: !mending && challengers().length > 0,
		exchange: turnsGoOn,
		pass: turnsGoOn,
		undo: canStep && (view.can_undo || entries.length > 0),
		redo:
			canStep &&
			(undone.length > 0 || (entries.length ? entries[entries.length - 1].action.type === "undo" : view.can_redo)),
		camera: !correction && !mending && view.board_known,
		more: !mending,
	};
	for (const control of all(".tools button")) control.toggleAttribute("disabled", !enabled[String(control.dataset.do)]);
	one("[data-do=unseen]").hidden = !view.unseen || view.status === "finished";
}

/** @typedef {{ready: boolean, who?: string, what: string}} MainButton */

function drawMainButton() {
	const control = one("[data-commit]");
	const { ready, who = "", what } = state.correction ? correctionButton() : turnButton();
	// A long name gives way before the word and its score do.
	write(control.children[0], who);
	write(control.children[1], who ? `: ${what}` : what);
	control.classList.toggle("idle", !ready);
	// A correction shows what it does before it is saved.
	const waits = state.correction ? !currentPreview() && !state.trouble : !pendingAction() || mustCountTiles();
	attribute(control, "aria-disabled", (waits || state.settling) && "true");
}

/**
 * Returns what the button says for a new turn or the ending.
 * @returns {MainButton}
 */
function turnButton() {
	const { draft, view } = state;
	if (draft.mode === "racks") {
		if (view.status === "playing" && view.board_known) return { ready: true, what: "End the game early" };
		const short = shortRack(draft);
		if (short)
			return { ready: false, who: equipment.names[short.seat], what: `touch ${counted(short.missing, "tile")}` };
		return mustCountTiles()
			? { ready: false, what: "Touch the unplayed tiles" }
			: { ready: true, what: "Finish the game" };
	}
	const seat = draftSeat();
	const typed = draftTurn();
	if (seat === null) return { ready: Boolean(typed), what: typed?.label ?? "" };
	const who = equipment.names[seat];
	if (typed) return { ready: !currentPreview()?.refusal, who, what: withPoints(typed.label) };
	if (draft.mode !== "play") return { ready: false, who, what: "type the points" };
	return { ready: false, who, what: draft.start ? "type the word" : "touch a square" };
}

/**
 * Returns what the button says during a correction.
 * @returns {MainButton}
 */
function correctionButton() {
	const { draft, correction } = state;
	const typed = draftTurn();
	const seen = currentPreview()?.seen;
	const empty = !typed && draft.mode !== "fixed" && !correction?.earlier.length;
	if (empty || (seen?.plan && !seen.plan.action && !seen.fault)) return { ready: false, what: "No change yet" };
	const ready = !seen?.fault && !currentPreview()?.refusal;
	if (typed?.action.type === "challenge" && !typed.action.ruling) return { ready, what: "Save, and judge it" };
	if (draft.mode === "racks" || correction?.earlier.length) return { ready, what: "Save the correction" };
	return { ready, what: `Save: ${typed ? withPoints(typed.label) : "remove it"}` };
}

/**
 * Adds the preview's points to a play's label, once they are known.
 * @param {string} label
 */
function withPoints(label) {
	const seen = currentPreview()?.seen;
	return state.draft.mode === "play" && seen ? `${label} ${seen.points}` : label;
}
