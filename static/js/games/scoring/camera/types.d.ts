// The types that the camera's modules share. A tile that is a blank with no letter yet has "" for its letter.
// PhotoNotes and MissedTiles are kept in browsers' storage, so their fields must keep their names.

/** Why a photograph is taken: to fill in the turn, or to check the board. */
type Purpose = "turn" | "check";

/** A square on which a photograph differs from the record. `seen` is null if it shows no tile there. */
interface Difference {
	square: string;
	seen: Laid | null;
	doubtful: boolean;
}

/** What the server makes of a photograph. */
interface PhotoReply {
	differences: Difference[];
	sure: boolean;
	turn: {
		kind: "nothing" | "play" | "missed" | "check";
		tiles: Laid[];
		at: string | null;
		doubtful: string[];
		sure: boolean;
		/** The squares that clearly differ from the record, apart from `tiles`. */
		unexplained: string[];
	};
}

/** A play that could come next. */
interface Choice {
	at: string;
	tiles: Laid[];
	points: number;
}

/** A correction that would make the record agree with the real board. */
interface Offer {
	steps: Action[];
	effects: string[];
	fault: string | null;
	scores_before: number[];
	scores: number[];
	/** The squares of the blanks whose letters must be asked for first. */
	unnamed: string[];
	/** The tiles of turns that would still have to be recorded. */
	left_over: Laid[];
}

/** What the server makes of a board: the plays that could be next, how many are left, and corrections. */
interface Comparison {
	plays: Choice[];
	plays_left: number;
	corrections: Offer[];
}

/** What a draft remembers of the photograph that filled it in. */
interface PhotoNotes {
	/** Each doubtful square, with what was read there as `tileText` writes it, or "" for no tile. */
	doubtful: Record<string, string>;
	sure: boolean;
	/** All the differences, and which of their squares the play does not explain. */
	differences: Difference[];
	unexplained: string[];
}

/** The tiles of missed turns. `since` is how many turns were stored when they were photographed. */
interface MissedTiles {
	tiles: Laid[];
	doubtful: string[];
	since: number;
}
