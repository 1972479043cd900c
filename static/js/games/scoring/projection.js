// The game as it will be once the waiting entries are stored, so that scoring can go on without the server. This only
// lays tiles and proposes whose turn is next. The server checks both.

import { waiting } from "./outbox.js";
import { equipment, state } from "./state.js";

/**
 * Whether an action is a seat's turn, unlike a challenge or an adjustment.
 * @param {Action} action
 */
export const usesTurn = (action) => ["play", "points", "exchange", "pass"].includes(action.type);

/**
 * Whether an undo would take off the last of these turns. Otherwise it undoes a correction, which cannot be foreseen.
 * @param {Turn[]} turns
 */
export const undoIsPlain = (turns) =>
	turns.some((turn) => turn.waiting) || state.view.turns.length - turns.length < state.view.plain_undos;

/**
 * Continues an order of turns round the table, far enough ahead to see past any lost turns.
 * @param {number[]} seats
 */
function extendOrder(seats) {
	const { active } = state.view;
	const order = [...seats];
	while (order.length && order.length < 12)
		order.push(active.find((seat) => seat > order[order.length - 1]) ?? active[0]);
	return order;
}

/**
 * Returns the order of the coming turns after one more action.
 * @param {number[]} order
 * @param {Turn} turn
 */
function orderAfter(order, { action, seat, stands }) {
	if (usesTurn(action)) {
		const known = order.indexOf(Number(seat));
		return known < 0 ? extendOrder([Number(seat)]).slice(1) : extendOrder(order.slice(known + 1));
	}
	if (action.type === "challenge" && stands && equipment.challenge_costs_turn) {
		return order.filter((_, index) => index !== order.indexOf(action.by));
	}
	if (action.type === "resign") return order.filter((each) => each !== action.seat);
	return action.extra_turn ? [action.seat, ...order] : order;
}

/**
 * Returns the order of the coming turns as it was before a stored action that is being undone.
 * @param {number[]} order
 * @param {Turn} undone
 * @param {Turn[]} turns  those that are left
 */
function orderBefore(order, { action, seat }, turns) {
	if (usesTurn(action)) return extendOrder([Number(seat), ...order]);
	if (action.extra_turn) return order.slice(1);
	const challenged = action.type === "challenge" && playToChallenge(turns);
	return challenged ? extendOrder([Number(challenged.seat)]).slice(1) : order;
}

/**
 * Applies the waiting entries to the stored game. Returns the turns, the seat proposed for the next turn, and
 * `handovers`, which say to whom each waiting entry passes the clock.
 */
export function project() {
	const { view } = state;
	const turns = [...view.turns];
	/** @type {Turn[]} */
	const undone = [];
	/** @type {ClockChange[]} */
	const handovers = [];
	const earlierOrders = [];
	let order = extendOrder(view.upcoming);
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

/** Returns the turns that come before the draft. */
export function turnsBefore() {
	const { correction } = state;
	return correction ? correction.turns.slice(0, correction.from) : project().turns;
}

/**
 * Returns the latest turn if it is a play that nobody has challenged, or else null.
 * @param {Turn[]} turns
 */
export function playToChallenge(turns) {
	const last = turns.filter(({ action }) => usesTurn(action) || action.type === "challenge").pop();
	return last && ["play", "points"].includes(last.action.type) ? last : null;
}

/** @type {{turns: string, source?: Turn[], board: Board}} */
let cache = { turns: "", board: new Map() };

/** Returns the board before the draft. It is cached, because each touch asks for it many times. */
export function boardBefore() {
	const before = turnsBefore();
	const turns = JSON.stringify([before.length, before.filter((turn) => turn.waiting)]);
	const source = (state.correction ?? state.view).turns;
	if (cache.source !== source || cache.turns !== turns) cache = { turns, source, board: boardOf(before) };
	return cache.board;
}

/**
 * Returns the board that some turns leave, without the plays that were challenged off.
 * @param {Turn[]} turns
 * @returns {Board}
 */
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
