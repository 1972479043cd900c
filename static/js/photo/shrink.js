// Makes a photograph small enough to send over a club's Wi-Fi.

const LONGEST_SIDE = 1600;
const QUALITY = 0.9;
const UNREADABLE = "That file is not a picture that this browser can open. Take a photograph, or choose a JPEG or PNG.";

/**
 * Returns a picture as a JPEG of at most 1,600 pixels a side. If the file is no picture, it rejects with an Error whose
 * message can be shown. The browser turns it upright; an older one may not, and the reader takes a board any way up.
 * @param {Blob} file
 * @returns {Promise<Blob>}
 */
export async function shrink(file) {
	// An <img> will not do, since the pages' security policy refuses blob: addresses.
	const picture = await createImageBitmap(file).catch(() => null);
	if (!picture) throw new Error(UNREADABLE);
	const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
	const [width, height] = [picture.width, picture.height].map((side) => Math.max(1, Math.round(side * scale)));
	const canvas = Object.assign(document.createElement("canvas"), { width, height });
	const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
	pen.imageSmoothingQuality = "high";
	pen.drawImage(picture, 0, 0, width, height);
	picture.close();
	/** @type {Blob | null} */
	const jpeg = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
	// Safari is slow to free a canvas, and limits the memory of all of them together.
	canvas.width = 0;
	if (!jpeg) throw new Error(UNREADABLE);
	return jpeg;
}
