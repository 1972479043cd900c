// Keeps what is typed in a form on this device until the server has it, so that a reload or Back loses nothing.
// The form's data-version names what the server holds. A copy of any other version has been stored or overtaken.
import { one } from "../common/dom.js";

export const form = /** @type {HTMLFormElement} */ (one("form[data-version]"));
const key = `desk:${new URL(form.action).pathname}`;
const version = form.dataset.version;
const KEPT = "input[name]:not([type=hidden], [type=file], [data-unkept]), textarea, select";
const fields = /** @type {HTMLInputElement[]} */ (Array.from(form.querySelectorAll(KEPT)));

/** @param {HTMLInputElement} field */
const isTicked = (field) => field.type === "radio" || field.type === "checkbox";
/** @param {HTMLInputElement} field */
const nameOf = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);

/** Copies the form to this device. A script that changes a field calls this, since that fires no event. */
export function keep(sent = false) {
	const values = Object.fromEntries(fields.map((each) => [nameOf(each), isTicked(each) ? each.checked : each.value]));
	try {
		localStorage.setItem(key, JSON.stringify({ version, sent, values }));
	} catch {
		// With storage off or full, the form is still stored whenever it is sent.
	}
}

export function forget() {
	try {
		localStorage.removeItem(key);
	} catch {
		// Nothing was kept.
	}
}

function restore() {
	try {
		const kept = JSON.parse(localStorage.getItem(key) ?? "null");
		const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
		// A form that was stored leads here by a redirect, and may have left the version as it was.
		if (kept?.version !== version || (kept.sent && arrival?.redirectCount)) return forget();
		for (const field of fields) {
			const value = kept.values[nameOf(field)];
			if (typeof value === "boolean") field.checked = value;
			else if (value !== undefined) field.value = value;
		}
	} catch {
		forget();
	}
}

restore();
form.addEventListener("input", () => keep());
// A form with no version is not stored until it is right, and comes back filled in if it is refused.
form.addEventListener("submit", () => (version ? keep(true) : forget()));
