// The service worker. It keeps this release's files on the device and serves them, and passes each of the app's
// requests to the shell. It remembers nothing, since the browser may stop it at any time.
// The build puts FILES above this: for each file's name, the part that holds it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
const APP = `${ROOT}app/`;
// Other sites may share this host, so everything that we store is named for our path.
const CACHE = `scorekeeper-files ${new URL(ROOT).pathname}`;
const PROGRESS_MS = 100;
const WATCH_MS = 1000;

/** @param {ReleaseMessage} message */
async function tellShells(message) {
	for (const client of await worker.clients.matchAll({ includeUncontrolled: true })) {
		if (client.url.startsWith(ROOT)) client.postMessage(message);
	}
}

/**
 * Fetches a part from the host into the cache. Unpacking checks it, so one that is cut short or damaged is not kept.
 * @param {ReleaseFile} file
 * @param {(bytes: number) => void} onBytes
 */
async function download({ part, type }, onBytes = () => {}) {
	const reply = await fetch(ROOT + part);
	if (!reply.ok || !reply.body) throw new Error(`The site answered ${reply.status} for ${part}.`);
	const counter = new TransformStream({
		transform(chunk, output) {
			onBytes(chunk.length);
			output.enqueue(chunk);
		},
	});
	const unpacked = reply.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
	const content = await new Response(unpacked).arrayBuffer();
	await (await caches.open(CACHE)).put(ROOT + part, new Response(content, { headers: { "Content-Type": type } }));
}

/** @param {ReleaseFile} file */
const cached = (file) => caches.match(ROOT + file.part, { cacheName: CACHE });

/** Fetches the parts that the device lacks. After a failure, the next try goes on from those that it got. */
async function downloadRelease() {
	const missing = [];
	for (const file of Object.values(FILES)) if (!(await cached(file))) missing.push(file);
	const total = missing.reduce((sum, file) => sum + file.size, 0);
	let done = 0;
	const reporting = setInterval(() => tellShells({ downloaded: { done, total } }), PROGRESS_MS);
	try {
		await Promise.all(missing.map((file) => download(file, (bytes) => (done += bytes))));
	} catch (error) {
		await tellShells({ downloadFailed: /** @type {Error} */ (error).name });
		throw error;
	} finally {
		clearInterval(reporting);
	}
}

async function dropOtherReleases() {
	const wanted = new Set(Object.values(FILES).map((file) => ROOT + file.part));
	const cache = await caches.open(CACHE);
	for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
}

/**
 * Serves one of the release's files. If the browser has thrown it away, it is fetched again.
 * @param {ReleaseFile} file
 */
async function serveFile(file) {
	return (await cached(file)) ?? (await download(file).then(() => cached(file))) ?? Response.error();
}

/**
 * Passes a request to the shells. Only the one that has the data answers.
 * @param {Request} request
 */
async function askShell(request) {
	/** @type {AppRequest} */
	const message = {
		method: request.method,
		url: request.url,
		headers: [...request.headers],
		body: await request.blob(),
		isPage: request.mode === "navigate",
	};
	const shells = (await worker.clients.matchAll()).filter((client) => !client.url.startsWith(APP));
	let watching = 0;
	/** @type {AppReply | null} */
	const reply = await new Promise((resolve) => {
		// A shell that is closed or reloaded never answers, and a request left open would hold up an update.
		watching = setInterval(async () => {
			if (!(await Promise.all(shells.map(({ id }) => worker.clients.get(id)))).some(Boolean)) resolve(null);
		}, WATCH_MS);
		for (const shell of shells) {
			const channel = new MessageChannel();
			channel.port1.onmessage = ({ data }) => resolve(data);
			shell.postMessage({ request: message }, [channel.port2]);
		}
	});
	clearInterval(watching);
	if (!reply) return Response.error();
	const { status, headers, body } = reply;
	const location = new Headers(headers).get("Location");
	if (location && status >= 300) return Response.redirect(new URL(location, request.url), status);
	return new Response(body.length ? body : null, { status, headers });
}

/**
 * Returns whether Back or Forward has come to a form's answer. A browser asks before it sends a form to a server again,
 * but not to us. Only then does a page's request prefer the cache.
 * @param {Request} request
 */
const isFormSentAgain = ({ mode, method, cache }) =>
	mode === "navigate" && method === "POST" && (cache === "force-cache" || cache === "only-if-cached");

worker.addEventListener("install", (event) => event.waitUntil(downloadRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));

worker.addEventListener("message", (event) => {
	if (event.data === "claim") event.waitUntil(worker.clients.claim());
	if (event.data === "update") event.waitUntil(worker.skipWaiting());
});

worker.addEventListener("fetch", (event) => {
	const { request } = event;
	if (!request.url.startsWith(ROOT)) return;
	const name = request.url.slice(ROOT.length).replace(/[?#].*/, "") || "index.html";
	if (Object.hasOwn(FILES, name)) event.respondWith(serveFile(FILES[name]));
	else if (request.url.startsWith(APP) && request.destination === "document") {
		// A page was opened outside the frame, such as in a new tab. It needs a shell around it.
		event.respondWith(Response.redirect(`${ROOT}#/${request.url.slice(APP.length)}`, 303));
	} else if (request.url.startsWith(APP) && isFormSentAgain(request)) {
		event.respondWith(Response.redirect(request.url, 303));
	} else if (request.url.startsWith(APP)) event.respondWith(askShell(request));
});
