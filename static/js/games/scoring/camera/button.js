// The camera's button. The other scripts in this folder are loaded only once it is used, to keep the page light.
import { one } from "../../../common/dom.js";
import { closeDialog } from "../dialogs/dialog.js";
import { setFault } from "../draft/recording.js";
import { changed, recall, remember, state } from "../state.js";

const load = () =>
	import("./photographing.js").catch(() => {
		setFault("Reload the page to use the camera.");
		changed();
	});

/**
 * Opens the device's camera. A browser allows that only during a touch, so it cannot wait for the other scripts.
 * @param {Purpose} purpose
 */
export function openCamera(purpose) {
	closeDialog();
	if (state.trouble) return setFault("The camera needs the server. Type this turn.");
	remember("camera", purpose);
	one("[capture]").click();
	load();
}

// The page was reloaded while the camera was open, or before all that a photograph showed had been recorded.
if (recall("camera") || recall("photographed")) load().then((camera) => camera?.resume());
