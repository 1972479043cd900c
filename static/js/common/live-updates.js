// Keeps the element marked data-live up to date by polling. When a reply has no such element, the page is reloaded.
import { make, one } from "./dom.js";
import { fetchThisPage, parsePage } from "./fetch-page.js";
import "./keep-awake.js";

const POLL_MS = 2000;
const warning = make("p.note.bad.out-of-touch", "Out of touch with the server. Trying again…");
warning.setAttribute("role", "status");
let shownEtag = "";

/** Fetches the page, and replaces the live element if it has changed. An open menu stays open. */
async function refresh() {
	const reply = await fetchThisPage(4 * POLL_MS, { cache: "no-cache" });
	if (reply.status >= 500) throw new Error(reply.statusText);
	const etag = reply.headers.get("ETag") ?? "";
	if (etag && etag === shownEtag) return;
	const fresh = (await parsePage(reply)).querySelector("[data-live]");
	if (!fresh) return location.reload();
	shownEtag = etag;
	fresh.querySelector(".menu")?.toggleAttribute("open", Boolean(document.querySelector(".menu[open]")));
	if (!fresh.isEqualNode(one("[data-live]"))) one("[data-live]").replaceWith(fresh);
}

async function poll() {
	try {
		if (!document.hidden) await refresh();
		warning.remove();
	} catch {
		document.body.append(warning);
	}
	setTimeout(poll, POLL_MS);
}

setTimeout(poll, POLL_MS / 2);
