// The browser's half of the host. The other is game/ui/platform/browser/host.py.

import { Drawing } from "./draw.js";
import { listenToKeys, listenToMouse, pollGamepads } from "./input.js";
import { download } from "./messages.js";
import { Panel } from "./panel.js";
import { element } from "./settings.js";
import { Speaker } from "./sound.js";
import { listenToTouch } from "./touch.js";

/** @typedef {any} Host a `BrowserHost`, whose types are checked in Python */

const EARLY_MS = 4; // A display's frame that comes this little before ours is due will do.

/**
 * Shows the first screen, and plays until the page is left or the game stops on a fault.
 * @param {import("./loader.js").Page} page
 */
export function start(page) {
  const panel = new Panel(element("game"));
  const drawing = new Drawing(panel.picture);
  let frameMs = 1000 / 60;

  const surface = {
    speaker: new Speaker(),
    hasOnlyTouch: matchMedia("(pointer: coarse)").matches,
    canFillScreen: Boolean(document.fullscreenEnabled),
    fillsScreen: () => Boolean(document.fullscreenElement),
    toggleFullScreen,
    allocate: drawing.allocate.bind(drawing),
    upload: drawing.upload.bind(drawing),
    draw: drawing.draw.bind(drawing),
    describe: (/** @type {string} */ json) => panel.show(JSON.parse(json)),
    copy: (/** @type {string} */ text) => navigator.clipboard.writeText(text).catch(console.warn),
    download,
    setTitle(/** @type {string} */ title) {
      document.title = title;
    },
    setFrameSeconds(/** @type {number} */ seconds) {
      frameMs = 1000 * seconds;
    },
  };
  const game = page.pyodide.pyimport("game.web.play").Game(surface, page);
  /** @type {Host} */
  const host = game.host;
  game.open(page.campaign ?? undefined);

  panel.listen(host);
  listenToKeys(host, panel.field, page.hasFailed);
  listenToMouse(host, panel.picture);
  listenToTouch(host, panel);
  listenToPage(host);
  focus(); // In a frame, keys would otherwise go to the page round it until a click.
  drawing.onRestored(() => host.restore_pictures());

  const playFrame = host.frame; // Each look-up would make a new proxy.
  let last = performance.now();
  let due = last;
  /** @param {number} now */
  function frame(now) {
    // A display of 120 Hz asks twice for each of the game's frames.
    if (now >= due - EARLY_MS) {
      due = Math.max(due + frameMs, now);
      pollGamepads(host);
      playFrame(Math.max(0, now - last) / 1000);
      last = now;
    }
    if (!page.hasFailed()) requestAnimationFrame(frame);
  }
  requestAnimationFrame(frame);

  return { open: (/** @type {string | null} */ pack) => game.open(pack ?? undefined) };
}

function toggleFullScreen() {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen?.({ navigationUI: "hide" });
  change?.catch(console.warn); // Only a key, a click or a tap may ask, and not a gamepad.
}

/** @param {Host} host */
function listenToPage(host) {
  const setActive = (/** @type {boolean} */ active) =>
    host.send(active ? "on_activate" : "on_deactivate");
  addEventListener("focus", () => setActive(true));
  addEventListener("blur", () => setActive(false));
  document.addEventListener("visibilitychange", () => setActive(!document.hidden));
  document.addEventListener("fullscreenchange", () => {
    // The browser keeps the Esc that ends full screen, which a player expects to pause too.
    if (!document.fullscreenElement) setActive(false);
    setActive(true);
  });
  addEventListener("pagehide", ({ persisted }) => persisted || host.close());
}
