// Makes a photograph small enough to send over a club's Wi-Fi, and turns it the right way up.
import { takeOrientation } from "./exif.js";

const LONGEST_SIDE = 1600;
const QUALITY = 0.9;
const UNREADABLE = "That file is not a picture that this browser can open. Take a photograph, or choose a JPEG or PNG.";

/**
 * The canvas transform that sets a picture upright, for each EXIF orientation. From 5 on, width and height change places.
 * @type {Record<number, [number, number, number, number]>}
 */
const UPRIGHT = {
	1: [1, 0, 0, 1],
	2: [-1, 0, 0, 1],
	3: [-1, 0, 0, -1],
	4: [1, 0, 0, -1],
	5: [0, 1, 1, 0],
	6: [0, 1, -1, 0],
	7: [0, -1, -1, 0],
	8: [0, -1, 1, 0],
};

/**
 * Returns a picture as an upright JPEG of at most 1,600 pixels a side. If the file is no picture, it rejects with an
 * Error whose message can be shown.
 * @param {Blob} file
 * @returns {Promise<Blob>}
 */
export async function shrink(file) {
	const { picture, orientation } = await open(file);
	const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
	const [width, height] = [picture.width, picture.height].map((side) => Math.max(1, Math.round(side * scale)));
	const canvas = document.createElement("canvas");
	[canvas.width, canvas.height] = orientation < 5 ? [width, height] : [height, width];
	const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
	pen.imageSmoothingQuality = "high";
	pen.setTransform(...UPRIGHT[orientation], canvas.width / 2, canvas.height / 2);
	pen.drawImage(picture, -width / 2, -height / 2, width, height);
	picture.close();
	/** @type {Blob | null} */
	const jpeg = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
	// Safari is slow to free a canvas, and limits the memory of all of them together.
	canvas.width = 0;
	if (!jpeg) throw new Error(UNREADABLE);
	return jpeg;
}

/**
 * Decodes a file as the camera stored it. An <img> will not do, since the pages' security policy refuses blob: addresses.
 * @param {Blob} file
 */
async function open(file) {
	try {
		const { orientation, unturned } = await takeOrientation(file);
		return { picture: await createImageBitmap(unturned), orientation };
	} catch {
		throw new Error(UNREADABLE);
	}
}
