// Keeps each typed slip on this device until the server has taken it or the director has dropped it.
// A warning on leaving the page is not enough: iOS gives none, and may close a page that is out of view.

// The path names the event. Each slip has a key of its own, so that two tabs never write over each other's.
const PREFIX = `slip:${location.pathname}:`;

/**
 * Returns what tells one typing of a slip from any other. The answer to a question about it has the same.
 * @param {FormData} slip
 */
export const nonceOf = (slip) => String(slip.get("nonce"));

/** @param {FormData} slip */
export function keep(slip) {
	/** @type {Record<string, FormDataEntryValue>} */
	const fields = {};
	slip.forEach((value, name) => {
		if (name !== "csrf_token") fields[name] = value;
	});
	try {
		localStorage.setItem(PREFIX + nonceOf(slip), JSON.stringify({ time: Date.now(), fields }));
	} catch {
		// With storage off or full, the slip is still sent, and stays in view if it is not taken.
	}
}

/** @param {string} nonce */
export function forget(nonce) {
	try {
		localStorage.removeItem(PREFIX + nonce);
	} catch {
		// Nothing was kept.
	}
}

/** Returns this event's kept slips, in the order in which they were sent. */
export function keptSlips() {
	try {
		const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
		const kept = keys.map((key) => JSON.parse(localStorage.getItem(key) ?? ""));
		kept.sort((one, other) => one.time - other.time);
		return kept.map(({ fields }) => {
			const slip = new FormData();
			for (const [name, value] of Object.entries(fields)) slip.set(name, value);
			return slip;
		});
	} catch {
		return [];
	}
}
