// What comes in and goes out of a page: links, dropped files and the progress file.
// Python reads all of them, under the limits of the desktop game.

import { dismiss, download, notify, Refusal, say, showFailure } from "./messages.js";

const PROGRESS_FILE = "infame-progress.json";
const LONGEST_FILE = 32 * 2 ** 20; // As in reading.py. A byte more is read, for Python to refuse.

/** @typedef {{refusal?: string, path?: string, fragment?: string}} Campaign */

export class Received {
  /** @type {(path: string | null) => void} */
  #open = () => {};
  /** @type {Campaign} */
  #playing = {};

  /**
   * @param {import("./python.js").Pyodide} pyodide
   * @param {ArrayBuffer} [pack] the page's own campaign
   */
  constructor(pyodide, pack) {
    this.pyodide = pyodide;
    /** @type {Campaign} */
    this.own = pack ? this.#ask("from_file", "campaign.infame", this.#bytes(pack)) : {};
    if (this.own.refusal) throw new Refusal(this.own.refusal);
  }

  /** The path of the campaign to open on. After a bad link it waits for the player's choice. */
  async firstCampaign() {
    let campaign = this.#linked();
    if (campaign.refusal) {
      await new Promise((playOwn) => {
        showFailure(campaign.refusal ?? "", { playOwn: () => playOwn(null) });
        window.onhashchange = () => location.reload();
      });
      showAddress("");
      campaign = this.own;
    }
    this.#playing = campaign;
    return campaign.path ?? null;
  }

  /** @param {(path: string | null) => void} open shows a campaign's title screen */
  listen(open) {
    this.#open = open;
    window.onhashchange = () => this.#play(this.#linked());
    addEventListener("drop", ({ dataTransfer }) => this.#take(dataTransfer?.files[0]));
  }

  saveProgress() {
    const text = this.pyodide.pyimport("game.web.progress_file").format_progress();
    download(PROGRESS_FILE, text);
  }

  loadProgress() {
    const picker = Object.assign(document.createElement("input"), { type: "file" });
    picker.onchange = () => this.#take(picker.files?.[0]);
    picker.click();
  }

  /** @param {File} [file] a campaign or a progress file */
  async #take(file) {
    if (!file) return;
    const data = await file
      .slice(0, LONGEST_FILE + 1)
      .arrayBuffer()
      .catch(() => null);
    if (!data) return notify("file", say("notRead", file.name));
    if (this.#ask("is_progress", file.name, this.#bytes(data.slice(0, 200)))) {
      const progress = this.pyodide.pyimport("game.web.progress_file");
      const [loaded, message] = progress.load_progress(file.name, this.#bytes(data)).toJs();
      if (loaded) this.#play(this.#playing);
      return notify("file", message);
    }
    const campaign = this.#ask("from_file", file.name, this.#bytes(data));
    if (!campaign.refusal) showAddress(campaign.fragment);
    this.#play(campaign);
  }

  /** @param {Campaign} campaign */
  #play(campaign) {
    if (campaign.refusal) return notify("file", campaign.refusal);
    dismiss("file");
    this.#playing = campaign;
    this.#open(campaign.path ?? null);
  }

  /** @returns {Campaign} */
  #linked() {
    const linked = location.hash ? this.#ask("from_link", location.hash.slice(1)) : {};
    return linked.path || linked.refusal ? linked : this.own;
  }

  /**
   * @param {string} name of a function in received.py
   * @param {unknown[]} values
   */
  #ask(name, ...values) {
    const answer = this.pyodide.pyimport("game.web.received")[name](...values);
    return answer.toJs?.({ dict_converter: Object.fromEntries }) ?? answer;
  }

  /** @param {ArrayBuffer} data */
  #bytes(data) {
    return this.pyodide.toPy(new Uint8Array(data)).tobytes();
  }
}

/** @param {string} [fragment] what a reload is to open */
function showAddress(fragment = "") {
  const address = new URL(location.href);
  address.hash = fragment;
  history.replaceState(null, "", address);
}
