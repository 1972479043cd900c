// An app on a home screen has no Back button, so it shows PDFs in a viewer of its own. Every page loads this file, and
// only such an app loads the viewer. A page in a frame leaves PDFs to the page around it.
if (
	top === self &&
	("standalone" in navigator ? navigator.standalone : matchMedia("(display-mode:standalone)").matches)
)
	import("./pdf-viewer.js");
