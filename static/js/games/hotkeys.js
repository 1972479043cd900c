// Pressing a key follows the link whose data-hotkey names that key.
import { all } from "../common/dom.js";

document.addEventListener("keydown", (event) => {
	if (event.altKey || event.ctrlKey || event.metaKey) return;
	all("[data-hotkey]")
		.find((link) => link.dataset.hotkey === event.key)
		?.click();
});
