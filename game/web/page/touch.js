// Fingers: a stick that floats to the thumb in play, and taps and swipes on a menu.

import { placeIn } from "./input.js";

// In CSS pixels.
const STICK_RADIUS = 32;
const TAP_SLACK = 10;
const SWIPE_NOTCH = 36;

/**
 * @typedef {object} Gesture
 * @property {(event: PointerEvent) => void} move
 * @property {(event?: PointerEvent) => void} end with no event if it is cut short
 */

/**
 * @param {import("./host.js").Host} host
 * @param {import("./panel.js").Panel} panel
 */
export function listenToTouch(host, panel) {
  const { root, picture, stick } = panel;
  /** One finger is followed at a time. The buttons follow their own. */
  let finger = 0;
  /** @type {Gesture | undefined} */
  let gesture;

  /** @param {PointerEvent} down @returns {Gesture} */
  function steer(down) {
    let { clientX: x, clientY: y } = down;
    /** @param {PointerEvent} event */
    function move({ clientX, clientY }) {
      // The stick trails a thumb that goes beyond it, so turning back is always as quick.
      const stretch = Math.max(1, Math.hypot(clientX - x, clientY - y) / STICK_RADIUS);
      const [dx, dy] = [(clientX - x) / stretch, (clientY - y) / stretch];
      [x, y] = [clientX - dx, clientY - dy];
      stick.style.cssText = `left: ${x}px; top: ${y}px; --dx: ${dx}px; --dy: ${dy}px`;
      host.tilt_stick(dx / STICK_RADIUS, -dy / STICK_RADIUS);
    }
    move(down);
    return {
      move,
      end() {
        stick.removeAttribute("style");
        host.tilt_stick(0, 0);
      },
    };
  }

  /** @param {PointerEvent} down @returns {Gesture} */
  function tapOrSwipe(down) {
    const place = placeIn(picture, down);
    let y = down.clientY;
    let isTap = true;
    return {
      move({ clientX, clientY }) {
        isTap &&= Math.hypot(clientX - down.clientX, clientY - down.clientY) < TAP_SLACK;
        if (isTap) return;
        host.send("on_mouse_scroll", ...place, 0, (clientY - y) / SWIPE_NOTCH);
        y = clientY;
      },
      end(event) {
        if (event && isTap) host.tap(...place);
        if (event) host.describe(); // Now, as a phone raises its keyboard only during a tap.
      },
    };
  }

  /** @param {PointerEvent} [event] */
  function end(event) {
    const ended = gesture;
    gesture = undefined;
    ended?.end(event);
  }

  root.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    host.use_touch(true);
    if (gesture || /** @type {Element} */ (event.target).closest("button")) return;
    finger = event.pointerId;
    if (!stick.hidden) gesture = steer(event);
    else if (event.target === picture) gesture = tapOrSwipe(event);
  });
  root.addEventListener("pointermove", (e) => e.pointerId === finger && gesture?.move(e));
  root.addEventListener("pointerup", (event) => event.pointerId === finger && end(event));
  root.addEventListener("pointercancel", (event) => event.pointerId === finger && end());
  panel.onStickChanged = () => {
    end();
    host.hold_button("attack", false);
    host.hold_button("dash", false);
  };
  // The click that follows would land on whatever the tap has put there, and blur the text field.
  picture.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  root.addEventListener("contextmenu", (event) => {
    if (event.target !== panel.field) event.preventDefault();
  });
}
