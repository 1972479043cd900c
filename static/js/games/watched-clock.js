// The clock of a game that is being watched. It polls the server, and counts down by itself in between.
import { one } from "../common/dom.js";
import { drawClockFaces } from "./clock-faces.js";

const POLL_MS = 2000;
const REDRAW_MS = 250;

const address = String(one("[data-clock-at]").dataset.clockAt);
/** @type {Clock | null} */
let clock = null;
let readAt = 0;

async function read() {
	if (document.hidden) return;
	// live-updates.js tells the viewer when the server cannot be reached.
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
setInterval(read, POLL_MS);
setInterval(draw, REDRAW_MS);
