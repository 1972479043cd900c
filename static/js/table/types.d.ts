// The shapes that the touch screen's modules share. scorekeeper/web/screen.py makes Equipment and View.

/** An action as the JSON routes take it. */
type Action = { type: string; [field: string]: any };
type Kind = "letter" | "blank" | "power";
/** A square's name, a letter, the kind of tile and, once the server has said, its value. */
type Laid = [string, string, Kind, number?];

interface Equipment {
	size: number;
	centre: string;
	alphabet: string[];
	names: string[];
	rack_size: number;
	by_points: boolean;
	clock_minutes: number | null;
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
	waiting?: boolean;
}

interface View {
	tag: string;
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
	overtime: number[];
	unseen: [string, number][] | null;
	rack_counts: (number | null)[];
	known_racks: string[][];
	unseen_fill_racks: boolean;
	turns: Turn[];
	html: Record<string, string>;
}

interface Refusal {
	code: string;
	message: string;
	squares?: string[];
	confirmable?: boolean;
	/** What the table has already said to get this same entry past earlier refusals. */
	past?: { ruling?: string; confirmed?: boolean };
}

interface Preview {
	seat: number | null;
	label: string | null;
	points: number | null;
	scores: number[];
	play: { words: { word: string; arithmetic: string; score: number }[]; bonus: number; score: number } | null;
	doubt: { message: string; squares: string[] } | null;
	effects: string[];
}

/** An entry in the outbox. `tried`: it may have been stored. `refusal`: it waits for a person. */
interface Entry extends Turn {
	id: string;
	base_seq: number;
	draft?: Draft;
	span?: Span | null;
	tried?: boolean;
	waited?: boolean;
	amended?: boolean;
	refusal?: Refusal;
}

/** The actions that a correction replaces. */
type Span = { from: number; to: number };

/** A play being typed. A blank's letter is "" until it is chosen. `seat` is set once it must not change. */
interface PlayDraft {
	mode: "play";
	start: string | null;
	tiles: { letter: string; kind: Kind }[];
	down: boolean | null;
	cursor: number | null;
	announced: string;
	seat?: number | null;
	keep?: Record<string, unknown>;
}

interface PointsDraft {
	mode: "points";
	points: string;
	letters: string[];
	power: boolean;
	seat?: number | null;
}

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

type Draft = PlayDraft | PointsDraft | RacksDraft | FixedDraft;
type Board = Map<string, { tile: Laid; turn: Turn }>;
