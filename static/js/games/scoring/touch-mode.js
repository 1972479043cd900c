// Chooses the touch screen over the plain forms. It runs before the page is drawn, so that the forms never flash up.
// The oldest browser must be able to parse it.
document.documentElement.classList.add("touch");
// Modules have run by this event. If the touch screen's did not arrive, parse or start, the plain forms come back.
document.addEventListener("DOMContentLoaded", showPlainFormsUnlessReady);

function showPlainFormsUnlessReady() {
	if (!document.querySelector(".game[data-ready]")) document.documentElement.classList.remove("touch");
}
