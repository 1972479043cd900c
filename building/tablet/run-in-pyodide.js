// Runs compiling.py in the Python that the tablet has, on the staged folder that the one argument names.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

// A fixed seed makes the same bytecode each time. Without the columns of each line, it is a sixth smaller.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", PYTHONDONTWRITEBYTECODE: "1" };
const pyodide = await loadPyodide({ env });
for (const name of ["code", "site"]) pyodide.mountNodeFS(`/${name}`, join(process.argv[2], name));
try {
	pyodide.runPython(readFileSync(new URL("compiling.py", import.meta.url), "utf-8"));
} catch (error) {
	console.error(error.message); // Node.js itself would quote the line at fault, which is the whole of Pyodide.
	process.exitCode = 1;
}
