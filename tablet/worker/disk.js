// The device's disk: the data folder's files, in blocks, in IndexedDB. It is the only copy of the user's data.
//
// The store "blocks" has each block under [path, number], and "files" has each file's size under its path. Later
// releases must go on reading this layout.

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
		// A window may take the data over from one that is frozen. Only the latest to have read it may write.
		this.writer = crypto.randomUUID();
		/** @type {IDBDatabase | null} */
		this.database = null;
	}

	/**
	 * Runs `work` in one transaction, and returns its result once that is on the disk itself.
	 * @template T
	 * @param {(stores: Record<string, IDBObjectStore>) => Promise<T>} work
	 */
	async inTransaction(work) {
		if (!this.database) {
			const opening = indexedDB.open(this.name, 1);
			opening.onupgradeneeded = () => {
				for (const name of ["files", "blocks", "writer"]) opening.result.createObjectStore(name);
			};
			this.database = await resultOf(opening);
		}
		const database = this.database;
		try {
			const names = [...database.objectStoreNames];
			const transaction = database.transaction(names, "readwrite", { durability: "strict" });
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

	/** Makes this the only writer from now on. */
	takeOver() {
		return this.inTransaction(({ writer }) => resultOf(writer.put(this.writer, "current")));
	}

	/** Returns every file's content by its path. */
	read() {
		return this.inTransaction(async ({ files, blocks }) => {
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
	write(changes) {
		return this.inTransaction(async ({ files, blocks, writer }) => {
			if ((await resultOf(writer.get("current"))) !== this.writer) throw new Error("Another window has the data.");
			for (const { path, size, blocks: changed } of changes) {
				blocks.delete(IDBKeyRange.bound([path, Math.ceil((size ?? 0) / BLOCK)], [path, Infinity]));
				if (size === null) files.delete(path);
				else files.put(size, path);
				for (const [number, block] of changed) blocks.put(block, [path, number]);
			}
		});
	}
}
