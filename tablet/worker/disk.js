// The device's disk: the data folder's files, in blocks, in IndexedDB. It is the only copy of the user's data.
//
// The store "blocks" has each block under [path, number], "files" has each file's size under its path, and "writes"
// has how many writes there have been under "count". Later releases must go on reading this layout.

export const BLOCK = 16384;

/**
 * What to change on the disk. A size of null removes the file.
 * @typedef {{path: string, size: number | null, blocks: Map<number, Uint8Array>}} FileChange
 */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
	new Promise((resolve, reject) => {
		request.onsuccess = () => resolve(request.result);
		request.onerror = () => reject(request.error);
	});

export class Disk {
	/** @param {string} name */
	constructor(name) {
		this.name = name;
		// A window may take the data over from one that is frozen, which may then wake and write. Its blocks would not
		// fit the other's, so a write is refused if there has been one that it does not know of.
		this.writesKnown = 0;
		/** @type {IDBDatabase | null} */
		this.database = null;
	}

	/**
	 * Runs `work` in one transaction, and returns its result once that is on the disk itself.
	 * @template T
	 * @param {IDBTransactionMode} mode
	 * @param {(stores: Record<string, IDBObjectStore>) => Promise<T>} work
	 */
	async inTransaction(mode, work) {
		if (!this.database) {
			const opening = indexedDB.open(this.name, 1);
			opening.onupgradeneeded = () => {
				for (const name of ["files", "blocks", "writes"]) opening.result.createObjectStore(name);
			};
			this.database = await resultOf(opening);
		}
		const database = this.database;
		try {
			const names = [...database.objectStoreNames];
			const transaction = database.transaction(names, mode, { durability: "strict" });
			const committed = new Promise((resolve, reject) => {
				transaction.oncomplete = resolve;
				transaction.onabort = () => reject(transaction.error ?? new Error("The write was abandoned."));
			});
			const stores = Object.fromEntries(names.map((name) => [name, transaction.objectStore(name)]));
			const working = work(stores).catch((error) => {
				if (!transaction.error) transaction.abort();
				throw error;
			});
			return (await Promise.all([working, committed]))[0];
		} catch (error) {
			// Safari drops the connection while an app is in the background, so the next try opens a new one.
			database.close();
			this.database = null;
			throw error;
		}
	}

	/** Returns every file's content by its path. */
	read() {
		return this.inTransaction("readonly", async ({ files, blocks, writes }) => {
			this.writesKnown = (await resultOf(writes.get("count"))) ?? 0;
			const [paths, sizes, keys, contents] = await Promise.all(
				[files.getAllKeys(), files.getAll(), blocks.getAllKeys(), blocks.getAll()].map(resultOf),
			);
			/** @type {Map<string, Uint8Array>} */
			const found = new Map(paths.map((path, index) => [path, new Uint8Array(sizes[index])]));
			for (const [index, [path, number]] of keys.entries()) found.get(path)?.set(contents[index], number * BLOCK);
			return found;
		});
	}

	/**
	 * Stores all of the changes, or none.
	 * @param {FileChange[]} changes
	 */
	async write(changes) {
		await this.inTransaction("readwrite", async ({ files, blocks, writes }) => {
			const count = (await resultOf(writes.get("count"))) ?? 0;
			if (count !== this.writesKnown) throw new Error("Another window has changed the data.");
			writes.put(count + 1, "count");
			for (const { path, size, blocks: changed } of changes) {
				blocks.delete(IDBKeyRange.bound([path, Math.ceil((size ?? 0) / BLOCK)], [path, Infinity]));
				if (size === null) files.delete(path);
				else files.put(size, path);
				for (const [number, block] of changed) blocks.put(block, [path, number]);
			}
		});
		this.writesKnown += 1;
	}
}
