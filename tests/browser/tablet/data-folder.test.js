import assert from "node:assert/strict";
import { test } from "node:test";
import { loadPyodide } from "pyodide";
import { DataFolder } from "../../../tablet/worker/data-folder.js";
import { BLOCK } from "../../../tablet/worker/disk.js";

const CHANGE_SOME_FILES = `
import os, random
from pathlib import Path

def change_some_files(seed):
    chance = random.Random(seed)
    pick_path = lambda: Path("/data", chance.choice(["a", "b", "backups/c"]))
    pick_size = lambda: max(0, chance.randrange(5) * ${BLOCK} + chance.choice([-1, 0, 0, 1, 5000]))
    os.makedirs("/data/backups", exist_ok=True)
    for _ in range(chance.randrange(5)):
        path, kind = pick_path(), chance.randrange(6)
        if kind == 0 or not path.exists():
            path.write_bytes(chance.randbytes(pick_size()))
        elif kind == 1:
            os.truncate(path, pick_size())
        elif kind == 2:
            path.replace(pick_path())
        elif kind == 3:
            path.unlink()
        else:
            with path.open("r+b") as file:
                file.seek(pick_size())
                file.write(chance.randbytes(chance.choice([1, 4096, 40000])))

change_some_files
`;

const pyodide = await loadPyodide();
const folder = new DataFolder(pyodide.FS);

test("the changes bring a disk to the folder's very bytes, whatever was written, cut, moved or removed", () => {
	const changeSomeFiles = pyodide.runPython(CHANGE_SOME_FILES);
	const disk = new Map();
	for (let seed = 0; seed < 2000; seed++) {
		changeSomeFiles(seed);
		for (const { path, size, blocks } of folder.changes()) {
			const kept = (disk.get(path) ?? []).slice(0, Math.ceil(size / BLOCK));
			for (const [number, block] of blocks) kept[number] = block;
			if (size === null) disk.delete(path);
			else disk.set(path, kept);
		}
		folder.markSaved();
		assert.deepEqual([...disk.keys()].sort(), [...folder.files()].map(([path]) => path).sort());
		for (const [path, blocks] of disk) {
			assert.ok(Buffer.concat(blocks).equals(pyodide.FS.readFile(`/data/${path}`)), `${path}, seed ${seed}`);
		}
	}
});

test("a small write to a large file changes one block, and reading changes none", () => {
	folder.reset(new Map([["large", new Uint8Array(100 * BLOCK)]]));
	pyodide.runPython("open('/data/large', 'rb').read()");
	assert.deepEqual(folder.changes(), []);
	pyodide.runPython(`with open("/data/large", "r+b") as file: file.seek(${8 * BLOCK - 4}); file.write(b"turn")`);
	assert.deepEqual([...folder.changes()[0].blocks.keys()], [7]);
});
