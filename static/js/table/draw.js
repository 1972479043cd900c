// Draws everything but the board and the notice: totals, turns, and the state of each control.
import { all, attribute, counted, make, one, write } from "../dom.js";
import { followTurn } from "./clock.js";
import { drafted, draftSeat, placed, undealt } from "./drafts.js";
import { waiting } from "./outbox.js";
import { project } from "./projection.js";
import { challengers } from "./questions.js";
import { currentPreview, pendingAction, undone } from "./recording.js";
import { equipment, state } from "./state.js";

const game = one(".game");
const keys = all("[data-key]");
/** @type {Record<string, string>} */
const drawn = {};

/** @param {string} name @param {string} html  from the server, which has escaped what people typed */
function drawPart(name, html, more = "") {
	if (drawn[name] === html + more) return false;
	drawn[name] = html + more;
	one(`[data-part=${name}]`).innerHTML = html;
	return true;
}

export function drawGame() {
	const { view, draft, span } = state;
	const entries = waiting();
	const { seat } = project();
	const done = view.status === "finished" && !span && !state.mending;
	attribute(game, "data-mode", done ? "done" : draft.mode);
	attribute(game, "data-editing", (span || state.mending) && "");
	attribute(
		game,
		"data-no-board",
		!view.board_known && !view.turns.some((turn) => turn.laid) && draft.mode !== "play" && "",
	);
	drawPart("result", view.html.result);
	drawPart("scores", view.html.scores);
	const proposed = entries.length && seat !== null ? `${equipment.names[seat]}'s turn` : "";
	if (drawPart("status", view.html.status, proposed) && proposed) one(".status").replaceChildren(make("b", proposed));
	for (const card of all(".score")) card.classList.toggle("to-move", Number(card.dataset.seat) === seat);
	drawLines(entries);
	drawUnsent(entries);
	followTurn(seat);
}

export function drawControls() {
	drawPad();
	drawCommit();
	drawTools(waiting());
}

/** The markup of each row shown, oldest first. @type {string[]} */
let rows = [];

/** Only the rows that differ are replaced: a long list is slow to lay out. @param {Entry[]} entries */
function drawLines(entries) {
	const lines = one(".lines");
	const waitingRows = entries.map(({ seat, label }) => {
		const who = make("span.who", seat !== null && equipment.names[seat]);
		return make("li", make("div.line", who, make("span.what", label), make("span.points.quiet", "waiting"))).outerHTML;
	});
	const wanted = [...state.view.html.lines.split(/\s*(?=<li\b)/).reverse(), ...waitingRows];
	const differs = wanted.findIndex((row, index) => row !== rows[index]);
	const same = differs < 0 ? wanted.length : differs;
	if (same < wanted.length || same < rows.length) {
		while (lines.children.length > same) lines.firstElementChild?.remove();
		lines.insertAdjacentHTML("afterbegin", wanted.slice(same).reverse().join(""));
		requestAnimationFrame(() => lines.scrollTo(0, 0));
	}
	rows = wanted;
	for (const line of all("[data-action]", lines)) {
		attribute(line, "aria-current", Number(line.dataset.action) === state.span?.from && "true");
	}
}

/** @param {Entry[]} entries */
function drawUnsent(entries) {
	const banner = one(".unsent");
	const held = Boolean(entries[0]?.refusal);
	const turns = counted(entries.length, "turn");
	const unreachable = state.trouble.startsWith("The server");
	banner.hidden = !held && !state.trouble && entries.length < 2;
	banner.classList.toggle("held", held);
	if (held) write(banner, `${turns} unsent: touch here to mend, send or drop`);
	else if (entries.length)
		write(banner, `${turns} unsent: keep this page open${unreachable ? "" : `. ${state.trouble}`}`);
	else write(banner, unreachable ? "No connection. You can go on scoring." : state.trouble);
}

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
	one(".pad").hidden = draft.mode === "racks" && !state.span && view.rack_counts.every((count) => count === 0);
	write(one("[data-digits-shown]"), draft.mode === "points" ? draft.points : "");
	const flip = one("[data-do=flip]");
	flip.hidden = draft.mode !== "play";
	write(flip, draft.mode === "play" && (draft.start ? placed(draft).down : draft.down) ? "↓ Down" : "→ Across");
	for (const called of all("[data-do=announce]")) {
		called.hidden = draft.mode !== "play";
		write(called, `Called: ${(draft.mode === "play" && draft.announced) || "–"}`);
	}
}

function drawCommit() {
	const control = one("[data-commit]");
	const ready = Boolean(pendingAction());
	// A long name gives way before the word and its score do.
	const [, who, what] = /^(.*?)(: [^:]*)?$/s.exec(commitLabel()) ?? [];
	write(control.children[0], who);
	write(control.children[1], what ?? "");
	control.classList.toggle("idle", !ready);
	// A correction shows what it does before it is saved.
	attribute(
		control,
		"aria-disabled",
		(!ready || state.settling || (state.span && !currentPreview() && !state.trouble)) && "true",
	);
}

function commitLabel() {
	const { draft, span, view } = state;
	const typed = drafted();
	const seen = currentPreview()?.seen;
	if (draft.mode === "racks") {
		if (span) return "Save the correction";
		if (view.status === "playing" && view.board_known) return "End the game early";
		const uncounted = !typed?.action.racks && view.rack_counts.some((count) => count !== 0);
		return uncounted ? "Finish without counting tiles" : "Finish the game";
	}
	if (draft.mode === "fixed") return typed ? `Save: ${typed.label}` : "Save: remove it";
	const seat = span ? seen?.seat : draftSeat();
	const name = span ? "Save" : equipment.names[Number(seat)];
	if (!typed)
		return span
			? "Save"
			: seat === null
				? ""
				: `${name}: ${draft.mode === "points" ? "type the points" : "touch a square"}`;
	if (draft.mode === "play" && !draft.start) return `${name}: touch a square`;
	return `${name}: ${typed.label}${draft.mode === "play" && seen ? ` ${seen.points}` : ""}`;
}

/** @param {Entry[]} entries */
function drawTools(entries) {
	const { view, span, mending } = state;
	const turnsGoOn = !mending && (Boolean(span) || project().seat !== null);
	const canStep = !span && !mending && !view.signed;
	/** @type {Record<string, boolean>} */
	const enabled = {
		challenge: !mending && challengers().length > 0,
		exchange: turnsGoOn,
		pass: turnsGoOn,
		undo: canStep && (view.can_undo || entries.length > 0),
		redo:
			canStep &&
			(undone.length > 0 || (entries.length ? entries[entries.length - 1].action.type === "undo" : view.can_redo)),
		more: !mending,
	};
	for (const control of all(".tools button")) control.toggleAttribute("disabled", !enabled[String(control.dataset.do)]);
	one("[data-do=unseen]").hidden = !view.unseen || view.status === "finished";
}
