// Shares out a bulletin's strips among columns of about the same height.

/** @typedef {import("./strips.js").Strip} Strip */

const STEP = 20; // Pixels by which a column's height is raised, in the search for the lowest that will do.

/** @param {Strip[]} strips */
export const heightOf = (strips) => strips.reduce((sum, { height }) => sum + height, 0);

/**
 * Fills each column in turn. A heading stays with what follows it, and is repeated where its section goes on.
 * @param {Strip[]} strips
 * @param {number} height
 */
function fill(strips, height) {
	/** @type {Strip[][]} */
	const columns = [];
	/** @type {Strip[]} */
	let together = [];
	for (const strip of strips) {
		together.push(strip);
		if (strip.keepWithNext) continue;
		const last = columns[columns.length - 1];
		if (last && heightOf(last) + heightOf(together) <= height) last.push(...together);
		else columns.push([...(together[0].headings ?? []), ...together]);
		together = [];
	}
	return columns;
}

/**
 * Returns the fewest columns that are no higher than `most`, made as even as they can be.
 * @param {Strip[]} strips
 * @param {number} most
 */
export function inColumns(strips, most) {
	const fewest = fill(strips, most);
	for (let height = heightOf(strips) / fewest.length; height < most; height += STEP) {
		const columns = fill(strips, height);
		if (columns.length <= fewest.length) return columns;
	}
	return fewest;
}
