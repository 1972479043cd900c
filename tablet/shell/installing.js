// Guiding people to install the app before their first game, while there is nothing to leave behind in a tab.

import { DISK } from "../site.js";
import { element, showScreen } from "./screens.js";

/** Returns whether to show how to install: not once that is done, nor where there is data already. */
export async function needsGuide() {
	const isInstalled = matchMedia("(display-mode: standalone)").matches || /** @type {any} */ (navigator).standalone;
	return !isInstalled && !(await indexedDB.databases()).some(({ name }) => name === DISK);
}

/** Shows how to install, and returns once the app is to start in this window. */
export async function guideInstalling() {
	showScreen("install");
	showSteps(navigator.vendor.startsWith("Apple") ? "apple" : "other");

	// Chrome lets a page do it with one touch.
	addEventListener("beforeinstallprompt", (offer) => {
		offer.preventDefault();
		element("install-now").hidden = false;
		element("install-now").onclick = () => {
			element("install-now").hidden = true;
			/** @type {any} */ (offer).prompt();
		};
	});
	addEventListener("appinstalled", () => {
		showSteps("");
		element("install-now").hidden = true;
		element("installed").hidden = false;
	});

	await new Promise((resolve) => {
		element("stay-in-browser").addEventListener("click", resolve);
		// On a computer, Chrome installs by moving this very page into the app's window.
		matchMedia("(display-mode: standalone)").addEventListener("change", resolve);
	});
	showScreen();
}

/** @param {string} kind */
function showSteps(kind) {
	for (const steps of document.querySelectorAll("[data-steps]")) {
		steps.toggleAttribute("hidden", steps.getAttribute("data-steps") !== kind);
	}
}
