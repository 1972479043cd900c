// Only one window may have the data open, since each would keep a copy of its own in memory.

import { ours } from "../site.js";
import { element, showScreen } from "./screens.js";

// A page that is reloaded keeps its lock for a moment.
const PATIENCE_MS = 1000;

/**
 * Returns once this window has the data to itself: when the other window closes, or someone chooses this one.
 * @param {() => void} onLost  Called if another window then takes it.
 */
export async function becomeTheOneWindow(onLost) {
	const asking = setTimeout(() => showScreen("elsewhere"), PATIENCE_MS);
	const waiting = new AbortController();
	await new Promise((granted) => {
		/** @param {LockOptions} options */
		function request(options) {
			let isHeld = false;
			const holdForEver = () => {
				isHeld = true;
				granted(null);
				return new Promise(() => {});
			};
			navigator.locks.request(ours("window"), options, holdForEver).catch(() => isHeld && lose());
		}
		request({ signal: waiting.signal });
		// The other window may be frozen in the background, so the lock is taken rather than asked for.
		element("use-here").onclick = () => {
			waiting.abort();
			request({ steal: true });
		};
	});
	clearTimeout(asking);
	showScreen();

	function lose() {
		onLost();
		showScreen("elsewhere");
		element("use-here").onclick = () =>
			navigator.locks.request(ours("window"), { steal: true }, () => location.reload());
	}
}
