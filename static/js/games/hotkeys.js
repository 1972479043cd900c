// A key follows the link that names it in data-hotkey.
import { all } from "../common/dom.js";

document.addEventListener("keydown", (event) => {
	if (event.altKey || event.ctrlKey || event.metaKey) return;
	all("[data-hotkey]")
		.find((link) => link.dataset.hotkey === event.key)
		?.click();
});
