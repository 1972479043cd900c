// The ways out when the data will not open: saving it as a backup, or restoring one.
import { saveFile } from "./saving.js";
import { element, showFailure, showProgress } from "./screens.js";

/**
 * @param {import("./python.js").Python} python
 * @param {string} refusal  Why the data will not open.
 */
export function offerRescue(python, refusal) {
	const chooser = /** @type {HTMLInputElement} */ (element("rescue-file"));
	showFailure(refusal);
	element("rescue").hidden = false;

	element("rescue-backup").onclick = async () => {
		showProgress("Making a backup");
		const { name, content } = await python.call("backUp");
		showFailure(content.length ? refusal : `No backup could be made. ${name}`);
		if (content.length) saveFile(new File([content], name));
	};
	element("rescue-restore").onclick = () => chooser.click();
	chooser.onchange = async () => {
		const [file] = chooser.files ?? [];
		if (!file) return;
		showProgress("Restoring");
		const failure = await python.call("restore", file);
		chooser.value = "";
		if (failure) showFailure(failure);
		else location.reload();
	};
}
