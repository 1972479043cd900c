// Stops the second tap of a double tap from pressing whatever the first tap brought up, on this page or the next. For a
// moment after a tap, an invisible cover lies over that spot. It is a plain script, not a module, so that it runs
// before the page shows.
(() => {
	const COVER_MS = 500;
	// Someone who sees no answer taps again. So a screen that changes this soon after a tap is covered afresh.
	const IMPATIENT_MS = 2000;
	const CONTROLS = "a, button, summary, [role=button]";
	// These are meant to be tapped twice running, such as a letter key for LL.
	const REPEATS = "[data-key], [data-digit], [data-repeats]";

	const cover = document.createElement("div");
	cover.className = "tap-cover";
	cover.addEventListener("animationend", () => cover.remove());
	cover.addEventListener("mousedown", (event) => event.preventDefault());

	/** @type {{x: number, y: number, time: number} | null} */
	let lastTap = null;
	let repeats = false;

	function coverLastTap() {
		cover.remove();
		if (!lastTap || Math.abs(Date.now() - lastTap.time) > IMPATIENT_MS) return;
		Object.assign(cover.style, { left: `${lastTap.x}px`, top: `${lastTap.y}px`, animationDuration: `${COVER_MS}ms` });
		document.documentElement.append(cover);
	}

	/** @param {MouseEvent} event */
	function noteTap({ target, detail, clientX: x, clientY: y }) {
		// A click with no detail came from a key or a script.
		if (!detail || target === cover || !(target instanceof Element)) return;
		lastTap = target.closest(CONTROLS) ? { x, y, time: Date.now() } : null;
		repeats = Boolean(target.closest(REPEATS));
		if (repeats) cover.remove();
		else coverLastTap();
	}

	function handToNextPage() {
		try {
			sessionStorage.setItem("last-tap", JSON.stringify(repeats ? null : lastTap));
		} catch {
			// With storage off or full, only this page is covered.
		}
	}

	function takeFromLastPage() {
		try {
			lastTap = JSON.parse(sessionStorage.getItem("last-tap") ?? "null");
		} catch {
			lastTap = null;
		}
		coverLastTap();
	}

	addEventListener("click", noteTap, true);
	addEventListener("controls-changed", coverLastTap);
	addEventListener("pagehide", handToNextPage);
	addEventListener("pageshow", ({ persisted }) => persisted && takeFromLastPage());
	takeFromLastPage();
})();
