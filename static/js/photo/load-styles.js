// Style sheets for parts that are loaded only when they are first used.

/** @type {Map<string, Promise<void>>} */
const loads = new Map();

/**
 * Adds a style sheet to the page, once. It resolves when the sheet applies, or has failed and may be asked for again.
 * @param {string} name  its path under css/, without the ending: "photo/corners"
 */
export function loadStyles(name) {
	const load =
		loads.get(name) ??
		new Promise((resolve) => {
			const link = document.createElement("link");
			link.rel = "stylesheet";
			link.href = new URL(`../../css/${name}.css`, import.meta.url).href;
			link.addEventListener("load", () => resolve(undefined));
			link.addEventListener("error", () => {
				loads.delete(name);
				link.remove();
				resolve(undefined);
			});
			document.head.append(link);
		});
	loads.set(name, load);
	return load;
}
