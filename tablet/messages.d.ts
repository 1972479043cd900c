// What the service worker, the shell and Python's worker say to each other.

/** One file of a release: the part that holds it on the host, that part's size, and the file's type. */
interface ReleaseFile {
	part: string;
	size: number;
	type: string;
}

declare const FILES: Record<string, ReleaseFile>;

/** From the service worker to the shell: how a download goes, the name of the error that ended it, or a request. */
interface ReleaseMessage {
	downloaded?: { done: number; total: number };
	downloadFailed?: string;
	request?: AppRequest;
}

interface AppRequest {
	method: string;
	url: string;
	headers: [string, string][];
	body: Blob;
	/** Whether the frame asked for a new page, rather than a script for some data. */
	isPage: boolean;
}

interface AppReply {
	status: number;
	headers: [string, string][];
	body: Uint8Array<ArrayBuffer>;
	/** Set if the body is a file to save. */
	fileName?: string | null;
	/** Why what the request changed could not be stored. It has then been undone. */
	notSaved?: string;
}

/** What the shell can ask of Python's worker. Each call waits for those before it. */
interface WorkerCalls {
	/** Starts Python and opens the data. Returns why the data would not open, or "". */
	start(): Promise<string>;
	respond(request: AppRequest): Promise<AppReply>;
	/** For data that would not open. With no content, the name is why there is no backup. */
	backUp(): Promise<{ name: string; content: Uint8Array<ArrayBuffer> }>;
	/** For data that would not open. Returns why the backup was refused, or "". */
	restore(backup: Blob): Promise<string>;
	/** Does nothing, and so returns once all earlier calls are done. */
	finish(): Promise<void>;
}

/** The steps of a start that the worker reports. A start from a snapshot is too quick to have any. */
type StartStep = "python" | "libraries" | "rehearsal" | "data";
