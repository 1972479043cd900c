// Sets a bulletin in type, as strips of one width: a strip for each heading, row and sentence. Lengths are in pixels.

/**
 * A bulletin, as scorekeeper/wording/bulletin.py describes it.
 * @typedef {{title: string, figures: boolean}} Column
 * @typedef {{text: string, aside: string}} Cell
 * @typedef {{cells: Cell[], note: string}} Row
 * @typedef {{heading: string, columns: Column[], rows: Row[], sentences: string[]}} Section
 * @typedef {{title: string, subtitle: string, sections: Section[]}} Bulletin
 */
/** @typedef {{size: number, weight: number, colour: string}} Style */
/** @typedef {(text: string, style: Style) => number} Measure */
/** @typedef {{text: string, x: number, y: number, style: Style}} Line  `y` is its middle, from the top of its strip. */
/**
 * @typedef {object} Strip
 * @property {Line[]} lines
 * @property {number} height
 * @property {boolean} [shaded]
 * @property {boolean} [keepWithNext]
 * @property {Strip[]} [headings]  What goes above it again, if it comes first in a column.
 */

export const STRIP_WIDTH = 900;
const LEADING = 1.25;
const PADDING = 6;
const MARGIN = 12;
const GAP = 22;
const SMALLEST_SHARE = 0.6; // Of its usual size, for a long name.
const TITLE = { size: 46, weight: 700, colour: "#24211b" };
const HEADING = { size: 36, weight: 700, colour: "#1d5c49" };
const CELL = { size: 32, weight: 400, colour: "#24211b" };
const NOTE = { size: 26, weight: 400, colour: "#524e45" };

/**
 * Returns the pieces between which a line may break: words, or the parts or letters of a word that is too wide.
 * @param {string} text
 * @param {(text: string) => boolean} fits
 */
function pieces(text, fits) {
	/** @type {(part: string, smaller: RegExp) => string[]} */
	const split = (part, smaller) => (fits(part.trim()) ? [part] : (part.match(smaller) ?? []));
	return split(text, /[^ ]+ */g)
		.flatMap((word) => split(word, /[^-]*-+|[^-]+/g))
		.flatMap((part) => split(part, /.\p{Mark}*/gu));
}

/**
 * Returns text broken into lines, none wider than `width`.
 * @param {string} text
 * @param {Style} style
 * @param {number} width
 * @param {Measure} measure
 */
function wrap(text, style, width, measure) {
	const fits = (/** @type {string} */ line) => measure(line, style) <= width;
	/** @type {string[]} */
	const lines = [];
	for (const piece of pieces(text, fits)) {
		if (lines.length && fits((lines[lines.length - 1] + piece).trim())) lines[lines.length - 1] += piece;
		else lines.push(piece);
	}
	return lines.map((line) => line.trim()).filter(Boolean);
}

/**
 * Returns lines of text one under another.
 * @param {string[]} texts
 * @param {Style} style
 * @param {number} x
 * @param {number} top
 * @returns {Line[]}
 */
const stacked = (texts, style, x, top) =>
	texts.map((text, index) => ({ text, style, x, y: top + (index + 0.5) * LEADING * style.size }));

/** @param {Line[]} lines */
const bottomOf = (lines) => Math.max(0, ...lines.map(({ y, style }) => y + (LEADING * style.size) / 2));

/**
 * @param {Line[]} lines
 * @returns {Strip}
 */
const stripOf = (lines) => ({ lines, height: Math.ceil(bottomOf(lines) + PADDING) });

/**
 * Returns a strip of text that runs across the whole width.
 * @param {string} text
 * @param {Style} style
 * @param {Measure} measure
 */
const paragraph = (text, style, measure, top = PADDING) =>
	stripOf(stacked(wrap(text, style, STRIP_WIDTH - 2 * MARGIN, measure), style, MARGIN, top));

/**
 * Returns where each column lies. Figures get all the width that they need, and the other columns share the rest.
 * @param {Section} section
 * @param {Measure} measure
 */
