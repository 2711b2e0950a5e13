// Run by Node in a folder that holds Pyodide, zips.py and source.zip. Writes bytecode.zip.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide();
pyodide.runPython(readFileSync("zips.py", "utf8"));
const source = pyodide.toPy(new Uint8Array(readFileSync("source.zip")));
writeFileSync("bytecode.zip", pyodide.globals.get("as_bytecode")(source).toJs());
