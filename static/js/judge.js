// The word judge station: it judges without leaving the page, so that it can stay full screen.
import { make, one } from "./dom.js";
import "./wake.js";

const asking = one("main");
const form = asking.querySelector("form");
let timer = 0;

function clear() {
	clearTimeout(timer);
	if (!form) return location.assign(asking.dataset.afresh ?? "");
	one("main").replaceWith(asking);
	const words = /** @type {HTMLInputElement} */ (one("[name=words]"));
	words.value = "";
	words.focus();
}

/** @param {HTMLElement} verdict */
function show(verdict) {
	one("main").replaceWith(verdict);
	timer = setTimeout(clear, 1000 * Number(verdict.dataset.clearAfter));
	one("a", verdict).addEventListener("click", (event) => {
		event.preventDefault();
		clear();
	});
}

form?.addEventListener("submit", async (event) => {
	event.preventDefault();
	form.querySelector(".error")?.remove();
	const text = await fetch(form.action, { method: "POST", body: new FormData(form) }).then(
		(reply) => reply.text(),
		() => "",
	);
	const page = new DOMParser().parseFromString(text, "text/html");
	if (page.querySelector("[data-clear-after]")) return show(one("main", page));
	const cause = page.querySelector(".error, .lead")?.textContent;
	const error = make("p.error", cause ?? "The server cannot be reached. Try again, or call the director.");
	error.setAttribute("role", "alert");
	form.prepend(error);
});

if (!form) show(asking);
else if (document.fullscreenEnabled) {
	one("[data-full-screen]").hidden = false;
	one("[data-full-screen]").addEventListener("click", () => document.documentElement.requestFullscreen());
}
