// Keeps the game's data folder in IndexedDB, a record for each file.
//
// Emscripten's IDBFS would copy the whole folder each time, so an idle tab would undo another's
// play. Here a tab writes only the files that it changed, and tells the other tabs to read them.

import { HOME } from "./python.js";

/** @typedef {Uint8Array | undefined} Bytes undefined where there is no file */

const NAME = "infame";
const FILES = "files";
const PATIENCE_MS = 15_000; // Some browsers never answer in a frame that they keep storage from.
// Not locks and drafts, which begin with a dot, nor what only the desktop has a use for.
const KEPT = new RegExp(`^${HOME}/(?!logs/|replays/)(.*/)?[^./][^/]*$`);

/**
 * Fills the data folder, and stores each change to it from then on.
 * @param {import("./python.js").Pyodide} pyodide
 * @param {() => void} refused is called when storing stops working
 */
export async function mountStorage({ FS }, refused) {
  FS.mkdirTree(HOME);
  try {
    const storage = new FolderStore(FS, refused);
    await storage.read();
    storage.follow(); // Not if reading failed: a new game would then replace the stored one.
  } catch {
    refused();
  }
}

class FolderStore {
  /** What each file held when this tab last read or stored it. @type {Map<string, Bytes>} */
  #seen = new Map();
  /** The files that are still to be stored. @type {Set<string>} */
  #changed = new Set();
  /** When each file last changed here, as a count of changes. @type {Map<string, number>} */
  #changedAt = new Map();
  #changes = 0;
  /** @type {IDBDatabase | undefined} */
  #database;
  #tabs = new BroadcastChannel(NAME);
  #isCopying = false;
  #isDue = false;
  #hasFailed = false;

  /**
   * @param {any} FS Emscripten's file system
   * @param {() => void} refused
   */
  constructor(FS, refused) {
    this.FS = FS;
    this.refused = refused;
    this.#tabs.onmessage = ({ data }) => this.read(data).catch(() => this.#fail());
  }

  follow() {
    watch(this.FS, (path) => this.#note(path));
    // A page that comes back from the browser's history has missed the other tabs' messages.
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) this.read().catch(() => this.#fail());
    });
  }

  /** @param {string[]} [paths] all of them, if none are given */
  async read(paths) {
    this.#database ??= await openDatabase();
    const [FS, began] = [this.FS, this.#changes];
    const store = this.#database.transaction(FILES).objectStore(FILES);
    const wanted =
      paths ?? [...(await answer(store.getAllKeys())), ...this.#seen.keys()].map(String);
    const contents = await Promise.all(wanted.map((path) => answer(store.get(path))));
    this.#isCopying = true;
    try {
      for (const [index, path] of wanted.entries()) {
        const isNewerHere = this.#changed.has(path) || (this.#changedAt.get(path) ?? 0) > began;
        if (!KEPT.test(path) || isNewerHere) continue;
        this.#seen.set(path, contents[index]);
        FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        if (contents[index]) FS.writeFile(path, contents[index]);
        else if (FS.analyzePath(path).exists) FS.unlink(path);
      }
    } finally {
      this.#isCopying = false;
    }
  }

  /** @param {string} path */
  #note(path) {
    if (this.#isCopying || !KEPT.test(path)) return;
    this.#changed.add(path);
    this.#changedAt.set(path, ++this.#changes);
    if (!this.#isDue) queueMicrotask(() => this.#write());
    this.#isDue = true;
  }

  async #write() {
    this.#isDue = false;
    const paths = [...this.#changed];
    try {
      this.#database ??= await openDatabase();
      const transaction = this.#database.transaction(FILES, "readwrite");
      // A tab in the background may have been asleep, so it replaces only what it has seen. The
      // one in use does not stop to look, as it may be closing.
      const isUpToDate = document.hasFocus() && !this.#hasFailed;
      for (const path of paths) this.#put(transaction.objectStore(FILES), path, isUpToDate);
      if (isUpToDate) transaction.commit();
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = reject;
      });
      this.#hasFailed = false;
      this.#tabs.postMessage(paths);
      if (!isUpToDate) await this.read(paths);
    } catch {
      for (const path of paths) this.#changed.add(path);
      this.#fail();
    }
  }

  /**
   * @param {IDBObjectStore} store
   * @param {string} path
   * @param {boolean} isUpToDate
   */
  #put(store, path, isUpToDate) {
    const content = this.FS.analyzePath(path).exists ? this.FS.readFile(path) : undefined;
    const put = () => {
      const before = this.#seen.get(path);
      if (content) store.put(content, path);
      else store.delete(path);
      this.#seen.set(path, content);
      store.transaction.addEventListener("abort", () => this.#seen.set(path, before));
    };
    this.#changed.delete(path);
    if (isUpToDate) return put();
    const stored = store.get(path);
    stored.onsuccess = () => {
      if (indexedDB.cmp(stored.result ?? 0, this.#seen.get(path) ?? 0) === 0) put();
    };
  }

  #fail() {
    this.#database = undefined; // Safari may close it unasked, and it can then be opened again.
    if (!this.#hasFailed) this.refused();
    this.#hasFailed = true;
  }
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
