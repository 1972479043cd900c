// The More dialog, for the less common actions. It shows the page's plain forms, and sends them through the outbox.
import { all, one } from "../../../common/dom.js";
import { furthestOver } from "../clock.js";
import { takesRack } from "../draft/drafts.js";
import { record } from "../draft/recording.js";
import { addClockChange } from "../outbox.js";
import { recall, remember, state } from "../state.js";
import { closeDialog, showDialog } from "./dialog.js";

const more = one("[data-more]");
/** @param {ParentNode} form */
const fieldsOf = (form) => /** @type {HTMLInputElement[]} */ (all("input:not([type=hidden]), select", form));

/**
 * Opens the dialog. Given an action, it unfolds that action's form and fills it in.
 * @param {Action} [action]
 */
export function showMore(action) {
	const { view, correction, draft } = state;
	const playing = Boolean(correction) || view.status === "playing";
	/** @type {Record<string, boolean>} */
	const offered = {
		star: playing,
		resign: playing,
		"tiles-left": Boolean(correction) || view.status !== "finished",
		"set-clock": view.status !== "finished",
	};
	/** @type {Record<string, object>} */
	const known = {
		"tiles-left": { pouch: view.pouch, racks: view.racks },
		overtime: furthestOver() ?? {},
		"set-clock": { seat: view.upcoming[0] },
		star: { seat: view.upcoming[0] },
	};
	for (const folded of all("[data-form]", more)) {
		const kind = String(folded.dataset.form);
		folded.hidden = (kind === "reopen") !== view.signed || offered[kind] === false;
		folded.toggleAttribute("open", kind === action?.type);
		fill(folded, kind === action?.type ? action : { ...recall(`form-${kind}`), ...known[kind] });
	}
	one("[data-do=points]", more).textContent = draft.mode === "points" ? "Record tiles" : "Record points only";
	one("[data-do=points]", more).hidden = !playing || (!correction && !view.board_known);
	for (const check of all("[data-do=check]", more)) check.hidden = !view.board_known || Boolean(correction);
	one("[data-do=finish]", more).hidden = view.status !== "playing" || Boolean(correction);
	const racked = draft.mode === "fixed" ? draft.action && takesRack(draft.action) : draft.mode === "play";
	one("[data-do=rack]", more).hidden = !playing || !racked;
	showDialog("More", [more], { onClose: () => one(".game").append(more) });
}

/**
 * Fills a form's fields by name. A field named "racks-1" takes `values.racks[1]`.
 * @param {ParentNode} form
 * @param {Record<string, any>} values
 */
function fill(form, values) {
	for (const field of fieldsOf(form)) {
		const [name, index] = field.name.split("-");
		const value = index ? values[name]?.[index] : values[name];
		if (value === undefined) continue;
		if (field.type === "checkbox") field.checked = value;
		else field.value = value;
	}
}

/**
 * Returns the action that a form describes. Its fields are named as the action's are.
 * @param {HTMLFormElement} form
 */
function actionOf(form) {
	/** @type {Action} */
	const action = { type: String(new FormData(form).get("type")) };
	for (const field of fieldsOf(form)) {
		const [name, index] = field.name.split("-");
		const isNumber = field.type === "number" || "number" in field.dataset;
		const value =
			field.type === "checkbox" ? field.checked : isNumber && field.value ? Number(field.value) : field.value;
		if (index) action[name] = [...(action[name] ?? []), value];
		else if (value !== "") action[name] = value;
	}
	return action;
}

/**
 * Records a form's action, or sets the clock.
 * @param {HTMLFormElement} form
 */
export function submitForm(form) {
	const action = actionOf(form);
	const label = form.closest("details")?.querySelector("summary") ?? one("button", form);
	closeDialog();
	if (action.type !== "set-clock") return record(action, String(label.textContent));
	const seconds = 60 * action.minutes + action.seconds;
	addClockChange({ kind: "set", seat: action.seat, seconds: action.over ? -seconds : seconds });
	clearFormOf(action);
}

/**
 * Empties an action's form. Until the entry is stored, the form keeps what was typed.
 * @param {Action} action
 */
export function clearFormOf(action) {
	more.querySelector(`[data-form="${action.type}"]`)?.querySelector("form")?.reset();
	remember(`form-${action.type}`, null);
}

// What is typed in a form outlasts a reload, except the seats, counts and times that the game fills in afresh.
more.addEventListener("input", ({ target }) => {
	const { form } = /** @type {HTMLInputElement} */ (target);
	const action = form && actionOf(form);
	if (action) remember(`form-${action.type}`, action);
});

for (const folded of all("details", more)) {
	folded.addEventListener("toggle", () => folded.hasAttribute("open") && folded.scrollIntoView({ block: "nearest" }));
}
