// The word judge and Check a word. Words are judged without leaving the page, so that the station stays full screen
// and a network that is down loses nothing typed.
import { all, attribute, make, one } from "../common/dom.js";
import { fetchThisPage, parsePage } from "../common/fetch-page.js";

const TIMEOUT_MS = 4000;
const REFRESH_MS = 15000;
const NO_ANSWER = "Not judged: the server cannot be reached. Check the Wi-Fi and try again, or call the director.";

const form = /** @type {HTMLFormElement} */ (one("[data-judge]"));
/**
 * @param {string} name
 * @param {ParentNode} [within]
 */
const field = (name, within = form) => /** @type {HTMLInputElement} */ (one(`[name=${name}]`, within));
// Only one of these two is on the page: Check a word shows its verdict under the form.
const station = one(".station");
const answer = one("[data-answer]");

/**
 * Fetches this page, posting `body` if there is one. Resolves to null if no answer comes in time.
 * @param {FormData} [body]
 */
function fetchPage(body) {
	return fetchThisPage(TIMEOUT_MS, { method: body ? "POST" : "GET", body })
		.then(parsePage)
		.catch(() => null);
}

/**
 * Offers the word lists that a newer copy of the page has, and keeps the choice.
 * @param {Document | null} page
 */
function takeListsFrom(page) {
	const lists = field("word_list");
	const newer = page && field("word_list", page);
	if (!newer || newer.textContent === lists.textContent) return;
	const chosen = lists.value;
	lists.replaceChildren(...Array.from(newer.childNodes));
	lists.value = chosen;
	// A list that has been removed gives way to the default, whose value is empty.
	if (lists.value !== chosen) lists.value = "";
}

async function refreshLists() {
	if (!document.hidden) takeListsFrom(await fetchPage());
}

/**
 * Fills the station with a verdict, until its time is up or someone moves on.
 * @param {HTMLElement} verdict
 */
function showAtStation(verdict) {
	const timer = setTimeout(clear, 1000 * Number(verdict.dataset.clearAfter));
	/** @param {Event} [event] */
	function clear(event) {
		event?.preventDefault();
		clearTimeout(timer);
		verdict.replaceWith(station);
		field("words").value = "";
		field("words").focus();
	}
	one(".next", verdict).addEventListener("click", clear);
	station.replaceWith(verdict);
	refreshLists();
}

/** @param {string} message */
function showError(message) {
	const error = make("p.error", message);
	error.setAttribute("role", "alert");
	field("words").after(error);
	error.scrollIntoView({ block: "nearest" });
}

/** Sends the typed words, and shows the verdict or why there is none. */
async function judge() {
	for (const error of all(".error", form)) error.remove();
	attribute(field("word_list"), "aria-invalid", null);
	attribute(field("words"), "aria-invalid", null);
	answer?.replaceChildren();
	attribute(form, "aria-busy", true);
	const page = await fetchPage(new FormData(form));
	attribute(form, "aria-busy", null);
	takeListsFrom(page);
	const verdict = page && one("[data-verdict]", page);
	if (!verdict) showError(page?.querySelector("main .error, main .lead")?.textContent ?? NO_ANSWER);
	else if (station) showAtStation(verdict);
	else answer.append(verdict);
	(answer ?? verdict)?.scrollIntoView({ block: "nearest" });
	dispatchEvent(new Event("controls-changed"));
}

/** Sets up the Full screen button. Safari before 16.4 has it only under prefixed names, and an iPhone has none. */
function offerFullScreen() {
	const page = /** @type {any} */ (document);
	const root = page.documentElement;
	const button = one("[data-full-screen]");
	const isFull = () => Boolean(page.fullscreenElement ?? page.webkitFullscreenElement);
	// Only Safari has `standalone`, which is true when the page was opened from the home screen.
	const { standalone } = /** @type {{standalone?: boolean}} */ (navigator);
	const possible = Boolean(page.fullscreenEnabled ?? page.webkitFullscreenEnabled);
	button.hidden = !possible;
	one("[data-home-screen]").hidden = standalone ?? possible;
	button.addEventListener("click", () => {
		if (isFull()) (page.exitFullscreen ?? page.webkitExitFullscreen).call(page);
		else (root.requestFullscreen ?? root.webkitRequestFullscreen).call(root);
	});
	for (const change of ["fullscreenchange", "webkitfullscreenchange"]) {
		document.addEventListener(change, () => {
			button.textContent = isFull() ? "Leave full screen" : "Full screen";
		});
	}
}

form.addEventListener("submit", (event) => {
	event.preventDefault();
	if (!form.hasAttribute("aria-busy")) judge();
});
// Words typed afresh are a new look-up for the log. Pressing the button again is not.
field("words").addEventListener("input", () => {
	field("request_id").value = crypto.getRandomValues(new Uint32Array(4)).join("-");
});
// A list that was chosen by name goes into the address, so that a reload keeps it.
field("word_list").addEventListener("change", () => {
	const list = field("word_list").value;
	history.replaceState(null, "", location.pathname + (list && `?${new URLSearchParams({ list })}`));
});
setInterval(refreshLists, REFRESH_MS);
document.addEventListener("visibilitychange", refreshLists);
if (station) offerFullScreen();
