// Keeps the game's data folder in IndexedDB, a record for each file.
//
// Emscripten's IDBFS would copy the whole folder each time, so an idle tab would undo another's
// play. Here a tab writes only the files that it changed, and tells the other tabs to read them.

import { HOME } from "./python.js";

const NAME = "infame";
const FILES = "files";
const PATIENCE_MS = 5000; // Some browsers never answer in a frame that they keep storage from.
// Not locks and drafts, which begin with a dot, nor what only the desktop has a use for.
const KEPT = new RegExp(`^${HOME}/(?!logs/|replays/)(.*/)?[^./][^/]*$`);

/**
 * Fills the data folder, and stores each change to it from then on.
 * @param {import("./python.js").Pyodide} pyodide
 * @param {() => void} refused is called when storing stops working
 */
export async function mountStorage({ FS }, refused) {
  FS.mkdirTree(HOME);
  /** @type {Set<string>} paths whose latest content is not yet known to be stored */
  const changed = new Set();
  /** @type {IDBDatabase | undefined} */
  let database;
  let isCopying = false;
  let isRefused = false;
  const tabs = new BroadcastChannel(NAME);

  function refuse() {
    database = undefined; // Safari closes it behind a page's back, and opening it again may work.
    if (!isRefused) refused();
    isRefused = true;
  }

  /** @param {string[]} [paths] all of them, if none are given */
  async function read(paths) {
    database ??= await openDatabase();
    const store = database.transaction(FILES).objectStore(FILES);
    const wanted = paths ?? /** @type {string[]} */ (await answer(store.getAllKeys()));
    const contents = await Promise.all(wanted.map((path) => answer(store.get(path))));
    isCopying = true;
    try {
      wanted.forEach((path, index) => {
        if (!KEPT.test(path) || changed.has(path)) return;
        FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        if (contents[index]) FS.writeFile(path, contents[index]);
        else if (FS.analyzePath(path).exists) FS.unlink(path);
      });
    } finally {
      isCopying = false;
    }
  }

  async function write() {
    const paths = [...changed];
    try {
      database ??= await openDatabase();
      const transaction = database.transaction(FILES, "readwrite");
      const store = transaction.objectStore(FILES);
      for (const path of paths) {
        if (FS.analyzePath(path).exists) store.put(FS.readFile(path), path);
        else store.delete(path);
        changed.delete(path);
      }
      transaction.commit(); // At once, as the page may be closing.
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = reject;
      });
      isRefused = false;
      tabs.postMessage(paths);
    } catch {
      for (const path of paths) changed.add(path);
      refuse();
    }
  }

  let isDue = false;
  /** @param {string} path */
  function note(path) {
    if (isCopying || !KEPT.test(path)) return;
    changed.add(path);
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      write();
    });
  }

  watch(FS, note);
  tabs.onmessage = ({ data }) => read(data).catch(refuse);
  // A page that comes back from the browser's history has missed the messages.
  addEventListener("pageshow", ({ persisted }) => persisted && read().catch(refuse));
  await read().catch(refuse);
}

/**
 * Reports each path that is written, renamed or deleted.
 * @param {any} FS Emscripten's file system
 * @param {(path: string) => void} note
 */
function watch(FS, note) {
  const { rename, unlink, close } = FS;
  FS.rename = (/** @type {string} */ from, /** @type {string} */ to) => {
    rename(from, to);
    note(from);
    note(to);
  };
  FS.unlink = (/** @type {string} */ path) => {
    unlink(path);
    note(path);
  };
  FS.close = (/** @type {{isWrite: boolean, path: string}} */ stream) => {
    close(stream);
    if (stream.isWrite) note(stream.path);
  };
}

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(FILES);
  const impatient = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS));
  return Promise.race([answer(request), impatient]);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
