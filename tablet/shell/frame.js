// The frame that shows the app's pages. The shell keeps the page's address after its own #, for reloads and bookmarks.
import { ours, ROOT } from "../site.js";
import { element, showFailure } from "./screens.js";

const APP = `${ROOT}app`;
// A home screen's icon always opens the bare address. For this long, that goes back to the page that was open.
const RESUME_MS = 12 * 60 * 60 * 1000;

const frame = Object.assign(document.createElement("iframe"), { title: "Scorekeeper", name: "app", hidden: true });
// The address of the last page that came by GET. What a form's POST showed cannot be asked for again.
let reopenAt = "/";

function firstPath() {
	if (location.hash.startsWith("#/")) return location.hash.slice(1);
	const last = JSON.parse(localStorage.getItem(ours("last-page")) ?? "null");
	return last && Date.now() - last.time < RESUME_MS ? last.path : "/";
}

function rememberPage() {
	try {
		if (frame.isConnected)
			localStorage.setItem(ours("last-page"), JSON.stringify({ path: reopenAt, time: Date.now() }));
	} catch {
		// With the storage full, the app opens at its home page, which lists the games being played.
	}
}

/**
 * A browser heeds `autofocus` only once for each window, and this window shows many pages.
 * @param {Document} page
 */
function focusPage(page) {
	frame.contentWindow?.focus();
	if (page.activeElement === page.body) /** @type {HTMLElement?} */ (page.querySelector("[autofocus]"))?.focus();
}

/**
 * Gives the shell the page's title, text size and theme.
 * @param {Document} page
 */
function matchPage(page) {
	const darkStyles = 'link[href$="/dark.css"]';
	document.title = page.title || "Scorekeeper";
	document.documentElement.dataset.textSize = page.documentElement.dataset.textSize;
	const whenDark = page.querySelector(darkStyles)?.getAttribute("media") ?? "not all";
	document.querySelector(darkStyles)?.setAttribute("media", whenDark);
}

export const hasPage = () => !frame.hidden;

export const currentAddress = () => APP + reopenAt;

/**
 * Notes that a page can be opened again at this address.
 * @param {string} url
 */
export function noteAddress(url) {
	reopenAt = url.slice(APP.length);
}

/**
 * Shows the app in place of the shell's own screens.
 * @param {(page: Document) => void} onPage  Called whenever a page has loaded.
 */
export function openFrame(onPage) {
	frame.addEventListener("load", () => {
		const page = frame.contentDocument;
		if (!page) return showFailure("The browser could not show the page. Your games are as they were.");
		element("cover").hidden = true;
		frame.hidden = false;
		focusPage(page);
		matchPage(page);
		history.replaceState(null, "", `#${reopenAt}`);
		rememberPage();
		onPage(page);
	});
	document.addEventListener("visibilitychange", rememberPage);
	addEventListener("hashchange", () => location.hash === `#${reopenAt}` || goTo(APP + firstPath()));
	frame.src = APP + firstPath();
	document.body.append(frame);
}

/** @param {string} url */
export const goTo = (url) => frame.contentWindow?.location.replace(url);
