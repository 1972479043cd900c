// Requests to this game's JSON routes.
import { one } from "../../common/dom.js";
import { api, readGameJson } from "./state.js";

const TIMEOUT_MS = 6000;
const token = /** @type {HTMLInputElement} */ (one("[name=csrf_token]")).value;

/**
 * Posts `body`, or makes a GET if it is null. It never throws: with no usable answer, the status is 0.
 * @param {string} path
 * @param {object | null} body
 * @param {Record<string, string>} [headers]
 * @returns {Promise<{status: number, json: any}>}
 */
export async function request(path, body, headers = {}) {
	const stop = new AbortController();
	const timer = setTimeout(() => stop.abort(), TIMEOUT_MS);
	try {
		const reply = await fetch(api + path, {
			method: body ? "POST" : "GET",
			body: body && JSON.stringify(body),
			headers: body ? { "Content-Type": "application/json", "X-CSRFToken": token } : headers,
			cache: "no-store",
			signal: stop.signal,
		});
		const json = reply.status === 304 ? null : readGameJson(await reply.text());
		return { status: json && !reply.ok && !json.error?.code ? 0 : reply.status, json };
	} catch {
		return { status: 0, json: null };
	} finally {
		clearTimeout(timer);
	}
}

/**
 * Returns why the server cannot be used, or "" if it dealt with the request. A refusal of an entry is not trouble.
 * @param {{status: number, json: any}} reply
 */
export function troubleWith({ status, json }) {
	if (status === 0) return "The server cannot be reached.";
	if (json?.error?.code === "csrf") return "Reload this page to send them.";
	return status === 401 || status >= 500 ? String(json.error.message) : "";
}
