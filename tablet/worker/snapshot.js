// A copy of Python's memory with the app loaded, from which it starts several times as quickly. The device makes its
// own, which keeps the download small. It holds none of the user's data, and can be thrown away at any time.
import { ours, ROOT } from "../site.js";
import { readFile } from "./files.js";

const CACHE = ours("snapshot");

/** Returns a key that changes with whatever a snapshot depends on. */
async function currentKey() {
	const release = new TextDecoder().decode(await readFile("release.txt"));
	const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
	return `${ROOT}snapshot?${new URLSearchParams({ release, zone, browser: navigator.userAgent })}`;
}

/** @typedef {{memory: Uint8Array<ArrayBuffer>, functions: number}} Snapshot */

/**
 * Returns the snapshot for this release, if there is one that can be read.
 * @returns {Promise<Snapshot | undefined>}
 */
export async function readSnapshot() {
	try {
		const found = await caches.match(await currentKey(), { cacheName: CACHE });
		if (!found) return undefined;
		return { memory: new Uint8Array(await found.arrayBuffer()), functions: Number(found.headers.get("Functions")) };
	} catch {
		return undefined;
	}
}

/**
 * Keeps a snapshot in place of any other. Without room for it, the next start is only slower.
 * @param {Snapshot} snapshot
 */
export async function keepSnapshot({ memory, functions }) {
	try {
		await dropSnapshot();
		const kept = new Response(memory, { headers: { Functions: String(functions) } });
		await (await caches.open(CACHE)).put(await currentKey(), kept);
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
