// Starting Python with the app loaded: from a snapshot if there is one, and else the slow way, which makes one.
import { ROOT } from "../site.js";
import { DATA, DataFolder } from "./data-folder.js";
import { readBundle, readFile } from "./files.js";
import { findSnapshot, keepSnapshot, restoreMemory } from "./snapshot.js";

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
 * @param {import("./snapshot.js").Snapshot | undefined} snapshot
 * @returns {Promise<any>}
 */
async function loadInterpreter(snapshot) {
	const bundles = Promise.all(["stdlib", "libraries", "scorekeeper"].map(readBundle));
	const emscripten = import(`${ROOT}python/pyodide.asm.mjs`);
	const { loadPyodide } = await import(`${ROOT}python/pyodide.mjs`);

	/** @param {any} FS  Emscripten's file system. */
	async function addFiles(FS) {
		FS.mkdir(CODE);
		FS.mount(FS.filesystems.WORKERFS, { packages: await bundles }, CODE);
	}

	/** @param {any} settings  Emscripten fills these in, and they become its module. */
	async function createPyodideModule(settings) {
		settings.onRuntimeInitialized = () => settings.loadDynamicLibrary(LOADED_FIRST, { nodelete: true }, {});
		const module = await (await emscripten).default(settings);
		if (snapshot) await restoreMemory(module, snapshot);
		return module;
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
			_makeSnapshot: !snapshot,
			_loadSnapshot: snapshot?.head,
			/** @param {any} FS */
			fsInit: (FS) => addFiles(FS).catch(reject),
			createPyodideModule,
		}).then(resolve, reject);
	});
}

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
	const snapshot = await findSnapshot();
	if (!snapshot) report("python");
	const pyodide = await loadInterpreter(snapshot);
	const folder = new DataFolder(pyodide.FS);
	if (!snapshot) {
		await loadApp(pyodide, folder, report);
		report("data");
		await keepSnapshot(pyodide);
	}
	return { pyodide, device: pyodide.globals.get("device"), folder };
}
