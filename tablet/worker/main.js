// The worker in which Python runs. It does one call at a time, and answers only when what the call changed is on the
// disk. Between calls, Python's data folder and the disk are always the same.
import { DISK, ROOT } from "../site.js";
import { Disk } from "./disk.js";
import { addFirstDatabase, startPython } from "./python.js";
import { dropSnapshot } from "./snapshot.js";

const FULL = "this device's storage is full. Free some space, such as by deleting videos, then try again.";

const disk = new Disk(DISK);
/** @type {Awaited<ReturnType<typeof startPython>>} */
let python;

/**
 * Calls a method of Python's `Device`, with text and bytes as they are.
 * @param {string} method
 * @param {(string | Uint8Array)[]} given
 */
function callDevice(method, ...given) {
	const converted = given.map((value) => python.pyodide.toPy(value));
	const result = python.device[method](...converted);
	const plain = result?.toJs?.() ?? result;
	for (const value of [result, ...converted]) value?.destroy?.();
	return plain;
}

/** @param {Blob} blob */
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

/** Puts the folder's changes on the disk. Returns why that failed, as the end of a sentence, or "". */
async function save() {
	const changes = python.folder.changes();
	if (!changes.length) return "";
	try {
		await disk.write(changes).catch(async (error) => {
			if (error.name === "QuotaExceededError") await dropSnapshot();
			await disk.write(changes);
		});
	} catch (error) {
		const { name, message } = /** @type {Error} */ (error);
		return name === "QuotaExceededError" ? FULL : `this device's storage failed. ${message} Try again.`;
	}
	python.folder.markSaved();
	return "";
}

/** Makes the folder what the disk has, and opens it. Returns why it would not open, or "". */
async function openFromDisk(reading = disk.read()) {
	const files = await reading;
	python.folder.reset(files);
	if (!files.size) await addFirstDatabase(python.folder);
	const refusal = callDevice("open");
	if (refusal) return refusal;
	const failure = await save();
	if (!failure) return "";
	callDevice("close");
	python.folder.reset(await disk.read());
	return `Scorekeeper cannot start, because ${failure}`;
}

/** @type {WorkerCalls} */
const calls = {
	async start() {
		const reading = disk.read();
		try {
			[python] = await Promise.all([startPython((step) => postMessage({ step })), reading]);
			return await openFromDisk(reading);
		} catch (error) {
			await dropSnapshot(); // If it was at fault, the next try does without it.
			throw error;
		}
	},

	async respond({ method, url, headers, body }) {
		const request = JSON.stringify({ root: `${ROOT}app`, method, url, headers });
		const [head, content] = callDevice("respond", request, await bytesOf(body));
		const reply = { ...JSON.parse(head), body: content };
		const failure = await save();
		if (!failure) return reply;
		callDevice("close");
		const refusal = await openFromDisk();
		if (refusal) throw new Error(refusal);
		return { ...reply, notSaved: `Not saved: ${failure}` };
	},

	async backUp() {
		const [name, content] = callDevice("back_up");
		return { name, content };
	},

	async restore(backup) {
		const refusal = callDevice("restore", await bytesOf(backup));
		const failure = refusal ? "" : await save();
		python.folder.reset(await disk.read());
		return refusal || (failure && `Not restored: ${failure}`);
	},

	async finish() {},
};

let queue = Promise.resolve();

// After an error nothing is known of Python's state, so no later call is run. The shell starts a new worker.
self.onmessage = ({ data: { call, argument }, ports: [port] }) => {
	queue = queue.then(async () => port.postMessage({ result: await /** @type {any} */ (calls)[call](argument) }));
	queue.catch((error) => port.postMessage({ error: { name: error.name, message: String(error.message ?? error) } }));
};
