"""The `code` and `key` of a browser's keyboard event, as the symbol that screens know."""

import re
import zlib

from game.ui.platform import key
from game.ui.platform.keyboard import Key

# Not translated
_HELD = {"Shift": "SHIFT", "Control": "CTRL", "Alt": "ALT", "Meta": "COMMAND"}
_ON_THE_KEYPAD = {"+": "ADD", "-": "SUBTRACT", "*": "MULTIPLY", "/": "DIVIDE", ".": "DECIMAL"}


def key_of(code: str, meaning: str) -> Key:
    """`code` names the key's place on an American keyboard, and `meaning` what it gives here."""
    place = zlib.crc32((code or meaning).encode(errors="replace")) % 0xFFFF + 1
    symbol = _symbol(code, meaning) or place << 32
    return Key(symbol, place, symbol)


def _symbol(code: str, meaning: str) -> int | None:
    name = meaning.removeprefix("Arrow").upper()  # Not translated
    if held := re.fullmatch(rf"({'|'.join(_HELD)})(L|R)\w+", code):
        return key.SYMBOLS[held[2] + _HELD[held[1]]]
    if code.startswith("Numpad"):  # Not translated
        name = _ON_THE_KEYPAD.get(name, name.replace("PAGE", "PAGE_"))
        return key.SYMBOLS.get(f"NUM_{name}")
    if re.fullmatch(r"Digit\d", code):
        return ord(code[-1])
    if len(meaning) == 1 and meaning < "\u0100":
        return ord(meaning.lower())
    if re.fullmatch("Key[A-Z]", code):  # A layout that is not Latin, or Option on a Mac.
        return ord(code[-1].lower())
    return key.SYMBOLS.get(name)
