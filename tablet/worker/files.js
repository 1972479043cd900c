// The release's own files, which the service worker serves from the device.
import { ROOT } from "../site.js";

const LENGTH_DIGITS = 10;

/** @param {string} name */
export const readFile = async (name) => new Uint8Array(await (await fetch(ROOT + name)).arrayBuffer());

/**
 * Returns a bundle of Python's files as Emscripten's WORKERFS mounts it, which reads a file only when Python does.
 *
 * A bundle has the length of its index in ten digits, then that index as JSON, and then the files' contents.
 * @param {string} name
 */
export async function readBundle(name) {
	const bundle = await (await fetch(`${ROOT}python/${name}.bundle`)).blob();
	const indexEnd = LENGTH_DIGITS + Number(await bundle.slice(0, LENGTH_DIGITS).text());
	const files = JSON.parse(await bundle.slice(LENGTH_DIGITS, indexEnd).text());
	// WORKERFS slices out every file at once, and a real blob for each would add half a second to the start.
	/** @type {(start: number, end: number) => {size: number, slice: (from: number, to: number) => Blob}} */
	const slice = (start, end) => ({
		size: end - start,
		slice: (from, to) => bundle.slice(indexEnd + start + from, indexEnd + Math.min(start + to, end)),
	});
	return { metadata: { files }, blob: { slice } };
}
