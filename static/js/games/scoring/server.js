// Requests to the server. None throws: one that got no usable answer has status 0.
import { one } from "../../common/dom.js";
import { api, readGameJson } from "./state.js";

const PATIENCE = 6000;
const token = /** @type {HTMLInputElement} */ (one("[name=csrf_token]")).value;

/**
 * @param {string} path @param {object | null} body @param {Record<string, string>} [headers]
 * @returns {Promise<{status: number, json: any}>}
 */
export async function call(path, body, headers = {}) {
	const stop = new AbortController();
	const timer = setTimeout(() => stop.abort(), PATIENCE);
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

/** Why a reply says nothing about what was asked, if so. @param {{status: number, json: any}} reply */
export function troubleWith({ status, json }) {
	if (status === 0) return "The server cannot be reached.";
	if (json?.error?.code === "csrf") return "Reload this page to send them.";
	return status === 401 || status >= 500 ? String(json.error.message) : "";
}
