// Draws the totals, the turns and the result from the server's HTML. During a correction, they are as it would leave
// them.
import { all, attribute, counted, make, one, write } from "../../../common/dom.js";
import { drawClock } from "../clock.js";
import { currentPreview } from "../draft/previews.js";
import { waiting } from "../outbox.js";
import { project } from "../projection.js";
import { equipment, state } from "../state.js";

/** @type {Record<string, string>} */
const drawn = {};

/**
 * Replaces a part's HTML if that or `more` has changed, and returns whether it did.
 * @param {string} name
 * @param {string} html  from the server, which has escaped what people typed
 */
function drawPart(name, html, more = "") {
	if (drawn[name] === html + more) return false;
	drawn[name] = html + more;
	one(`[data-part=${name}]`).innerHTML = html;
	return true;
}

export function drawGame() {
	const { view, plan } = state;
	const html = { ...view.html, ...plan?.html };
	const entries = waiting();
	const { seat } = project();
	drawPart("result", html.result);
	drawPart("scores", html.scores);
	const proposed = entries.length && seat !== null ? equipment.names[seat] : "";
	if (drawPart("status", html.status, proposed) && proposed) {
		one(".status").replaceChildren(make("b", make("bdi", proposed), "'s turn"));
	}
	for (const card of all(".score")) {
		card.classList.toggle("to-move", !state.correction && Number(card.dataset.seat) === seat);
	}
	drawLines(html.lines, entries);
	drawUnsent(entries);
	drawClock();
}

/**
 * The markup of each row shown, oldest first.
 * @type {string[]}
 */
let rows = [];

/**
 * Draws the list of turns. Only the rows that differ are replaced, because a long list is slow to lay out.
 * @param {string} html
 * @param {Entry[]} entries
 */
function drawLines(html, entries) {
	const lines = one(".lines");
	const waitingRows = entries.map(({ seat, label }) => {
		const who = make("span.who", seat !== null && equipment.names[seat]);
		return make("li", make("div.line", who, make("span.what", label), make("span.points.quiet", "waiting"))).outerHTML;
	});
	const wanted = [...html.split(/\s*(?=<li\b)/).reverse(), ...waitingRows];
	const differs = wanted.findIndex((row, index) => row !== rows[index]);
	const same = differs < 0 ? wanted.length : differs;
	if (same < wanted.length || same < rows.length) {
		while (lines.children.length > same) lines.firstElementChild?.remove();
		lines.insertAdjacentHTML("afterbegin", wanted.slice(same).reverse().join(""));
		if (!state.correction) requestAnimationFrame(() => lines.scrollTo(0, 0));
	}
	rows = wanted;
	const atFault = currentPreview()?.seen?.fault?.position;
	for (const line of all("[data-action]", lines)) {
		const index = Number(line.dataset.action);
		const current = index === state.correction?.from;
		if (current && !line.hasAttribute("aria-current")) line.scrollIntoView({ block: "nearest" });
		attribute(line, "aria-current", current && "true");
		line.classList.toggle("bad", index === atFault);
	}
}

/**
 * Draws the banner about unsent turns or a lost connection.
 * @param {Entry[]} entries
 */
function drawUnsent(entries) {
	const banner = one(".unsent");
	const held = Boolean(entries[0]?.refusal);
	const turns = counted(entries.length, "turn");
	const unreachable = state.trouble.startsWith("The server");
	const cause = state.trouble && !unreachable ? `. ${state.trouble}` : "";
	banner.hidden = !held && !state.trouble && entries.length < 2;
	attribute(one(".game"), "data-unsent", !banner.hidden && "");
	banner.classList.toggle("held", held);
	if (held) write(banner, `${turns} unsent: touch here to mend, send or drop`);
	else if (entries.length) write(banner, `${turns} unsent: keep this page open${cause}`);
	else write(banner, unreachable ? "No connection. You can go on scoring." : state.trouble);
}
