// Asking the server with a time limit, usually for the page that is open, so that a script can show a part of it.

/**
 * Requests an address. The request, and the reading of its reply, fail once the time is up.
 * @param {string} address
 * @param {number} timeoutMs
 * @param {RequestInit} [options]
 */
export function fetchWithin(address, timeoutMs, options = {}) {
	// Safari 15 has no AbortSignal.timeout.
	const stop = new AbortController();
	setTimeout(() => stop.abort(), timeoutMs);
	return fetch(address, { ...options, signal: stop.signal });
}

/**
 * Requests this page's address, as `fetchWithin` does.
 * @param {number} timeoutMs
 * @param {RequestInit} options
 */
export const fetchThisPage = (timeoutMs, options) => fetchWithin(location.href, timeoutMs, options);

/**
 * Reads a reply as an HTML document.
 * @param {Response} reply
 */
export const parsePage = async (reply) => new DOMParser().parseFromString(await reply.text(), "text/html");
