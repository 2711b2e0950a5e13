"""Keys, and key presses under the names that tooltips and help show, such as "Ctrl+Shift+Z"."""

import sys

from arcade import key

_PLAIN_NAMES = (
    *"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    *(f"F{number}" for number in range(1, 13)),
    *("Left", "Right", "Up", "Down", "PageUp", "PageDown", "Home", "End"),
    *("Space", "Tab", "Backspace", "Delete", "Enter"),
)
_NAMES = {getattr(key, name.upper()): name for name in _PLAIN_NAMES}
_NAMES |= {key.ESCAPE: "Esc"} | {getattr(key, f"KEY_{digit}"): str(digit) for digit in range(10)}
MOD_ALTGR = 1 << 16
_MODIFIERS = {"Ctrl": key.MOD_CTRL, "Alt": key.MOD_ALT, "AltGr": MOD_ALTGR, "Shift": key.MOD_SHIFT}
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
FULL_SCREEN = "F11 or Alt+Enter"
_REPEAT_DELAY = 0.4


class Key(int):
    """A key's symbol, whatever modifiers are held.

    The top row gives digits. In another alphabet, a letter gives the one at its place on an
    American keyboard. The keypad's arrows and Enter give the main ones.
    """

    place: int
    """Tells one physical key from another."""
    reported: int
    """pyglet's own symbol, which stored bindings may name."""

    def __new__(cls, symbol: int, place: int, reported: int) -> "Key":
        self = super().__new__(cls, symbol)
        self.place, self.reported = place, reported
        return self

    @classmethod
    def of(cls, symbol: int) -> "Key":
        """Windows already names keys in this way, so its symbols come as they are."""
        return symbol if isinstance(symbol, Key) else cls(symbol, symbol, symbol)


def chord(symbol: int, modifiers: int) -> str:
    held = (word for word, mask in _MODIFIERS.items() if modifiers & mask)
    return "+".join([*held, _NAMES.get(symbol, "?")])


def shown(keys: str) -> str:
    if sys.platform == "darwin":
        return keys.replace("Ctrl", "Cmd").replace("Alt", "Option")
    return keys


def handiest(keys: str) -> str:
    """For a hint with room for one of "F5 or Ctrl+P". A Mac keeps its F keys for the system."""
    return shown(keys.split(" or ")[-1 if sys.platform == "darwin" else 0])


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
