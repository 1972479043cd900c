// Starts the shell, or says why this browser cannot run it. Any browser must be able to read this file, so it is a
// plain script in old syntax.

/** Returns the id of the section that says what is wrong, or "". */
function whatIsWrong() {
	if (window.isSecureContext === false) return "not-secure";
	// Pyodide needs Safari 16.4, which brought DecompressionStream, or Chrome 112, which brought nothing that shows.
	var chrome = /Chrome\/(\d+)/.exec(navigator.userAgent);
	var hasAll = window.WebAssembly && window.DecompressionStream && navigator.serviceWorker && navigator.locks;
	return hasAll && !(chrome && Number(chrome[1]) < 112) ? "" : "too-old";
}

function startIfAble() {
	var refusal = document.getElementById(whatIsWrong());
	var script = document.createElement("script");
	script.type = "module";
	script.src = "shell/main.js";
	if (refusal) refusal.hidden = false;
	else document.head.appendChild(script);
}

startIfAble();
