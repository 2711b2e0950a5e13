"""Key presses under the names that tooltips and help show, such as "Ctrl+Shift+Z"."""

import sys

from arcade import key

_NAMES = {
    key.ENTER: "Enter",
    key.NUM_ENTER: "Enter",
    key.ESCAPE: "Esc",
    key.PAGEUP: "PageUp",
    key.PAGEDOWN: "PageDown",
    key.NUM_DELETE: "Delete",
}
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_REPEATING = (*ARROWS, "Backspace", "PageUp", "PageDown", "Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z")
_DELAY, _INTERVAL = 0.4, 0.05


def chord(symbol: int, modifiers: int) -> str:
    held = (
        ("Ctrl", key.MOD_CTRL | key.MOD_ACCEL),
        ("Alt", key.MOD_ALT | key.MOD_OPTION),
        ("Shift", key.MOD_SHIFT),
    )
    name = _NAMES.get(symbol) or _plain_name(symbol)
    return "+".join([*(word for word, mask in held if modifiers & mask), name])


def _plain_name(symbol: int) -> str:
    return next((name.title() for name in _KEY_NAMES if getattr(key, name) == symbol), "?")


_KEY_NAMES = (
    *"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    *(f"F{number}" for number in range(1, 13)),
    *("LEFT", "RIGHT", "UP", "DOWN", "SPACE", "TAB", "BACKSPACE", "DELETE", "HOME", "END"),
)


def shown(keys: str) -> str:
    return keys.replace("Ctrl", "Cmd") if sys.platform == "darwin" else keys


class Repeater:
    """pyglet reports a held key only once."""

    def __init__(self) -> None:
        self._chord: str | None = None
        self._wait = 0.0

    def hold(self, pressed: str | None) -> None:
        self._chord = pressed if pressed and pressed.endswith(_REPEATING) else None
        self._wait = _DELAY

    def due(self, delta_time: float) -> str | None:
        # A stalled frame must not count as a long hold: the release may be waiting behind it.
        self._wait -= min(delta_time, _INTERVAL)
        if self._wait > 0:
            return None
        self._wait = _INTERVAL
        return self._chord
