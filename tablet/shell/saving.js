// Handing over a file, such as a score sheet or a backup. A frame cannot do that itself.
import { showBar } from "./bar.js";

let lastAddress = "";

/**
 * Saves a file among the device's downloads. A browser may refuse that unless someone has just touched the screen, so
 * the bar offers it again, and offers the device's own sheet for printing and sharing.
 * @param {File} file
 */
export function saveFile(file) {
	URL.revokeObjectURL(lastAddress);
	lastAddress = URL.createObjectURL(file);
	const link = Object.assign(document.createElement("a"), { href: lastAddress, download: file.name });
	link.click();
	/** @type {Record<string, () => unknown>} */
	const buttons = {};
	if (navigator.canShare?.({ files: [file] })) {
		const label = file.type === "application/pdf" ? "Print or share" : "Share";
		buttons[label] = () => navigator.share({ files: [file] }).catch(() => {}); // It fails if the sheet is dismissed.
	}
	showBar(
		`Look for ${file.name} in your downloads.`,
		{ ...buttons, "Save again": () => link.click(), Close() {} },
		"good",
	);
}
