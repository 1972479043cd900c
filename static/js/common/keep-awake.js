// Keeps the screen on where the browser allows it. Elsewhere the page's advice on doing so by hand stays in view.
import { all } from "./dom.js";

async function keepAwake() {
	if (document.hidden || !navigator.wakeLock) return;
	const held = await navigator.wakeLock.request("screen").catch(() => null);
	for (const advice of all("[data-keep-awake]")) advice.hidden = Boolean(held);
}

document.addEventListener("visibilitychange", keepAwake);
keepAwake();
