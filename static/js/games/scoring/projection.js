// The table as it will be once the waiting entries are stored. It lays tiles and proposes a seat; the server checks both.
import { waiting } from "./outbox.js";
import { equipment, state } from "./state.js";

/** @param {Action} action */
export const usesTurn = (action) => ["play", "points", "exchange", "pass"].includes(action.type);

/** Whether an undo would take off the last of these turns, and not a correction. @param {Turn[]} turns */
export const undoIsPlain = (turns) =>
	turns.some((turn) => turn.waiting) || state.view.turns.length - turns.length < state.view.plain_undos;

/** Some seats, and then the others in their turn, far enough ahead to see past any that is lost. @param {number[]} seats */
function goingRound(seats) {
	const { active } = state.view;
	const order = [...seats];
	while (order.length && order.length < 12)
		order.push(active.find((seat) => seat > order[order.length - 1]) ?? active[0]);
	return order;
}

/** The seats that are proposed for the next turns, after one more action. @param {number[]} order @param {Turn} turn */
function orderAfter(order, { action, seat, stands }) {
	if (usesTurn(action)) {
		const known = order.indexOf(Number(seat));
		return known < 0 ? goingRound([Number(seat)]).slice(1) : goingRound(order.slice(known + 1));
	}
	if (action.type === "challenge" && stands && equipment.challenge_costs_turn) {
		return order.filter((_, index) => index !== order.indexOf(action.by));
	}
	if (action.type === "resign") return order.filter((each) => each !== action.seat);
	return action.extra_turn ? [action.seat, ...order] : order;
}

/** The same, before a stored action that is undone. @param {number[]} order @param {Turn} undone @param {Turn[]} turns  those that are left */
function orderBefore(order, { action, seat }, turns) {
	if (usesTurn(action)) return goingRound([Number(seat), ...order]);
	if (action.extra_turn) return order.slice(1);
	const challenged = action.type === "challenge" && openPlay(turns);
	return challenged ? goingRound([Number(challenged.seat)]).slice(1) : order;
}

/**
 * The actions in force with the waiting ones after them, and the seat proposed for the next turn.
 * `handovers` say to whom each waiting entry passes the clock.
 */
export function project() {
	const { view } = state;
	const turns = [...view.turns];
	/** @type {Turn[]} */
	const undone = [];
	/** @type {ClockChange[]} */
	const handovers = [];
	const earlierOrders = [];
	let order = goingRound(view.upcoming);
	for (const entry of state.mending ? [] : waiting()) {
		const { type } = entry.action;
		if (type === "correct" || (type === "undo" && !undoIsPlain(turns))) continue;
		const turn = type === "undo" ? turns.pop() : type === "redo" ? undone.pop() : { ...entry, waiting: true };
		if (!turn) continue;
		if (type === "undo") {
			undone.push(turn);
			order = earlierOrders.pop() ?? orderBefore(order, turn, turns);
		} else {
			turns.push(turn);
			earlierOrders.push(order);
			order = type === "finish" ? [] : orderAfter(order, turn);
		}
		if (entry.time) handovers.push({ kind: "turn", time: entry.time, seat: order[0] });
	}
	return { turns, handovers, seat: /** @type {number | null} */ (state.chosenSeat ?? order[0] ?? null) };
}

/** The turns that come before whatever is being entered. */
export function turnsBefore() {
	const { correction } = state;
	return correction ? correction.turns.slice(0, correction.from) : project().turns;
}

/** The latest turn, if it is a play that nobody has challenged. @param {Turn[]} turns */
export function openPlay(turns) {
	const last = turns.filter(({ action }) => usesTurn(action) || action.type === "challenge").pop();
	return last && ["play", "points"].includes(last.action.type) ? last : null;
}

/** @type {{turns: string, source?: Turn[], board: Board}} */
let drawn = { turns: "", board: new Map() };

/** The board before whatever is being entered. Each touch asks for it many times. */
export function boardBefore() {
	const before = turnsBefore();
	const turns = JSON.stringify([before.length, before.filter((turn) => turn.waiting)]);
	const source = (state.correction ?? state.view).turns;
	if (drawn.source !== source || drawn.turns !== turns) drawn = { turns, source, board: boardOf(before) };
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
