// Runs before the page is drawn, so that the plain forms never flash up. The oldest browser must be able to read it.
document.documentElement.classList.add("touch");
// Modules have run by this event. If the touch screen's did not arrive, parse or start, the plain forms come back.
document.addEventListener("DOMContentLoaded", showPlainFormsUnlessReady);

function showPlainFormsUnlessReady() {
	if (!document.querySelector(".game[data-ready]")) document.documentElement.classList.remove("touch");
}
