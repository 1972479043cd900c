// Getting a release onto the device, and changing to a newer one. The service worker does the fetching.

import { ROOT } from "../site.js";
import { showProgress } from "./screens.js";

const { serviceWorker } = navigator;
const NO_ROOM = "There is not enough room on this device. Free 200 MB, then try again.";
const NO_NETWORK = "The download did not finish. Scorekeeper needs a network this once: check it, then try again.";

/** @type {ServiceWorkerRegistration} */
let registration;

/** Returns once the release is on the device, and the service worker answers this page's requests. */
export async function downloadOnce() {
	const existing = await serviceWorker.getRegistration(ROOT);
	registration = existing?.scope === ROOT && existing.active ? existing : await download();
	// The page is in other hands after a first visit, a forced reload, or where a site above ours has a worker too.
	if (!serviceWorker.controller?.scriptURL.startsWith(ROOT)) {
		registration.active?.postMessage("claim");
		await new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
	}
	serviceWorker.addEventListener("controllerchange", () => location.reload());
	// A browser looks for a new release when a page loads, but an app on a home screen may not be loaded for weeks.
	document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}

async function download() {
	const finished = new AbortController();
	let refusal = NO_NETWORK;
	/** @param {MessageEvent<ReleaseMessage>} message */
	function onMessage({ data: { downloaded, downloadFailed } }) {
		if (downloadFailed === "QuotaExceededError") refusal = NO_ROOM;
		if (!downloaded?.total) return;
		const [done, total] = [downloaded.done, downloaded.total].map((bytes) => Math.round(bytes / 1e6));
		showProgress(`Downloading, this once: ${done} of ${total} MB`, downloaded.done / downloaded.total);
	}
	serviceWorker.addEventListener("message", onMessage, { signal: finished.signal });
	showProgress("Downloading, this once");
	try {
		const made = await serviceWorker.register(`${ROOT}service-worker.js`);
		await activation(made.installing ?? made.waiting ?? made.active);
		showProgress("Downloaded", 1);
		return made;
	} catch {
		throw new Error(refusal);
	} finally {
		finished.abort();
	}
}

/** @param {ServiceWorker | null} worker */
const activation = (worker) =>
	new Promise((resolve, reject) => {
		function check() {
			if (worker?.state === "activated") resolve(worker);
			else if (!worker || worker.state === "redundant") reject();
		}
		worker?.addEventListener("statechange", check);
		check();
	});

/** Returns whether a newer release is on the device, whole, and waiting to be used. */
export const hasUpdate = () => Boolean(registration.waiting);

/** Changes to the release that is waiting. Every open window then reloads. */
export const update = () => registration.waiting?.postMessage("update");
