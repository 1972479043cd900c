// Python's data folder, which is in memory, and which of its blocks differ from the disk's.
import { BLOCK } from "./disk.js";

export const DATA = "/data";

export class DataFolder {
	/** @param {any} FS  Emscripten's file system. */
	constructor(FS) {
		this.FS = FS;
		/** Each file that the disk has, by its path, as the node of the file system that holds it. */
		this.onDisk = new Map();
		/** For each of those nodes, the numbers of the blocks that have been written since. */
		this.written = new Map();
		FS.mkdirTree(DATA);
		this.watchWrites();
	}

	/** Every file shares these two operations, and nothing else changes a file's content or size. */
	watchWrites() {
		const { node: nodeOperations, stream: streamOperations } = this.FS.filesystems.MEMFS.ops_table.file;
		const { write } = streamOperations;
		const { setattr } = nodeOperations;
		/** @type {(node: any, from: number, to: number) => void} */
		const mark = (node, from, to) => {
			const numbers = this.written.get(node);
			for (let number = Math.floor(from / BLOCK); numbers && number <= to / BLOCK; number++) numbers.add(number);
		};
		/** @type {(stream: any, buffer: any, offset: number, length: number, at: number, owns: boolean) => number} */
		streamOperations.write = (stream, buffer, offset, length, at, owns) => {
			mark(stream.node, Math.min(at, stream.node.usedBytes), at + length - 1);
			return write(stream, buffer, offset, length, at, owns);
		};
		/** @type {(node: any, attributes: {size?: number}) => void} */
		nodeOperations.setattr = (node, attributes) => {
			const { size = node.usedBytes } = attributes;
			if (size !== node.usedBytes) mark(node, Math.min(size, node.usedBytes), Math.max(size, node.usedBytes));
			setattr(node, attributes);
		};
	}

	/**
	 * Yields the path and the node of each file under a folder.
	 * @returns {Generator<[string, any]>}
	 */
	*files(folder = this.FS.lookupPath(DATA).node, prefix = "") {
		for (const [name, node] of Object.entries(folder.contents)) {
			if (this.FS.isDir(node.mode)) yield* this.files(node, `${prefix}${name}/`);
			else yield [prefix + name, node];
		}
	}

	/**
	 * Adds a file, which the disk does not have yet.
	 * @param {string} path
	 * @param {Uint8Array} content
	 */
	add(path, content) {
		this.FS.mkdirTree(`${DATA}/${path}`.replace(/\/[^/]*$/, ""));
		this.FS.writeFile(`${DATA}/${path}`, content, { canOwn: true });
	}

	/**
	 * Makes the folder hold just these files, which are the disk's.
	 * @param {Map<string, Uint8Array>} contents
	 */
	reset(contents) {
		for (const [path] of [...this.files()]) this.FS.unlink(`${DATA}/${path}`);
		for (const [path, content] of contents) this.add(path, content);
		this.markSaved();
	}

	/**
	 * Returns what the disk needs in order to match the folder.
	 * @returns {import("./disk.js").FileChange[]}
	 */
	changes() {
		const present = new Map(this.files());
		const removed = [...this.onDisk.keys()].filter((path) => !present.has(path));
		/** @type {import("./disk.js").FileChange[]} */
		const changes = removed.map((path) => ({ path, size: null, blocks: new Map() }));
		for (const [path, node] of present) {
			const written = this.onDisk.get(path) === node ? this.written.get(node) : null;
			if (written?.size === 0) continue;
			const content = new Uint8Array(node.contents.buffer, node.contents.byteOffset, node.usedBytes);
			const blocks = new Map();
			for (let number = 0; number * BLOCK < content.length; number++) {
				if (!written || written.has(number)) blocks.set(number, content.slice(number * BLOCK, (number + 1) * BLOCK));
			}
			changes.push({ path, size: content.length, blocks });
		}
		return changes;
	}

	/** Notes that the disk now matches the folder. */
	markSaved() {
		this.onDisk = new Map(this.files());
		this.written = new Map([...this.onDisk.values()].map((node) => [node, new Set()]));
	}
}
