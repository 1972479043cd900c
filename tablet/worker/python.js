// Starting Python with the app loaded: from a snapshot if there is one, and else the slow way, which makes one.
// Snapshots are private to Pyodide, so a new version of it needs this file checked again.
import { ROOT } from "../site.js";
import { DATA, DataFolder } from "./data-folder.js";
import { readBundle, readFile } from "./files.js";
import { keepSnapshot, readSnapshot } from "./snapshot.js";

const CODE = "/code";
const APP = `${CODE}/app`;
const DATABASE = "scorekeeper.sqlite3";
// A snapshot has a compiled library's memory, but not its code. So the one library that the app cannot start without
// is loaded before Python itself, at every start, which puts its code and its memory in the same places each time.
const LOADED_FIRST = `${APP}/pydantic_core/_pydantic_core.cpython-314-wasm32-emscripten.so`;

/**
 * Puts the database that every tablet begins with in the folder.
 * @param {DataFolder} folder
 */
export const addFirstDatabase = async (folder) => folder.add(DATABASE, await readFile("python/first.sqlite3"));

/**
 * Starts the interpreter, with the app's files in place.
 * @param {ReturnType<typeof readSnapshot>} snapshot
 * @returns {Promise<any>}
 */
async function loadInterpreter(snapshot) {
	const bundles = Promise.all(["stdlib", "libraries", "scorekeeper"].map(readBundle));
	const [{ loadPyodide }, { default: createModule }] = await Promise.all(
		["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(`${ROOT}python/${name}`)),
	);
	const memory = (await snapshot)?.memory;
	/** @param {any} FS  Emscripten's file system. */
	async function addFiles(FS) {
		FS.mkdir(CODE);
		FS.mount(FS.filesystems.WORKERFS, { packages: await bundles }, CODE);
	}
	/** @this {any} Emscripten's module. */
	function onRuntimeInitialized() {
		this.loadDynamicLibrary(LOADED_FIRST, { global: false, nodelete: true }, {});
		if (memory) this.growMemory(memory.length);
	}
	// After a failure to compile or to add files, Pyodide would wait for ever or go on without them.
	return new Promise((resolve, reject) => {
		const { instantiateStreaming } = WebAssembly;
		WebAssembly.instantiateStreaming = (...given) => {
			const compiling = instantiateStreaming(...given);
			compiling.catch(reject);
			return compiling;
		};
		loadPyodide({
			indexURL: `${ROOT}python/`,
			env: { PYTHONPATH: `${CODE}/stdlib:${APP}`, PYTHONDONTWRITEBYTECODE: "1" },
			_makeSnapshot: !memory,
			_loadSnapshot: memory,
			/** @param {any} FS */
			fsInit: (FS) => addFiles(FS).catch(reject),
			/** @param {object} settings */
			createPyodideModule: (settings) => createModule(Object.assign(settings, { onRuntimeInitialized })),
		}).then(resolve, reject);
	});
}

/**
 * Returns how many compiled functions are loaded. A snapshot fits only an interpreter that has as many as it had.
 * @param {any} pyodide
 */
const countFunctions = ({ _module }) => _module.wasmTable.length - _module.freeTableIndexes.length;

/**
 * Loads the app and rehearses a game, on a database that is then thrown away.
 * @param {any} pyodide
 * @param {DataFolder} folder
 * @param {(step: StartStep) => void} report
 */
async function loadApp(pyodide, folder, report) {
	report("libraries");
	pyodide.runPython(`
		import sys
		# Pyodide's zip is empty here, and a search for plug-ins would leave it open.
		sys.path = [each for each in sys.path if not each.endswith(".zip")]
		from scorekeeper.tablet import preparing
		from scorekeeper.tablet.device import Device
		device = Device("${DATA}", "${APP}/compiled-templates")
	`);
	report("rehearsal");
	await addFirstDatabase(folder);
	pyodide.runPython("preparing.rehearse(device)");
}

/**
 * Returns Python, its `Device` with no data open, and its data folder.
 * @param {(step: StartStep) => void} report
 */
export async function startPython(report) {
	const snapshot = readSnapshot();
	snapshot.then((found) => found || report("python"));
	const pyodide = await loadInterpreter(snapshot);
	const folder = new DataFolder(pyodide.FS);
	const used = await snapshot;
	if (used && used.functions !== countFunctions(pyodide)) throw new Error("The snapshot does not fit.");
	if (!used) {
		await loadApp(pyodide, folder, report);
		report("data");
		// Python would later close an open file's number, which by then would be another file's.
		const openFile = pyodide.FS.streams.slice(3).find(Boolean);
		if (openFile) console.error(`No snapshot can be made while ${openFile.path} is open.`);
		else await keepSnapshot({ memory: pyodide.makeMemorySnapshot(), functions: countFunctions(pyodide) });
	}
	return { pyodide, device: pyodide.globals.get("device"), folder };
}
