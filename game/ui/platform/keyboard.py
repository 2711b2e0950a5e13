"""Key presses under the names that tooltips and help show, such as "Ctrl+Shift+Z"."""

import sys

from arcade import key

_PLAIN_NAMES = (
    *"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    *(f"F{number}" for number in range(1, 13)),
    *("Left", "Right", "Up", "Down", "PageUp", "PageDown", "Home", "End"),
    *("Space", "Tab", "Backspace", "Delete", "Enter"),
)
_NAMES = {getattr(key, name.upper()): name for name in _PLAIN_NAMES}
_NAMES |= {key.NUM_ENTER: "Enter", key.ESCAPE: "Esc", key.NUM_DELETE: "Delete"}
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_REPEAT_DELAY = 0.4


def chord(symbol: int, modifiers: int) -> str:
    held = (
        ("Ctrl", key.MOD_CTRL | key.MOD_ACCEL),
        ("Alt", key.MOD_ALT | key.MOD_OPTION),
        ("Shift", key.MOD_SHIFT),
    )
    return "+".join([*(word for word, mask in held if modifiers & mask), _NAMES.get(symbol, "?")])


def shown(keys: str) -> str:
    return keys.replace("Ctrl", "Cmd") if sys.platform == "darwin" else keys


class KeyRepeat:
    """Times the repeats of a held key, which pyglet reports only once."""

    def __init__(self, interval: float = 0.05) -> None:
        self._interval = interval
        self.hold(None)

    def hold(self, name: str | None) -> None:
        """Start on another key, or stop."""
        self._name, self._wait = name, _REPEAT_DELAY

    def due(self, delta_time: float) -> str | None:
        """The held key, if it repeats in this frame."""
        # A stalled frame must not count as a long hold: the release may be waiting behind it.
        self._wait -= min(delta_time, self._interval)
        if self._wait > 0:
            return None
        self._wait = self._interval
        return self._name
