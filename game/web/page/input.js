// Passes keys, the mouse and gamepads to the game.

/** @typedef {import("./host.js").Host} Host */

// As in game/ui/platform/key.py and mouse.py.
const [SHIFT, CTRL, ALT, COMMAND] = [1, 2, 4, 64];
const LEFT_BUTTON = 1;
const WHEEL_NOTCH = [100, 3, 1]; // In pixels, lines and pages, by the event's `deltaMode`.

/** @param {KeyboardEvent | MouseEvent} event */
function modifiers({ shiftKey, ctrlKey, altKey, metaKey }) {
  return (
    (shiftKey ? SHIFT : 0) | (ctrlKey ? CTRL : 0) | (altKey ? ALT : 0) | (metaKey ? COMMAND : 0)
  );
}

/**
 * Where an event is in the picture's own pixels, from the bottom left.
 * @param {HTMLCanvasElement} picture
 * @param {MouseEvent} event
 * @returns {[number, number]}
 */
export function placeIn(picture, { clientX, clientY }) {
  const { left, bottom, width } = picture.getBoundingClientRect();
  const zoom = picture.width / width;
  return [(clientX - left) * zoom, (bottom - clientY) * zoom];
}

/**
 * @param {Host} host
 * @param {HTMLInputElement} field which edits text by itself while a screen asks for some
 * @param {() => boolean} hasFailed
 */
export function listenToKeys(host, field, hasFailed) {
  /** The keys that are down, and that the browser must not act on when they repeat. */
  const taken = new Set();

  addEventListener("keydown", (event) => {
    const { code, key, target } = event;
    if (!event.repeat) {
      taken.delete(code);
      const endsTyping = ["Enter", "Escape"].includes(key) && !event.isComposing;
      if (!field.hidden && !endsTyping) {
        if (key !== "Tab") field.focus();
        return;
      }
      const inNotice = target instanceof Element && target.closest("#notices");
      if (hasFailed() || (inNotice && ["Enter", " "].includes(key))) return;
      if (host.key_down(code, key ?? "", modifiers(event))) taken.add(code);
      host.describe();
    }
    if (taken.has(code)) event.preventDefault();
  });
  addEventListener("keyup", (event) => host.key_up(event.code, event.key ?? "", modifiers(event)));
}

/**
 * @param {Host} host
 * @param {HTMLCanvasElement} picture
 */
export function listenToMouse(host, picture) {
  /**
   * @param {"pointerdown" | "pointerup" | "pointermove" | "pointerleave"} type
   * @param {(place: number[], event: PointerEvent) => void} handle
   */
  function on(type, handle) {
    picture.addEventListener(type, (event) => {
      if (event.pointerType === "mouse") handle(placeIn(picture, event), event);
    });
  }

  on("pointerdown", (place, event) => {
    if (event.button !== 0) return;
    picture.setPointerCapture(event.pointerId);
    host.use_touch(false);
    host.send("on_mouse_press", ...place, LEFT_BUTTON, modifiers(event));
    host.describe();
  });
  on("pointerup", (place) => host.send("on_mouse_release", ...place, LEFT_BUTTON, 0));
  on("pointermove", (place, { buttons }) => {
    if (buttons) host.send("on_mouse_drag", ...place, 0, 0, LEFT_BUTTON, 0);
    else host.send("on_mouse_motion", ...place, 0, 0);
  });
  on("pointerleave", (place) => host.send("on_mouse_leave", ...place));
  picture.addEventListener("wheel", (event) => {
    if (event.ctrlKey) return; // The browser's zoom.
    event.preventDefault();
    const notches = -event.deltaY / WHEEL_NOTCH[event.deltaMode];
    host.send("on_mouse_scroll", ...placeIn(picture, event), 0, notches);
  });
}

/** What each gamepad held when it was last read, by its number. @type {Map<number, string>} */
const lastRead = new Map();

/** @param {Host} host */
export function pollGamepads(host) {
  const pads = gamepads();
  for (const number of lastRead.keys()) {
    if (pads.some((pad) => pad.index === number)) continue;
    lastRead.delete(number);
    host.unplug_gamepad(number);
  }
  for (const { index, axes, buttons } of pads) {
    const state = [axes[0] ?? 0, -(axes[1] ?? 0), ...buttons.map((button) => button.pressed)];
    if (lastRead.get(index) !== String(state)) host.read_gamepad(index, ...state);
    lastRead.set(index, String(state));
  }
}

function gamepads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return []; // A page that frames this one may forbid them, and plain HTTP may have none.
  }
}
