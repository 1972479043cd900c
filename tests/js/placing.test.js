// Where typed tiles go on the board.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HORN } from "./fake-page.js";

const { distance, firstClash, neighbours, placeTiles, shifted, stepFrom, tileText, wordsOf } = await import(
	"../../static/js/games/scoring/draft/placing.js"
);

const ACROSS = false;
const DOWN = true;
const WITH_HORN = new Map(HORN.laid.map((tile) => [tile[0], { tile, turn: HORN }]));

/** Returns a draft of these letters. With no direction, the screen guesses one. */
function typed(start, letters, down = null) {
	return { start, down, tiles: [...letters].map((letter) => ({ letter, kind: "letter" })) };
}

const squaresOf = ({ laid }) => laid.map(([square]) => square);

test("a step goes across or down, and never off the board", () => {
	assert.equal(stepFrom("H8", ACROSS, 2), "J8");
	assert.equal(stepFrom("H9", DOWN, 1), "H10");
	assert.equal(stepFrom("A1", ACROSS, -1), null);
	assert.equal(stepFrom("O15", DOWN, 1), null);
});

test("a corner has two neighbours", () => {
	assert.deepEqual(neighbours("A1").sort(), ["A2", "B1"]);
});

test("distance counts squares along a row or a column", () => {
	assert.equal(distance("F8", "I8"), 3);
	assert.equal(distance("H9", "H12"), 3);
});

test("a square is shifted as far as another has moved", () => {
	assert.equal(shifted("E10", "E8", "F9"), "F11");
	assert.equal(shifted("O1", "E8", "F8"), null);
});

test("tiles are written as the routes take them", () => {
	assert.equal(tileText("A", "letter"), "A");
	assert.equal(tileText("A", "blank"), "a");
	assert.equal(tileText("A", "power"), "*A");
	assert.equal(tileText("CH", "blank"), "[ch]");
	assert.equal(tileText("", "blank"), "?");
});

test("the first word goes the way that covers the centre", () => {
	assert.equal(placeTiles(typed("F8", "HORN"), new Map()).down, ACROSS);
	assert.equal(placeTiles(typed("H6", "HORN"), new Map()).down, DOWN);
	assert.equal(placeTiles(typed("A1", "HORN"), new Map()).fits, false);
});

test("the whole word and only its new tiles make the same play", () => {
	for (const letters of ["FARM", "FAM"]) {
		const placed = placeTiles(typed("H6", letters), WITH_HORN);
		assert.deepEqual(squaresOf(placed), ["H6", "H7", "H9"]);
		assert.equal(placed.word, "FA.M");
		assert.equal(placed.next, "H10");
	}
});

test("each laid tile knows which typed tile it is", () => {
	assert.deepEqual(placeTiles(typed("H6", "FARM"), WITH_HORN).indexes, [0, 1, 3]);
});

test("tiles can go at both ends of a word", () => {
	assert.equal(placeTiles(typed("E8", "TS"), WITH_HORN).word, "T....S");
});

test("a word that spells out a tile on the board is preferred to one that only fits", () => {
	assert.equal(placeTiles(typed("H7", "ARM"), WITH_HORN).down, DOWN);
	assert.equal(placeTiles(typed("H7", "AT"), WITH_HORN).down, ACROSS);
});

test("a word that does not fit yet points the way in which it soon would", () => {
	const placed = placeTiles(typed("H4", "S"), WITH_HORN);
	assert.equal(placed.fits, false);
	assert.equal(placed.down, DOWN);
});

test("a chosen direction is kept even if the word does not fit", () => {
	const placed = placeTiles(typed("H6", "FAM", ACROSS), WITH_HORN);
	assert.deepEqual(squaresOf(placed), ["H6", "I6", "J6"]);
	assert.equal(placed.fits, false);
});

test("a word that runs off the board does not fit", () => {
	assert.equal(placeTiles(typed("J8", "ABCDEF", ACROSS), WITH_HORN).fits, true);
	assert.equal(placeTiles(typed("J8", "ABCDEFG", ACROSS), WITH_HORN).fits, false);
});

test("a clash is a typed letter that falls on a different tile", () => {
	assert.equal(firstClash(typed("H6", "FARM"), WITH_HORN, DOWN), null);
	const { square, letter } = firstClash(typed("H6", "FAME"), WITH_HORN, DOWN);
	assert.deepEqual({ square, letter }, { square: "H8", letter: "M" });
});

test("a play's words are its main word and then its cross-words", () => {
	const { laid } = placeTiles(typed("J7", "AS", DOWN), WITH_HORN);
	assert.deepEqual(wordsOf(laid, DOWN, WITH_HORN), ["AS", "HORNS"]);
});
