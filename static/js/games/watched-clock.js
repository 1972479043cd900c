// The clock of a game that is being watched. It asks the server often, and runs on by itself in between.

import { one } from "../common/dom.js";
import { drawClockFaces } from "./clock-faces.js";

const address = String(one("[data-clock-at]").dataset.clockAt);
/** @type {Clock | null} */
let clock = null;
let readAt = 0;

async function read() {
	if (document.hidden) return;
	// live.js tells the viewer when the server cannot be reached.
	const reply = await fetch(address).catch(() => null);
	if (!reply?.ok) return;
	clock = (await reply.json()).clock;
	readAt = Date.now();
}

function draw() {
	if (!clock) return;
	const running = clock.paused ? null : clock.seat;
	drawClockFaces(clock.left_ms.map((left, seat) => (seat === running ? left - (Date.now() - readAt) : left)));
}

read();
setInterval(read, 2000);
setInterval(draw, 250);
