"""Keys, and chords such as "Ctrl+Shift+Z". Chords are in English, and `shown` translates them."""

import re
import sys
from functools import cache, lru_cache

from game.core.words import or_list, trc
from game.storage.preferences.languages import language
from game.ui.platform import key

_PLAIN_NAMES = (
    *"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    *(f"F{number}" for number in range(1, 13)),
    *("Left", "Right", "Up", "Down", "PageUp", "PageDown", "Home", "End"),  # Not translated
    *("Space", "Tab", "Backspace", "Delete", "Enter"),
)
_NAMES = {key.SYMBOLS[name.upper()]: name for name in _PLAIN_NAMES}
_NAMES[key.ESCAPE] = "Esc"  # Not translated
_NAMES |= {ord(digit): digit for digit in "0123456789"}
# Not translated
_MODIFIERS = {
    "Ctrl": key.MOD_CTRL,
    "Alt": key.MOD_ALT,
    "AltGr": key.MOD_ALTGR,
    "Shift": key.MOD_SHIFT,
}
_ON_A_MAC = {"Ctrl": "Cmd", "Alt": "Option"}  # Not translated
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
FULL_SCREEN = "F11 or Alt+Enter"  # Not translated
_REPEAT_DELAY = 0.4


class Key(int):
    """A key's symbol, whatever modifiers are held.

    The top row always gives digits. On a non-Latin layout, a letter key gives the letter at the
    same place on an American keyboard. The keypad's arrows and Enter count as the main ones.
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
        """Wrap a plain symbol. Those from Windows need no correction, and so arrive plain."""
        return symbol if isinstance(symbol, Key) else cls(symbol, symbol, symbol)


def chord(symbol: int, modifiers: int) -> str:
    held = (word for word, mask in _MODIFIERS.items() if modifiers & mask)
    return "+".join([*held, _NAMES.get(symbol, "?")])


def shown(keys: str) -> str:
    """Chords such as "Ctrl+Y or Ctrl+Shift+Z", as the user's language and system name them."""
    return _shown(keys, language(), sys.platform)


@lru_cache(maxsize=512)
def _shown(keys: str, language: str, system: str) -> str:
    names = _key_names(language) | (_ON_A_MAC if system == "darwin" else {})
    chords = (re.split(r"(\+|, )", each) for each in keys.split(" or "))
    return or_list("".join(names.get(part, part) for part in parts) for parts in chords)


@cache
def _key_names(_language: str) -> dict[str, str]:
    return dict(  # noqa: C408
        Left=trc("key", "Left"),
        Right=trc("key", "Right"),
        Up=trc("key", "Up"),
        Down=trc("key", "Down"),
        PageUp=trc("key", "PageUp"),
        PageDown=trc("key", "PageDown"),
        Home=trc("key", "Home"),
        End=trc("key", "End"),
        Space=trc("key", "Space"),
        Backspace=trc("key", "Backspace"),
        Delete=trc("key", "Delete"),
        Insert=trc("key", "Insert"),
        Enter=trc("key", "Enter"),
        Ctrl=trc("key", "Ctrl"),
        Shift=trc("key", "Shift"),
    )


def handiest(keys: str) -> str:
    """One chord of "F5 or Ctrl+P" for a hint: the last on a Mac, whose F keys are the system's."""
    return shown(keys.split(" or ")[-1 if sys.platform == "darwin" else 0])


class KeyRepeat:
    """Times the repeats of a held key, which a host reports only once."""

    def __init__(self, interval: float = 0.05) -> None:
        self._interval = interval
        self.hold(None)

    def hold(self, name: str | None) -> None:
        """Start timing a newly held key. None stops the repeats."""
        self._name, self._wait = name, _REPEAT_DELAY

    def due(self, delta_time: float) -> str | None:
        """The held key, if it repeats in this frame."""
        # A stalled frame must not count as a long hold: the release may be waiting behind it.
        self._wait -= min(delta_time, self._interval)
        if self._wait > 0:
            return None
        self._wait = self._interval
        return self._name
