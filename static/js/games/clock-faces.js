// Draws each seat's time on its score card, for the scoring screen and for viewers.
import { all, write } from "../common/dom.js";

/**
 * Formats 125 seconds as "2:05".
 * @param {number} seconds
 */
export const minutesAndSeconds = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {number[]} left  milliseconds by seat, below zero once over */
export function drawClockFaces(left) {
	all("[data-clock]").forEach((face, seat) => {
		const seconds = Math.ceil(left[seat] / 1000);
		write(face, (seconds < 0 ? "−" : "") + minutesAndSeconds(Math.abs(seconds)));
		face.classList.toggle("over", seconds < 0);
	});
}
