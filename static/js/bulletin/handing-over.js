// Hands a file or some text to the device: to its share sheet where it has one, and else as a download.

let lastAddress = "";

/**
 * Says whether the share sheet takes this kind of file. Only a page on https, or on the laptop itself, has a sheet.
 * @param {string} name
 * @param {string} type
 */
export const canShareFile = (name, type) => Boolean(navigator.canShare?.({ files: [new File([""], name, { type })] }));

/** @param {File} file */
export function saveFile(file) {
	URL.revokeObjectURL(lastAddress);
	lastAddress = URL.createObjectURL(file);
	// The tablet edition shows this page in a frame, which cannot hand over a file itself.
	Object.assign((top ?? window).document.createElement("a"), { href: lastAddress, download: file.name }).click();
}

/**
 * Opens the share sheet. If it will not open, `otherwise` is called. Closing it does nothing more.
 * @param {ShareData} data
 * @param {() => void} otherwise
 */
export async function share(data, otherwise) {
	try {
		await navigator.share(data);
	} catch (error) {
		// The second is a second tap, while the sheet is already open.
		if (!["AbortError", "InvalidStateError"].includes(/** @type {Error} */ (error).name)) otherwise();
	}
}

/** @param {File} file */
export const shareFile = (file) => share({ files: [file] }, () => saveFile(file));
