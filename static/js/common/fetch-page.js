// Asking the server for the page that is open, so that a script can show a part of the answer without a reload.

/**
 * Requests this page's address. The request, and the reading of its reply, fail once the time is up.
 * @param {number} timeoutMs
 * @param {RequestInit} options
 */
export function fetchThisPage(timeoutMs, options) {
	// Safari 15 has no AbortSignal.timeout.
	const stop = new AbortController();
	setTimeout(() => stop.abort(), timeoutMs);
	return fetch(location.href, { ...options, signal: stop.signal });
}

/**
 * Reads a reply as an HTML document.
 * @param {Response} reply
 */
export const parsePage = async (reply) => new DOMParser().parseFromString(await reply.text(), "text/html");
