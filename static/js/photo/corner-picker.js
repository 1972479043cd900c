// A picture on which four corners are placed by touch, by dragging or by the arrow keys.
import { attribute, make } from "../common/dom.js";

/** @typedef {{x: number, y: number}} Spot  across and down, as shares of the picture's width and height */
/** @typedef {Spot & {placed: boolean, handle: HTMLElement}} Corner */

// A touch within this many pixels of a placed corner takes hold of it where it is.
const GRIP = 28;
const KEY_STEP = 0.005;
const LOUPE_PIXELS = 240;
// How much of the picture's longer side the loupe shows.
const LOUPE_SHARE = 0.14;
const INK = "#ffe600";
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number} share */
const inside = (share) => Math.min(1, Math.max(0, share));
/** @param {HTMLCanvasElement} canvas */
const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * Makes the picker's element. `onChange` is given the corners placed so far, whenever one moves.
 * @param {ImageBitmap} picture
 * @param {(placed: Spot[]) => void} onChange
 */
export function cornerPicker(picture, onChange) {
	const canvas = Object.assign(document.createElement("canvas"), { width: picture.width, height: picture.height });
	const loupe = Object.assign(document.createElement("canvas"), { width: LOUPE_PIXELS, height: LOUPE_PIXELS });
	loupe.className = "loupe";
	loupe.hidden = true;
	/** @type {Corner[]} */
	const corners = [0, 1, 2, 3].map((index) => {
		const handle = make("button.corner");
		attribute(handle, "type", "button");
		attribute(handle, "aria-label", `Corner ${index + 1}. The arrow keys move it.`);
		return { x: index % 3 ? 0.8 : 0.2, y: index < 2 ? 0.2 : 0.8, placed: false, handle };
	});
	const frame = make("div.corner-picker", canvas, loupe, ...corners.map(({ handle }) => handle));

	function draw() {
		const placed = corners.filter((corner) => corner.placed);
		drawOutline(canvas, picture, placed);
		for (const { x, y, placed: isPlaced, handle } of corners) {
			Object.assign(handle.style, { left: `${100 * x}%`, top: `${100 * y}%` });
			handle.classList.toggle("placed", isPlaced);
		}
		onChange(placed);
	}

	/**
	 * @param {Corner} corner
	 * @param {number} x
	 * @param {number} y
	 */
	function place(corner, x, y) {
		Object.assign(corner, { x: inside(x), y: inside(y), placed: true });
		draw();
	}

	frame.addEventListener("pointerdown", (down) => {
		if (!down.isPrimary) return;
		down.preventDefault();
		const box = canvas.getBoundingClientRect();
		const touched = { x: (down.clientX - box.left) / box.width, y: (down.clientY - box.top) / box.height };
		const { corner, from } = cornerFor(corners, touched, box);
		/** @param {PointerEvent} event */
		const drag = ({ clientX, clientY, isPrimary }) => {
			if (!isPrimary) return;
			place(corner, from.x + (clientX - down.clientX) / box.width, from.y + (clientY - down.clientY) / box.height);
			drawLoupe(loupe, picture, corner);
		};
		frame.setPointerCapture(down.pointerId);
		frame.onpointermove = drag;
		drag(down);
	});
	for (const end of ["pointerup", "pointercancel"]) {
		frame.addEventListener(end, () => {
			frame.onpointermove = null;
			loupe.hidden = true;
		});
	}
	for (const corner of corners) {
		corner.handle.addEventListener("keydown", (event) => {
			if (!(event.key in ARROWS)) return;
			event.preventDefault();
			const [across, down] = ARROWS[event.key].map((way) => way * KEY_STEP * (event.shiftKey ? 10 : 1));
			place(corner, corner.x + across, corner.y + down);
		});
	}
	draw();
	return frame;
}

/**
 * Returns the corner that a touch moves, and where it starts from: a placed one under the finger, or else one that has
 * yet to be placed, or else the nearest.
 * @param {Corner[]} corners
 * @param {Spot} touched
 * @param {DOMRect} box  the picture on the screen
 */
function cornerFor(corners, touched, box) {
	/** @param {Spot} spot */
	const away = ({ x, y }) => Math.hypot((x - touched.x) * box.width, (y - touched.y) * box.height);
	const nearest = [...corners].sort((first, second) => away(first) - away(second));
	const held = nearest.find((corner) => corner.placed && away(corner) < GRIP);
	if (held) return { corner: held, from: { x: held.x, y: held.y } };
	return { corner: nearest.find(({ placed }) => !placed) ?? nearest[0], from: touched };
}

/**
 * Draws the picture, with a line round the corners once all four are placed.
 * @param {HTMLCanvasElement} canvas
 * @param {ImageBitmap} picture
 * @param {Spot[]} spots
 */
function drawOutline(canvas, picture, spots) {
	const pen = penOf(canvas);
	pen.drawImage(picture, 0, 0);
	if (spots.length < 4) return;
	const middleX = spots.reduce((sum, { x }) => sum + x, 0) / spots.length;
	const middleY = spots.reduce((sum, { y }) => sum + y, 0) / spots.length;
	/** @param {Spot} spot */
	const angle = ({ x, y }) => Math.atan2(y - middleY, x - middleX);
	pen.beginPath();
	for (const { x, y } of [...spots].sort((first, second) => angle(first) - angle(second))) {
		pen.lineTo(x * canvas.width, y * canvas.height);
	}
	pen.closePath();
	Object.assign(pen, { strokeStyle: INK, lineWidth: Math.max(canvas.width, canvas.height) / 250 });
	pen.stroke();
}

/**
 * Shows the picture round a corner, enlarged, on the side away from the finger that covers it.
 * @param {HTMLCanvasElement} loupe
 * @param {ImageBitmap} picture
 * @param {Spot} spot
 */
function drawLoupe(loupe, picture, { x, y }) {
	const zoom = LOUPE_PIXELS / (LOUPE_SHARE * Math.max(picture.width, picture.height));
	const middle = LOUPE_PIXELS / 2;
	const [width, height] = [picture.width * zoom, picture.height * zoom];
	const pen = penOf(loupe);
	pen.clearRect(0, 0, LOUPE_PIXELS, LOUPE_PIXELS);
	pen.drawImage(picture, middle - x * width, middle - y * height, width, height);
	pen.fillStyle = INK;
	pen.fillRect(middle - 1, 0, 2, LOUPE_PIXELS);
	pen.fillRect(0, middle - 1, LOUPE_PIXELS, 2);
	loupe.classList.toggle("right", x < 0.5);
	loupe.hidden = false;
}
