// Shows a form's element marked data-waiting from when the form is sent until the next page comes.

/** @param {ParentNode} within @param {boolean} waiting */
function show(within, waiting) {
	within.querySelector("[data-waiting]")?.toggleAttribute("hidden", !waiting);
}

document.addEventListener("submit", (event) => {
	if (event.target instanceof HTMLFormElement) show(event.target, true);
});
window.addEventListener("pageshow", () => show(document, false));
