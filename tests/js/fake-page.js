// Just enough of a browser for the scoring screen's modules to load under Node. Import it before any of them.
import { webcrypto } from "node:crypto";

const EQUIPMENT = { size: 15, centre: "H8", names: ["Ann", "Ben", "Cy"], rack_size: 7, challenge_costs_turn: true };

/** Returns the server's view of a new game of three, with some fields changed. */
export const view = (fields = {}) => ({
	tag: "tag",
	revision: `revision ${fields.seq ?? 0}`,
	seq: 0,
	clock: null,
	requests: [],
	upcoming: [0, 1, 2],
	active: [0, 1, 2],
	plain_undos: 0,
	turns: [],
	...fields,
});

const ELEMENTS = {
	"#game-data": { textContent: JSON.stringify({ equipment: EQUIPMENT, view: view() }) },
	".game": { dataset: { api: "/api/games/1" } },
	"[name=csrf_token]": { value: "token" },
};

/** What is in localStorage. */
export const storage = new Map();

globalThis.document = { querySelector: (selector) => ELEMENTS[selector], querySelectorAll: () => [] };
globalThis.localStorage = {
	getItem: (key) => storage.get(key) ?? null,
	setItem: (key, value) => storage.set(key, value),
	removeItem: (key) => storage.delete(key),
};
// Node 18 has no global `crypto`.
globalThis.crypto ??= webcrypto;
// No frame is ever drawn, so nothing is sent until a test calls `flush`.
globalThis.requestAnimationFrame = () => {};

/** Returns a seat's play of some new tiles, written as "F8 H, G8 O". */
export function play(seat, tiles) {
	const laid = tiles.split(", ").map((tile) => [...tile.split(" "), "letter"]);
	return { action: { type: "play" }, seat, label: tiles, laid };
}

export const pass = (seat) => ({ action: { type: "pass" }, seat, label: "Passed" });
export const UNDO = { action: { type: "undo" }, seat: null, label: "Undo" };
export const HORN = play(0, "F8 H, G8 O, H8 R, I8 N");
