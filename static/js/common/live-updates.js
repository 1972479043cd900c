// Keeps the part of a page marked data-live up to date, until a reply comes that is no longer so marked.
import { make, one } from "./dom.js";
import "./keep-awake.js";

const EVERY = 2000;
const warning = make("p.note.bad.out-of-touch", "Out of touch with the server. Trying again…");
warning.setAttribute("role", "status");
let shown = "";

async function refresh() {
	const stop = new AbortController();
	setTimeout(() => stop.abort(), 4 * EVERY);
	const reply = await fetch(location.href, { cache: "no-cache", signal: stop.signal });
	if (reply.status >= 500) throw new Error(reply.statusText);
	const tag = reply.headers.get("ETag") ?? "";
	if (tag && tag === shown) return;
	const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").querySelector("[data-live]");
	if (!fresh) return location.reload();
	shown = tag;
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
	setTimeout(poll, EVERY);
}

setTimeout(poll, EVERY / 2);
