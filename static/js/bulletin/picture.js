// Draws a bulletin on canvases. The browser does it because the device has fonts for every script, and we ship few.
import { heightOf, inColumns } from "./columns.js";
import { bodyStrips, STRIP_WIDTH, titleStrips } from "./strips.js";

/** @typedef {import("./strips.js").Strip} Strip */
/** @typedef {import("./strips.js").Bulletin} Bulletin */

const BORDER = 24;
// With its title, a part is about the shape of a phone's screen, and small enough that a chat shrinks it little.
const PART_HEIGHT = 1500;
const TALLEST_SINGLE_COLUMN = 2400;
const MOST_PIXELS = 16_000_000; // Safari leaves a larger canvas blank.
const PAPER = "#fffdf8";
const SHADE = "#f1ebdd";

/** @param {HTMLCanvasElement} canvas */
const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @param {import("./strips.js").Style} style */
const fontOf = ({ weight, size }) => `${weight} ${size}px system-ui, -apple-system, "Segoe UI", Roboto, sans-serif`;

const ruler = penOf(document.createElement("canvas"));

/** @type {import("./strips.js").Measure} */
function measure(text, style) {
	ruler.font = fontOf(style);
	return ruler.measureText(text).width;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Strip[]} strips
 * @param {number} left
 * @param {number} top
 */
function drawStrips(pen, strips, left, top) {
	let stripTop = top;
	for (const { lines, height, shaded } of strips) {
		pen.fillStyle = SHADE;
		if (shaded) pen.fillRect(left, stripTop, STRIP_WIDTH, height);
		for (const { text, x, y, style } of lines) {
			pen.font = fontOf(style);
			pen.fillStyle = style.colour;
			pen.fillText(text, left + x, stripTop + y);
		}
		stripTop += height;
	}
}

/**
 * Returns a picture of a title over some columns.
 * @param {Strip[]} title
 * @param {Strip[][]} columns
 */
function draw(title, columns) {
	const width = BORDER + columns.length * (STRIP_WIDTH + BORDER);
	const height = 2 * BORDER + heightOf(title) + Math.max(...columns.map(heightOf));
	const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (width * height)));
	const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
	const pen = penOf(canvas);
	pen.scale(scale, scale);
	pen.fillStyle = PAPER;
	pen.fillRect(0, 0, width, height);
	pen.textBaseline = "middle";
	drawStrips(pen, title, BORDER, BORDER);
	for (const [index, column] of columns.entries()) {
		drawStrips(pen, column, BORDER + index * (STRIP_WIDTH + BORDER), BORDER + heightOf(title));
	}
	return canvas;
}

/**
 * Returns the bulletin as one picture. A long one is about square, since a chat shrinks a picture by its longer side.
 * @param {Bulletin} bulletin
 */
export function wholePicture(bulletin) {
	const strips = bodyStrips(bulletin, measure);
	const most = Math.max(TALLEST_SINGLE_COLUMN, 1.2 * Math.sqrt(heightOf(strips) * STRIP_WIDTH));
	return draw(titleStrips(bulletin, "", measure), inColumns(strips, most));
}

/**
 * Returns a function to draw each part of the bulletin. A phone shows a part whole, with no need to zoom.
 * @param {Bulletin} bulletin
 */
export function pictureParts(bulletin) {
	const columns = inColumns(bodyStrips(bulletin, measure), PART_HEIGHT);
	return columns.map(
		(column, index) => () => draw(titleStrips(bulletin, `${index + 1} of ${columns.length}`, measure), [column]),
	);
}
