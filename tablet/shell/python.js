// The shell's end of the worker in which Python runs.
import { ROOT } from "../site.js";

export class Python {
	/** @param {(step: StartStep) => void} onStep */
	constructor(onStep) {
		this.worker = new Worker(`${ROOT}worker/main.js`, { type: "module" });
		this.worker.onmessage = ({ data }) => onStep(data.step);
		/** How to fail each call that has no answer yet. @type {Set<(error: Error) => void>} */
		this.unanswered = new Set();
		/** @type {Error | null} */
		this.failure = null;
		this.worker.onerror = ({ message }) => this.stop(message ?? "Some of its files could not be read.");
	}

	/**
	 * Makes a call, after all earlier ones. If it fails, the worker is of no more use.
	 * @template {keyof WorkerCalls} Name
	 * @param {Name} call
	 * @param {Parameters<WorkerCalls[Name]>[0]} [argument]
	 * @returns {Promise<Awaited<ReturnType<WorkerCalls[Name]>>>}
	 */
	call(call, argument) {
		return new Promise((resolve, reject) => {
			if (this.failure) return reject(this.failure);
			const { port1, port2 } = new MessageChannel();
			this.unanswered.add(reject);
			port1.onmessage = ({ data: { result, error } }) => {
				this.unanswered.delete(reject);
				port1.close();
				if (error) reject(Object.assign(new Error(), error));
				else resolve(result);
			};
			this.worker.postMessage({ call, argument }, [port2]);
		});
	}

	/**
	 * Ends the worker at once. What it has answered is on the disk, and a write that it had begun is whole or absent.
	 * @param {string} reason
	 */
	stop(reason) {
		this.worker.terminate();
		this.failure = new Error(reason);
		for (const reject of this.unanswered) reject(this.failure);
	}
}
