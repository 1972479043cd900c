// The types that the scoring screen's modules share. The server sends Equipment, View, Preview, Plan and Refusal.
// Entry, Correction and Draft are kept in browsers' storage, so their fields must keep their names.

/** An action as the JSON routes take it. */
type Action = { type: string; [field: string]: any };
type Kind = "letter" | "blank" | "power";
/** A square's name, a letter, the kind of tile and, once the server has said, its value. */
type Laid = [string, string, Kind, number?];

/** What never changes during a game. */
interface Equipment {
	size: number;
	centre: string;
	alphabet: string[];
	names: string[];
	rack_size: number;
	by_points: boolean;
	forfeit_seconds: number | null;
	challenge_costs_turn: boolean;
	picks_words: boolean;
	announces: boolean;
}

/** An action in force, or one on its way to the server. */
interface Turn {
	action: Action;
	seat: number | null;
	label: string;
	laid?: Laid[];
	words?: string[];
	stands?: boolean;
	/** Of a challenge: whether its verdict is the word list's, and the action that would put it to the list again. */
	by_list?: boolean;
	again?: Action;
	waiting?: boolean;
}

/** `seat` is the one whose time runs unless the clock is paused. */
interface Clock {
	left_ms: number[];
	seat: number | null;
	paused: boolean;
	started: boolean;
}

/** Something done to the clock at `time`, by this device's own. */
interface ClockChange {
	kind: "start" | "pause" | "turn" | "set";
	time: number;
	id?: string;
	seat?: number | null;
	seconds?: number;
}

/** The game as the server sends it. `upcoming` are the next turns' seats, and `requests` the latest entries' ids. */
interface View {
	/** `revision` changes with each entry, and `tag` with the clock too. */
	tag: string;
	revision: string;
	clock: Clock | null;
	seq: number;
	status: "playing" | "ending" | "finished";
	ending: string | null;
	signed: boolean;
	requests: string[];
	upcoming: number[];
	active: number[];
	board_known: boolean;
	can_undo: boolean;
	can_redo: boolean;
	/** How many undos in a row would each take the last turn off, before one meets a correction. */
	plain_undos: number;
	has_list: boolean;
	challengers: number[];
	pouch: number;
	racks: number[];
	out: number | null;
	unseen: [string, number][] | null;
	rack_counts: (number | null)[];
	known_racks: string[][];
	unseen_fill_racks: boolean;
	turns: Turn[];
	html: Record<string, string>;
}

/** Why something cannot be recorded. If it is `confirmable`, it is only a doubt that the players can overrule. */
interface Refusal {
	code: string;
	message: string;
	squares?: string[];
	confirmable?: boolean;
	/** In a correction, the action at fault. */
	position?: number;
	/** What the table has already said to get this same entry past earlier refusals. */
	past?: { ruling?: string; confirmed?: boolean };
}

/** The game as a correction would leave it. `action` saves it, unless there is a fault or nothing changes. */
interface Plan {
	action: Action | null;
	/** The position of the first turn after the one being corrected. */
	later: number;
	/** How many later plays are built on the word that moves. */
	hanging: number;
	/** The positions of the challenges whose words have changed. */
	respelled: number[];
	turns: Turn[];
	html: Record<string, string>;
}

/** What the server says that the draft would do. */
interface Preview {
	label: string | null;
	points: number | null;
	scores: number[];
	play: {
		at: string;
		words: { word: string; arithmetic: string; score: number }[];
		bonus: number;
		score: number;
	} | null;
	fault: Refusal | null;
	effects: string[];
	plan?: Plan;
}

/** An entry in the outbox. */
interface Entry extends Turn {
	id: string;
	base_seq: number;
	draft?: Draft;
	correction?: Correction;
	time?: number;
	/** It has been sent, and so may have been stored. */
	tried?: boolean;
	/** It could not be sent when it was made. */
	waited?: boolean;
	/** It is a challenge that the players ruled on after it was queued. */
	amended?: boolean;
	/** Set while it waits for a person to deal with it. */
	refusal?: Refusal;
}

/** A correction being put together. The draft takes the place of the turns from `from` up to `to`. */
interface Correction {
	from: number;
	to: number;
	/** The steps taken so far, and the turns as they left them. */
	earlier: Action[];
	turns: Turn[];
	/** How many of the stored turns it depends on, and those turns as JSON. */
	reach: number;
	basis: string;
	/** The draft's action as JSON, before it was touched. */
	opened?: string;
	/** A word that moves leaves the plays that hang on it where they are. */
	alone?: boolean;
	/** What the table has said to get past refusals, which holds only while the draft is still this `step`. */
	waiver?: { step: string; confirmed: boolean; allowed: number[] };
}

/** What a phone shows under the board: the turns, the letter pad, or a correction's changes or the result. */
type Panel = "turns" | "keys" | "notes";

/** A play being typed. A blank's letter is "" until it is chosen. `seat` is set once it must not change. */
interface PlayDraft {
	mode: "play";
	start: string | null;
	tiles: { letter: string; kind: Kind }[];
	down: boolean | null;
	cursor: number | null;
	announced: string;
	seat?: number | null;
	/** Set if a photograph filled it in. */
	photo?: PhotoNotes;
}

/** A turn recorded by its points alone. */
interface PointsDraft {
	mode: "points";
	points: string;
	letters: string[];
	power: boolean;
	seat?: number | null;
}

/** The unplayed tiles at the ending. `at` is the seat whose rack is being typed. */
interface RacksDraft {
	mode: "racks";
	racks: string[][];
	at: number;
}

/** An action that needs no typing, or none at all, waiting to be saved as a correction. */
interface FixedDraft {
	mode: "fixed";
	action: Action | null;
	label: string;
}

/** `rack` is the one noted for the turn, if any. */
type Draft = (PlayDraft | PointsDraft | RacksDraft | FixedDraft) & { rack?: string[] };

/** The tile on each square, by the square's name, with the turn that laid it. */
type Board = Map<string, { tile: Laid; turn: Turn }>;
