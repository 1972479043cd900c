// The table as it will be once the waiting entries are stored. It lays tiles and proposes a seat; the server checks both.
import { waiting } from "./outbox.js";
import { state } from "./state.js";

/** @param {Action} action */
export const usesTurn = (action) => ["play", "points", "exchange", "pass"].includes(action.type);

/** Whether an undo would take off the last of these turns, and not a correction. @param {Turn[]} turns */
export const undoIsPlain = (turns) =>
	turns.some((turn) => turn.waiting) || state.view.turns.length - turns.length < state.view.plain_undos;

/** The actions in force with the waiting ones after them, and the seat proposed for the next turn. */
export function project() {
	const { view } = state;
	const turns = [...view.turns];
	/** @type {Turn[]} */
	const undone = [];
	let order = view.upcoming;
	for (const entry of state.mending ? [] : waiting()) {
		const { type } = entry.action;
		if (type === "undo") {
			if (!undoIsPlain(turns)) continue;
			undone.push(...turns.splice(-1));
			const turn = undone[undone.length - 1];
			if (turn && usesTurn(turn.action)) order = [Number(turn.seat)];
			continue;
		}
		const turn = type === "redo" ? undone.pop() : type === "correct" ? undefined : { ...entry, waiting: true };
		if (turn) turns.push(turn);
		if (turn && usesTurn(turn.action)) {
			const seat = Number(turn.seat);
			const next = view.active.find((each) => each > seat) ?? view.active[0];
			order = order[0] === seat && order.length > 1 ? order.slice(1) : [next];
		}
	}
	return { turns, seat: /** @type {number | null} */ (state.chosenSeat ?? order[0] ?? null) };
}

/** The turns that come before whatever is being entered. */
export function turnsBefore() {
	const { turns } = project();
	return state.span ? turns.slice(0, state.span.from) : turns;
}

/** The latest turn, if it is a play that nobody has challenged. @param {Turn[]} turns */
export function openPlay(turns) {
	const last = turns.filter(({ action }) => usesTurn(action) || action.type === "challenge").pop();
	return last && ["play", "points"].includes(last.action.type) ? last : null;
}

/** @type {{turns: string, view?: View, board: Board}} */
let drawn = { turns: "", board: new Map() };

/** The board before whatever is being entered. Each touch asks for it many times. */
export function boardBefore() {
	const before = turnsBefore();
	const turns = JSON.stringify([before.length, before.filter((turn) => turn.waiting)]);
	if (drawn.view !== state.view || drawn.turns !== turns) drawn = { turns, view: state.view, board: boardOf(before) };
	return drawn.board;
}

/** @param {Turn[]} turns @returns {Board} */
export function boardOf(turns) {
	/** @type {Board} */
	const board = new Map();
	/** @type {Laid[]} */
	let latest = [];
	for (const turn of turns) {
		if (usesTurn(turn.action)) latest = turn.laid ?? [];
		for (const tile of turn.laid ?? []) board.set(tile[0], { tile, turn });
		if (turn.stands === false) for (const [square] of latest) board.delete(square);
	}
	return board;
}
