/** @param {string} selector @param {ParentNode} [within] @returns {HTMLElement} */
export const one = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {string} selector @param {ParentNode} [within] @returns {HTMLElement[]} */
export const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An element. Strings become text, never markup.
 * @param {string} tag  with any classes: "p.note.bad"
 * @param {Child[]} children
 */
export function make(tag, ...children) {
	const [name, ...classes] = tag.split(".");
	const element = document.createElement(name);
	element.classList.add(...classes);
	for (const child of children) if (child) element.append(child);
	return element;
}

/** @param {Child} label @param {() => void} onPress @param {string} [classes] */
export function button(label, onPress, classes = "") {
	const element = make(`button${classes}`, label);
	element.setAttribute("type", "button");
	element.addEventListener("click", onPress);
	return element;
}

/** Sets an attribute, or removes it. @param {Element} element @param {string} name @param {unknown} value */
export function attribute(element, name, value) {
	if (value === false || value === null || value === undefined) element.removeAttribute(name);
	else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** Writing the same text again would still cost a layout. @param {Element} element @param {string} text */
export function write(element, text) {
	if (element.textContent !== text) element.textContent = text;
}

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** Lets a touch show before the work that follows from it. @param {() => void} work */
export const afterDrawing = (work) => requestAnimationFrame(() => setTimeout(work));
