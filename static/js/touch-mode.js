// Runs before the page is drawn, so that the plain forms never flash up.
document.documentElement.classList.add("touch");
