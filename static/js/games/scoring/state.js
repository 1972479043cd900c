// The scoring screen's state, and what of it survives a reload. Code that changes the state then calls `changed`.
import { all, one } from "../../common/dom.js";

/**
 * Parses the server's JSON. To save bytes, a play's tiles come as one string, "F8 H 4,G8 O 0 blank", which is
 * unpacked.
 * @param {string} json
 */
export function readGameJson(json) {
	/**
	 * @param {string[]} tile
	 * @returns {Laid}
	 */
	const asLaid = ([square, letter, value, kind = "letter"]) => [
		square,
		letter,
		/** @type {Kind} */ (kind),
		Number(value),
	];
	return JSON.parse(json, (key, value) =>
		key === "laid"
			? String(value)
					.split(",")
					.map((tile) => asLaid(tile.split(" ")))
			: value,
	);
}

const data = readGameJson(String(one("#game-data").textContent));
// The page came with the parts already drawn.
data.view.html = Object.fromEntries(all("[data-part]").map((part) => [part.dataset.part, part.innerHTML.trim()]));
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
/** The address of this game's JSON routes. */
export const api = String(one(".game").dataset.api);
/**
 * What never changes during a game: the board's size, the alphabet, the names and some options.
 * @type {Equipment}
 */
export const equipment = data.equipment;

export const state = {
	/**
	 * The game as the server last sent it.
	 * @type {View}
	 */
	view: data.view,
	/** When that view came, by this device's clock. */
	viewTime: Date.now() - (performance.now() - (arrival?.responseStart ?? 0)),
	/** @type {Draft} */
	draft: { mode: "fixed", action: null, label: "" },
	/**
	 * Set while earlier turns are being corrected.
	 * @type {Correction | null}
	 */
	correction: null,
	/**
	 * The game as that correction would leave it, by the server's latest answer.
	 * @type {Plan | null}
	 */
	plan: null,
	/** Whether the keys go to the draft's rack, not to its word. */
	typingRack: false,
	/**
	 * The draft as it would be if the last touch on a typed tile meant the other thing.
	 * @type {{label: string, draft: Draft} | null}
	 */
	otherMeaning: null,
	/**
	 * What the scorekeeper chose to see on a phone, which has no room for everything.
	 * @type {Panel | null}
	 */
	panel: null,
	/** The id of the waiting entry that is being mended. */
	mending: "",
	/** Whether a verdict has come since the last touch. */
	freshVerdict: false,
	/** Whether the main button has only just changed to Finish, and so ignores presses. */
	settling: false,
	/**
	 * The server's answer about the draft; `key` says which draft.
	 * @type {{key: string, seen?: Preview, refusal?: Refusal} | null}
	 */
	preview: null,
	/**
	 * Why the last thing asked for was not done.
	 * @type {Refusal | null}
	 */
	fault: null,
	/**
	 * Makes the camera's row of the notice, if it has one. It is set once the camera's scripts have been loaded.
	 * @type {(() => Node | false) | null}
	 */
	photoRow: null,
	/** Why the server cannot be used just now. */
	trouble: "",
	/**
	 * The seat that the scorekeeper says is next, while the server cannot say.
	 * @type {number | null}
	 */
	chosenSeat: null,
};

/** @type {(() => void)[]} */
const watchers = [];
/** @param {() => void} watcher */
export const onChange = (watcher) => watchers.push(watcher);
/** Announces that the state has changed, which redraws the screen. */
export function changed() {
	for (const watcher of watchers) watcher();
}

// What survives a reload is kept for each game in localStorage.

/**
 * The values that could not be written, because localStorage is full or turned off.
 * @type {Map<string, string>}
 */
const memory = new Map();

export const storageWorks = () => memory.size === 0;

/**
 * Returns the value saved under a name, or null.
 * @param {string} name
 * @returns {any}
 */
export function recall(name) {
	try {
		return JSON.parse(memory.get(name) ?? localStorage.getItem(`${api}/${name}`) ?? "null");
	} catch {
		return null;
	}
}

/**
 * Saves a value under a name.
 * @param {string} name
 * @param {unknown} value  null to forget
 */
export function remember(name, value) {
	try {
		if (value === null) localStorage.removeItem(`${api}/${name}`);
		else localStorage.setItem(`${api}/${name}`, JSON.stringify(value));
		memory.delete(name);
	} catch {
		memory.set(name, JSON.stringify(value));
	}
}
