// A copy of Python's memory with the app loaded, from which it starts several times as quickly. The device makes its
// own, which keeps the download small. It holds none of the user's data, and can be thrown away at any time.
// This uses parts of Pyodide that are private, so check it against each new version.
import { ours, ROOT } from "../site.js";
import { readFile } from "./files.js";

const CACHE = ours("snapshot");

/**
 * `head` is what Pyodide puts before the memory. `size` is the memory's, and `memory` has all but its last zeros.
 * @typedef {{head: Uint8Array, size: number, functions: number, memory: ReadableStream<Uint8Array>}} Snapshot
 */

/** Returns a key that changes with whatever a snapshot depends on. */
async function currentKey() {
	const release = new TextDecoder().decode(await readFile("release.txt"));
	const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
	return `${ROOT}snapshot?${new URLSearchParams({ release, zone, browser: navigator.userAgent })}`;
}

/**
 * Returns how many compiled functions are loaded. A snapshot fits only an interpreter that has as many as it had.
 * @param {any} module  Emscripten's module.
 */
const countFunctions = (module) => module.wasmTable.length - module.freeTableIndexes.length;

/**
 * Returns the snapshot for this release, if there is one. Its memory is not read yet.
 * @returns {Promise<Snapshot | undefined>}
 */
export async function findSnapshot() {
	const key = await currentKey();
	const [facts, memory] = await Promise.all(
		[`${key}&facts`, key].map((address) => caches.match(address, { cacheName: CACHE })),
	);
	if (!facts || !memory?.body) return undefined;
	const { head, size, functions } = await facts.json();
	return { head: Uint8Array.from(head), size, functions, memory: memory.body };
}

/**
 * Fills a new interpreter's memory. Pyodide could, but only from a whole copy, which takes as long again to make.
 * @param {any} module  Emscripten's module, in which Python has not been run.
 * @param {Snapshot} snapshot
 */
export async function restoreMemory(module, { size, functions, memory }) {
	if (functions !== countFunctions(module)) throw new Error("The snapshot does not fit.");
	if (!module.growMemory(size)) throw new Error("There is not enough memory. Close some other apps.");
	const reader = memory.getReader();
	let filled = 0;
	for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
		module.HEAPU8.set(chunk.value, filled);
		filled += chunk.value.length;
	}
}

/**
 * Keeps a snapshot of Python as it is, in place of any other. Without one, the next start is only slower.
 * @param {any} pyodide
 */
export async function keepSnapshot(pyodide) {
	try {
		// Python would later close an open file's number, which by then would be another file's.
		const openFile = pyodide.FS.streams.slice(3).find(Boolean);
		if (openFile) throw new Error(`${openFile.path} is open.`);
		/** @type {Uint8Array<ArrayBuffer>} */
		const whole = pyodide.makeMemorySnapshot();
		const size = pyodide._module.HEAPU8.length;
		const head = whole.subarray(0, whole.length - size);
		let end = whole.length;
		while (whole[end - 1] === 0) end -= 1;

		await dropSnapshot();
		const [cache, key] = await Promise.all([caches.open(CACHE), currentKey()]);
		await cache.put(key, new Response(whole.subarray(head.length, end)));
		const facts = { head: [...head], size, functions: countFunctions(pyodide._module) };
		await cache.put(`${key}&facts`, new Response(JSON.stringify(facts)));
	} catch (error) {
		console.warn("No snapshot was kept.", error);
	}
}

export async function dropSnapshot() {
	if (!(await caches.has(CACHE))) return;
	// Deleting the cache itself would free its room only later.
	const cache = await caches.open(CACHE);
	for (const request of await cache.keys()) await cache.delete(request);
}