function placeColumns({ columns, rows }, measure) {
	const needed = columns.map(({ title }, index) =>
		Math.max(measure(title, NOTE), ...rows.map(({ cells }) => measure(cells[index].text, CELL))),
	);
	const ofFigures = needed.filter((_, index) => columns[index].figures);
	const spare = STRIP_WIDTH - 2 * MARGIN - GAP * (columns.length - 1) - ofFigures.reduce((sum, each) => sum + each, 0);
	let next = MARGIN;
	return columns.map(({ figures }, index) => {
		const [x, width] = [next, figures ? needed[index] : spare / (columns.length - ofFigures.length)];
		next += width + GAP;
		return { x, width, figures };
	});
}

/**
 * Returns the style, made smaller if that saves breaking a word of the text. It is never much smaller.
 * @param {string} text
 * @param {Style} style
 * @param {number} width
 * @param {Measure} measure
 */
function fitted(text, style, width, measure) {
	const widest = Math.max(...text.split(/[ -]/).map((word) => measure(`${word}-`, style)));
	return { ...style, size: Math.floor(style.size * Math.max(SMALLEST_SHARE, Math.min(1, width / widest))) };
}

/**
 * Returns the lines of a cell of words. Its aside follows on the last line if it fits there, and else goes below.
 * @param {Cell} cell
 * @param {Style} style
 * @param {{x: number, width: number}} column
 * @param {Measure} measure
 * @returns {Line[]}
 */
function cellLines({ text, aside }, style, { x, width }, measure) {
	const ownStyle = fitted(text, style, width, measure);
	const lines = stacked(wrap(text, ownStyle, width, measure), ownStyle, x, PADDING);
	const last = lines[lines.length - 1];
	if (!last || !aside) return lines;
	const used = measure(last.text, ownStyle) + GAP / 2;
	if (used + measure(aside, NOTE) <= width) return [...lines, { text: aside, style: NOTE, x: x + used, y: last.y + 2 }];
	return [...lines, ...stacked(wrap(aside, NOTE, width, measure), NOTE, x, bottomOf(lines))];
}

/**
 * @param {Row} row
 * @param {Style} style
 * @param {ReturnType<typeof placeColumns>} columns
 * @param {Measure} measure
 */
function rowStrip({ cells, note }, style, columns, measure) {
	const lines = columns.flatMap(({ x, width, figures }, index) =>
		figures
			? stacked([cells[index].text], style, x + width - measure(cells[index].text, style), PADDING)
			: cellLines(cells[index], style, { x, width }, measure),
	);
	const left = columns.find(({ figures }) => !figures)?.x ?? MARGIN;
	const noteLines = stacked(wrap(note, NOTE, STRIP_WIDTH - MARGIN - left, measure), NOTE, left, bottomOf(lines));
	return stripOf([...lines, ...noteLines]);
}

/**
 * @param {Section} section
 * @param {Measure} measure
 * @returns {Strip[]}
 */
function sectionStrips(section, measure) {
	const heading = { ...paragraph(section.heading, HEADING, measure, 4 * PADDING), keepWithNext: true };
	const sentences = section.sentences.map((text) => ({ ...paragraph(text, NOTE, measure), headings: [heading] }));
	if (!section.rows.length) return [heading, ...sentences];
	const columns = placeColumns(section, measure);
	const titles = { cells: section.columns.map(({ title }) => ({ text: title, aside: "" })), note: "" };
	const headings = [heading, { ...rowStrip(titles, NOTE, columns, measure), keepWithNext: true }];
	const rows = section.rows.map((row, index) => ({
		...rowStrip(row, CELL, columns, measure),
		shaded: index % 2 === 0,
		headings,
	}));
	return [...headings, ...rows, ...sentences];
}

/**
 * Returns the strips of a bulletin's sections.
 * @param {Bulletin} bulletin
 * @param {Measure} measure
 */
export const bodyStrips = (bulletin, measure) => bulletin.sections.flatMap((each) => sectionStrips(each, measure));

/**
 * Returns the strips that head a picture. `part` is such as "2 of 5", or empty.
 * @param {Bulletin} bulletin
 * @param {string} part
 * @param {Measure} measure
 */
export const titleStrips = ({ title, subtitle }, part, measure) => [
	paragraph(title, TITLE, measure),
	paragraph([subtitle, part].filter(Boolean).join(" · "), NOTE, measure, 0),
];
