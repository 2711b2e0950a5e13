"""The one place where keys, clicks and the wheel are made alike on every system.

A screen can rely on this:

- A key has the symbol that `Key` describes, and its release has the same one.
- The modifiers are Shift, Ctrl, Alt and AltGr. Cmd counts as Ctrl, and Option as Alt.
- One mouse button is down at a time: left, middle or right. A second cancels the drag.
- Every press gets one release, at the latest when the window loses the focus.
- The wheel turns by one whole notch at a time, up or down.
- A drop has at least one path.
"""

import sys
from collections.abc import Callable
from typing import Any

from game.ui.platform import key, mouse
from game.ui.platform.keyboard import Key

_KEYPAD = {
    key.SYMBOLS[f"NUM_{name}"]: key.SYMBOLS[name.replace("_", "")]
    for name in ("LEFT", "RIGHT", "UP", "DOWN", "PAGE_UP", "PAGE_DOWN", "HOME", "END", "DELETE")
} | {key.NUM_ENTER: key.ENTER}
_CMD = (key.SYMBOLS["LCOMMAND"], key.SYMBOLS["RCOMMAND"])
_CTRL_ALT = key.MOD_CTRL | key.MOD_ALT
_BUTTONS = (mouse.LEFT, mouse.MIDDLE, mouse.RIGHT)


class InputFilter:
    """Takes a host's events in `feed`. Each `on_` method handles the event of its name."""

    def __init__(
        self,
        send: Callable[..., object],
        is_bound: Callable[[int], bool],
        system: str = sys.platform,
    ) -> None:
        """`is_bound` says whether a key is now a game control, which overrides any shortcut."""
        self._send, self._is_bound, self._system = send, is_bound, system
        self._keys: dict[int, Key] = {}
        self._button: tuple[int, int] | None = None
        """The mouse button that is down: as the host reported it, and as it was sent on."""
        self._pointer = (0.0, 0.0)
        self._wheel = 0.0
        self._high_surrogate = ""

    def feed(self, event: str, *arguments: Any) -> None:
        if handler := getattr(self, event, None):
            handler(*arguments)
        else:
            self._send(event, *arguments)

    def is_down(self, place: int) -> bool:
        return place in self._keys

    def release_all(self) -> None:
        self._release_keys()
        self._release_button()
        self._wheel = 0.0

    def on_deactivate(self) -> None:
        self.release_all()  # The real releases will go to another window.
        self._send("on_deactivate")

    def on_key_press(self, symbol: int | None, modifiers: int) -> None:
        if symbol is None:
            return
        given, held = Key.of(symbol), self._held(modifiers)
        pressed = Key(_KEYPAD.get(given, given), given.place, given.reported)
        if pressed == key.ENTER and held == key.MOD_ALT and not self._is_bound(pressed):
            pressed, held = Key(key.F11, given.place, key.F11), 0
        self.on_key_release(given, modifiers)  # In case its last release was lost.
        # macOS reports no key releases while Cmd is down, so keys are released at once.
        shortcut = modifiers & key.MOD_COMMAND and not any(map(self._is_bound, _CMD))
        if shortcut:
            self._release_keys()
        self._keys[given.place] = pressed
        self._send("on_key_press", pressed, held)
        if shortcut:
            self.on_key_release(given, modifiers)

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        if symbol and (pressed := self._keys.pop(Key.of(symbol).place, None)):
            self._send("on_key_release", pressed, self._held(modifiers))

    def on_text(self, text: str) -> None:
        """Windows sends a character such as an emoji as the two halves of its UTF-16."""
        high, self._high_surrogate = self._high_surrogate, ""
        if len(text) == 1 and "\ud800" <= text <= "\udbff":
            self._high_surrogate = text
        else:
            units = (high + text).encode("utf-16-le", "surrogatepass")
            self._send("on_text", units.decode("utf-16-le", "ignore"))

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button not in _BUTTONS:
            return
        if self._button and self._button[0] != button:
            self._send("on_mouse_cancel")
            self._release_button()
            return
        self._release_button()
        ctrl_click = self._system == "darwin" and button == mouse.LEFT and modifiers & key.MOD_CTRL
        self._button, self._pointer = (button, mouse.RIGHT if ctrl_click else button), (x, y)
        self._send("on_mouse_press", x, y, self._button[1], self._held(modifiers))

    def on_mouse_drag(
        self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int
    ) -> None:
        if self._button:
            self._pointer = (x, y)
            self._send("on_mouse_drag", x, y, dx, dy, self._button[1], self._held(modifiers))
        else:
            self._send("on_mouse_motion", x, y, dx, dy)

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if self._button and self._button[0] == button:
            self._pointer = (x, y)
            self._release_button(modifiers)

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        self._release_button()  # This is not a drag, so any release was lost.
        self._send("on_mouse_motion", x, y, dx, dy)

    def on_mouse_scroll(self, x: float, y: float, scroll_x: float, scroll_y: float) -> None:
        """Trackpads and free-spinning wheels send fractions of a notch."""
        if scroll_y * self._wheel < 0:
            self._wheel = 0.0
        self._wheel = round(self._wheel + scroll_y, 6)
        while abs(self._wheel) >= 1:
            notch = 1 if self._wheel > 0 else -1
            self._wheel -= notch
            self._send("on_mouse_scroll", x, y, 0, notch)

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        if paths:  # A web link has none.
            self._send("on_file_drop", x, y, paths)

    def _held(self, modifiers: int) -> int:
        held = modifiers & (key.MOD_SHIFT | _CTRL_ALT)
        if self._system == "win32" and held & _CTRL_ALT == _CTRL_ALT:
            return held & ~_CTRL_ALT | key.MOD_ALTGR
        if self._system == "linux" and modifiers & key.MOD_SCROLLLOCK:  # pyglet's name for Mod5.
            return held | key.MOD_ALTGR
        return held | key.MOD_CTRL if modifiers & key.MOD_COMMAND else held

    def _release_keys(self) -> None:
        while self._keys:
            self._send("on_key_release", self._keys.popitem()[1], 0)

    def _release_button(self, modifiers: int = 0) -> None:
        if down := self._button:
            self._button = None
            self._send("on_mouse_release", *self._pointer, down[1], self._held(modifiers))
