// The page's start: the loading screen, Python, storage and the campaign, and then the game.

import { start } from "./host.js";
import * as messages from "./messages.js";
import { fetchPart, fetchParts } from "./parts.js";
import { PYTHON_PARTS, startPython } from "./python.js";
import { Received } from "./received.js";
import { element, parts } from "./settings.js";
import { mountStorage } from "./storage.js";

/**
 * What the host is given.
 * @typedef {object} Page
 * @property {import("./python.js").Pyodide} pyodide
 * @property {string | null} campaign the path of a pack, or null for the bundled games
 * @property {(name: string) => Promise<ArrayBuffer>} fetchPart such as "sounds/hit.mp3"
 * @property {(error: unknown) => void} fail
 * @property {() => boolean} hasFailed
 * @property {() => void} saveProgress
 * @property {() => void} loadProgress
 * @property {() => void} showLicences
 */

const { Refusal, notify, say, showFailure, showProgress } = messages;
const OWN_CAMPAIGN = "campaign.infame";
const DOWNLOAD_SHARE = 0.8; // Of the progress bar. The rest is for starting.

/** @type {Received | undefined} */
let received;
let hasFailed = false;

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  if (hasFailed) return; // The first is the cause of any others.
  hasFailed = true;
  messages.keepLanguage(); // Python may be past answering.
  const reload = () => location.reload();
  if (error instanceof Refusal) showFailure(error.message, { reload });
  else showFailure(say("fault"), { reload, ...rescue() }, describe(error));
}

/** @returns {import("./messages.js").Choices} */
function rescue() {
  return received ? { saveProgress: () => received?.saveProgress() } : {};
}

/** @param {unknown} error */
function describe(error) {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  return stack.includes(String(error)) ? stack : `${error}\n${stack}`;
}

async function showLicences() {
  const text = await fetchPart("licences.txt").then(
    (bytes) => new TextDecoder().decode(bytes),
    (error) => error.message,
  );
  notify("licences", messages.make("pre", text));
}

function checkBrowser() {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) throw new Refusal(say("tooOld"));
  const context = document.createElement("canvas").getContext("webgl2");
  if (!context) throw new Refusal(say("noWebGl"));
  context.getExtension("WEBGL_lose_context")?.loseContext();
}

/**
 * Shows a step of the start, and lets the browser paint it before Python takes the thread.
 * @param {number} share of the start that is done
 */
function starting(share) {
  showProgress("starting", DOWNLOAD_SHARE + share * (1 - DOWNLOAD_SHARE));
  return new Promise((resolve) => setTimeout(resolve, 20));
}

async function load() {
  if (location.hash.startsWith("#play")) {
    document.title = element("title").textContent = "Infame"; // A link has a title of its own.
  }
  Object.assign(element("licences"), { textContent: say("licences"), hidden: false });
  element("licences").onclick = showLicences;
  showProgress("downloading", 0);
  checkBrowser();

  const names = OWN_CAMPAIGN in parts ? [...PYTHON_PARTS, OWN_CAMPAIGN] : PYTHON_PARTS;
  const files = await fetchParts(names, (done) =>
    showProgress("downloading", done * DOWNLOAD_SHARE),
  );
  await starting(0);
  const pyodide = await startPython(files);
  await starting(0.5);
  await mountStorage(pyodide, () =>
    notify("storage", say("notStored"), { saveProgress: () => received?.saveProgress() }),
  );
  const languages = pyodide.pyimport("game.storage.preferences.languages");
  languages.use_language(languages.wanted_language());
  messages.followLanguage(languages.language);

  const sent = new Received(pyodide, files[OWN_CAMPAIGN]);
  received = sent;
  /** @type {Page} */
  const page = {
    pyodide,
    campaign: await sent.firstCampaign(),
    fetchPart,
    fail,
    hasFailed: () => hasFailed,
    saveProgress: () => sent.saveProgress(),
    loadProgress: () => sent.loadProgress(),
    showLicences,
  };
  Object.assign(globalThis, { infame: page }); // For the console, and for tests.
  const game = await start(page);
  sent.listen(game.open);
  element("loading").hidden = !hasFailed;
}

// A browser's extensions raise errors too, but theirs come with no `error`.
addEventListener("error", ({ error }) => error && fail(error));
addEventListener("unhandledrejection", ({ reason }) => fail(reason));
// The browser would leave the page for a file that is dropped, even while it loads.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => event.preventDefault());
load().catch(fail);
