// Starts Pyodide from parts that have been fetched already, and puts the game in it.

import { Refusal, say } from "./messages.js";

/** @typedef {any} Pyodide its own declarations come with it, and it is fetched only on export */

export const PYTHON_PARTS = ["pyodide", "emscripten", "python", "stdlib", "game"].map(
  (name) => `${name}.bin`,
);
export const HOME = "/data";
const ROOT = "/infame";
const FILE_HEADER = 0x04034b50;
const SLOW_START_MS = 6000;

/**
 * @param {Record<string, ArrayBuffer>} files
 * @returns {Promise<Pyodide>}
 */
export async function startPython(files) {
  /** @type {string[]} */
  const addresses = [];
  const address = (/** @type {string} */ name, type = "text/javascript") => {
    addresses.push(URL.createObjectURL(new Blob([files[name]], { type })));
    return addresses[addresses.length - 1];
  };
  const { loadPyodide } = await import(address("pyodide.bin"));
  const pyodide = await unlessTooOld(
    files["python.bin"],
    loadPyodide({
      createPyodideModule: (await import(address("emscripten.bin"))).default,
      // It adds the interpreter's file name, which after a # changes nothing.
      indexURL: `${address("python.bin", "application/wasm")}#/`,
      stdLibURL: address("stdlib.bin", "application/zip"),
      lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
      env: {
        INFAME_HOME: HOME,
        LANGUAGE: navigator.languages.join(":"),
        PYTHONWARNINGS: "ignore", // Beautiful Soup misses its CSS selectors, which are left out.
        PYTHONDONTWRITEBYTECODE: "1",
      },
    }),
  );
  addresses.forEach(URL.revokeObjectURL);
  unpack(files["game.bin"], pyodide.FS);
  pyodide.pyimport("gc").disable(); // Until the first screen, as imports leave little garbage.
  pyodide.pyimport("sys").path.insert(0, ROOT);
  return pyodide;
}

/**
 * Writes out the uncompressed ZIP that zips.py made. Python's zipfile takes several times as long.
 * @param {ArrayBuffer} zip
 * @param {Pyodide["FS"]} disk
 */
function unpack(zip, disk) {
  const header = new DataView(zip);
  const folders = new Set();
  for (let at = 0; header.getUint32(at, true) === FILE_HEADER; ) {
    const name = new Uint8Array(zip, at + 30, header.getUint16(at + 26, true));
    const start = at + 30 + name.length + header.getUint16(at + 28, true);
    const data = new Uint8Array(zip, start, header.getUint32(at + 18, true));
    const path = `${ROOT}/${new TextDecoder().decode(name)}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) disk.mkdirTree(folder);
    folders.add(folder);
    disk.writeFile(path, data, { canOwn: true });
    at = start + data.length;
  }
}

/**
 * Pyodide waits for ever if this browser cannot compile it. The check is costly, so it comes late.
 * @param {ArrayBuffer} interpreter
 * @param {Promise<Pyodide>} starting
 * @returns {Promise<Pyodide>}
 */
function unlessTooOld(interpreter, starting) {
  return new Promise((resolve, reject) => {
    const check = () => WebAssembly.validate(interpreter) || reject(new Refusal(say("tooOld")));
    const timer = setTimeout(check, SLOW_START_MS);
    starting.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
