// Short ways to find, make and change elements.
/**
 * Returns the first element that matches. The caller knows whether the page has one.
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement}
 */
export const one = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

/**
 * Returns every element that matches, as an array.
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement[]}
 */
export const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Makes an element. Strings become text, never markup, and children that are false or empty are left out.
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

/**
 * Makes a button that submits no form. `classes` are written as for `make`: ".main".
 * @param {Child} label
 * @param {() => void} onPress
 * @param {string} [classes]
 */
export function button(label, onPress, classes = "") {
	const element = make(`button${classes}`, label);
	element.setAttribute("type", "button");
	element.addEventListener("click", onPress);
	return element;
}

/**
 * Sets an attribute, or removes it if the value is false, null or undefined.
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
export function attribute(element, name, value) {
	if (value === false || value === null || value === undefined) element.removeAttribute(name);
	else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/**
 * Sets an element's text if it differs. Writing the same text again would still cost a layout.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
	if (element.textContent !== text) element.textContent = text;
}

/**
 * Returns a count with its noun: "1 tile", "2 tiles".
 * @param {number} count
 * @param {string} thing
 */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/**
 * Runs `work` after the next frame is painted, so that a touch shows before the slower work that follows from it.
 * @param {() => void} work
 */
export const afterDrawing = (work) => requestAnimationFrame(() => setTimeout(work));
