// Check the board: the squares on which a photograph differs from the record, and what would explain them.
import { attribute, button, counted, make } from "../../../common/dom.js";
import { ask, closeDialog } from "../dialogs/dialog.js";
import { changed, equipment, onChange, state } from "../state.js";
import { recordedTiles, stillDiffering } from "./boards.js";
import { openCamera } from "./button.js";
import { catchUp } from "./catching-up.js";
import { offerCard, startCorrection } from "./offers.js";
import { compare, tell } from "./sending.js";
import { showBesideBoard, smallBoard, tileFace } from "./small-board.js";

const TITLE = "Check the board";
const NOTHING_FITS =
	"No turns or correction explain those squares. Mark any that the photograph misread, or take another. " +
	"To correct a turn by hand, close this and touch the turn.";

/**
 * The check that is on show: the game's revision that it is about, and how to show it afresh.
 * @type {{revision: string, showAgain: () => void} | null}
 */
let shown = null;
onChange(() => shown && shown.revision !== state.view.revision && shown.showAgain());

function takeAnother() {
	openCamera("check");
	changed();
}

/**
 * Shows how a photograph differs from the record, and offers what would explain it.
 * @param {Difference[]} photographed
 * @param {boolean} sure
 * @param {Set<string>} [misread]  the squares on which a person has said that the record is right
 */
export function checkBoard(photographed, sure, misread = new Set()) {
	const differences = stillDiffering(photographed);
	if (!differences.length) {
		const doubt = sure ? "" : " But the photograph is not very clear, so take another to be certain.";
		const agreed = `No square differs from the record, which has ${counted(recordedTiles().size, "tile")}.${doubt}`;
		return tell("The board agrees", agreed, sure ? [["OK", changed]] : [["Take another", takeAnother]]);
	}
	const showAgain = () => checkBoard(photographed, sure, misread);
	const board = make("div");
	const remedies = make("div.stack.remedies");
	attribute(remedies, "aria-live", "polite");
	let asked = 0;

	async function explain() {
		const believed = differences.filter(({ square }) => !misread.has(square));
		const question = ++asked;
		board.replaceChildren(smallBoard(believed));
		if (!believed.length) return remedies.replaceChildren(make("p.note.good", "Then the record is right as it is."));
		remedies.replaceChildren(make("div.working"));
		const { answer, refusal } = await compare(believed);
		if (question !== asked) return;
		if (answer) remedies.replaceChildren(...remediesFor(answer, believed, showAgain));
		else remedies.replaceChildren(make("p.note.bad", refusal?.message), button("Try again", explain));
	}

	const count = differences.length;
	const summary = make("p", `${counted(count, "square")} ${count > 1 ? "differ" : "differs"}. Look at the real board.`);
	const words = make("div.stack", summary, differencesTable(differences, misread, explain), remedies);
	const onClose = () => {
		shown = null;
	};
	showBesideBoard(TITLE, board, words, onClose);
	shown = { revision: state.view.revision, showAgain };
	explain();
}

/**
 * Makes the list of the squares that differ, each with a button that says that the photograph misread it.
 * @param {Difference[]} differences
 * @param {Set<string>} misread
 * @param {() => void} onToggle
 */
function differencesTable(differences, misread, onToggle) {
	const recorded = recordedTiles();
	/** @param {Laid | null} [tile] */
	const held = (tile) =>
		tile
			? make("span.on-square", make("span", tileFace(tile)), tile[2] !== "letter" && "blank")
			: make("span.quiet", "empty");
	const rows = differences.map(({ square, seen, doubtful }) => {
		const toggle = button("Misread", () => {
			if (!misread.delete(square)) misread.add(square);
			drawToggle();
			onToggle();
		});
		const cells = [
			make("td", held(recorded.get(square))),
			make("td.seen", held(seen), doubtful && make("small", "not clear")),
		];
		const row = make("tr", make("th", square), ...cells, make("td", toggle));
		function drawToggle() {
			attribute(toggle, "aria-pressed", String(misread.has(square)));
			row.classList.toggle("misread", misread.has(square));
		}
		attribute(toggle, "aria-label", `${square} is misread`);
		drawToggle();
		return row;
	});
	const headings = make("tr", make("th", "Square"), make("th", "Recorded"), make("th", "Seen"), make("td"));
	return make("div.differences", make("table", make("thead", headings), make("tbody", ...rows)));
}

/**
 * Makes a card for each thing that would explain the differences: turns that are not yet recorded, or a correction.
 * @param {Comparison} comparison
 * @param {Difference[]} believed
 * @param {() => void} showAgain
 */
function remediesFor({ plays_left, corrections }, believed, showAgain) {
	const doubtful = believed.filter((each) => each.doubtful).map(({ square }) => square);
	/** @param {Offer} offer */
	async function accept(offer) {
		closeDialog();
		if (!offer.unnamed.length) return startCorrection(offer, doubtful, showAgain);
		for (const { square, seen } of believed) {
			if (seen && offer.unnamed.includes(square)) seen[1] = (await askLetter(square)) ?? "";
		}
		showAgain();
	}
	const cards = corrections.map((offer) => offerCard(offer, () => accept(offer)));
	if (plays_left) {
		const tiles = believed.flatMap(({ seen }) => (seen ? [seen] : []));
		const text = make(
			"p",
			`These tiles make ${counted(plays_left, "play")} that ${plays_left > 1 ? "are" : "is"} not recorded yet.`,
		);
		const label = plays_left > 1 ? "Catch up the turns" : "Record the turn";
		cards.unshift(
			make(
				"div.offer",
				text,
				button(label, () => catchUp(tiles, doubtful), ".main"),
			),
		);
	}
	for (const card of cards.slice(1)) card.prepend(make("h3", "Or else"));
	return cards.length ? cards : [make("p.note", NOTHING_FITS), button("Take another", takeAnother)];
}

/** @param {string} square */
const askLetter = (square) =>
	ask(
		`What does the blank on ${square} stand for?`,
		equipment.alphabet.map((letter) => [letter, letter]),
	);
