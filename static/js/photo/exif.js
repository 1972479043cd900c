// The note in a JPEG file that says which way up the camera was held. Browsers differ in whether they heed it.

// The note is in one of the file's first segments, each of which holds at most 64 kB.
const HEAD_BYTES = 256_000;
const START_OF_IMAGE = 0xffd8;
const EXIF_SEGMENT = 0xffe1;
const EXIF_NAME = 0x45786966; // "Exif"
const LITTLE_ENDIAN = 0x4949;
const ORIENTATION_TAG = 0x0112;

/**
 * Returns a picture's EXIF orientation, from 1 to 8, and the same picture marked as upright, which no browser turns.
 * @param {Blob} file
 * @returns {Promise<{orientation: number, unturned: Blob}>}
 */
export async function takeOrientation(file) {
	const head = new DataView(await file.slice(0, HEAD_BYTES).arrayBuffer());
	const found = findOrientation(head);
	if (!found) return { orientation: 1, unturned: file };
	const orientation = head.getUint16(found.at, found.little);
	head.setUint16(found.at, 1, found.little);
	return { orientation, unturned: new Blob([head, file.slice(HEAD_BYTES)], { type: "image/jpeg" }) };
}

/**
 * Returns where the orientation is and in which byte order, or null if the file has none or is damaged.
 * @param {DataView} head
 */
function findOrientation(head) {
	try {
		if (head.getUint16(0) !== START_OF_IMAGE) return null;
		let segment = 2;
		while (head.getUint16(segment) !== EXIF_SEGMENT || head.getUint32(segment + 4) !== EXIF_NAME) {
			if (head.getUint8(segment) !== 0xff) return null;
			segment += 2 + head.getUint16(segment + 2);
		}
		const exif = segment + 10;
		const little = head.getUint16(exif) === LITTLE_ENDIAN;
		const directory = exif + head.getUint32(exif + 4, little);
		for (let index = 0; index < head.getUint16(directory, little); index += 1) {
			const entry = directory + 2 + 12 * index;
			if (head.getUint16(entry, little) !== ORIENTATION_TAG) continue;
			const orientation = head.getUint16(entry + 8, little);
			return orientation >= 1 && orientation <= 8 ? { at: entry + 8, little } : null;
		}
		return null;
	} catch (error) {
		if (error instanceof RangeError) return null;
		throw error;
	}
}
