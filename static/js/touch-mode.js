// Runs before the page is drawn, so that the plain forms never flash up.
document.documentElement.classList.add("touch");
// If the touch screen's code does not arrive, they come back.
addEventListener(
	"error",
	({ target }) => target instanceof HTMLScriptElement && document.documentElement.classList.remove("touch"),
	true,
);
