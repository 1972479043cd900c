// Scrolls a projected page that nobody can reach: down a screenful at a time, then back to the top.
const SCROLL_EVERY_MS = 8000;

setInterval(() => {
	const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
	const behavior = matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth";
	scrollTo({ top: atEnd ? 0 : scrollY + 0.85 * innerHeight, behavior });
}, SCROLL_EVERY_MS);
