"""The game's own typeface, from the `letters` sheet. Accented letters are put together here."""

import unicodedata
from functools import cache, lru_cache
from string import ascii_lowercase, ascii_uppercase, digits, punctuation

from PIL import Image

from game.art.sheets import frames

_ROWS = {
    "capitals_a": ascii_uppercase[:13],
    "capitals_n": ascii_uppercase[13:],
    "small_a": ascii_lowercase[:13],
    "small_n": ascii_lowercase[13:],
    "digits": digits,
    "marks": punctuation[:16],
    "more_marks": punctuation[16:],
    "others": "\u0131\xb0\xd7\xb7\xab\xbb\xdf",
    "accents": "\u0300\u0301\u0302\u0303\u0308\u030c\u0327",
}
_CEDILLA = "\u0327"
_LOOKALIKES = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014\xa0", "''\"\"-- ")
_MARGIN, _CAPITAL, _SPACE = 3, 7, 3
_HEIGHT = _CAPITAL + 2 * _MARGIN


def has_glyphs(text: str) -> bool:
    """Whether the face has every letter. Line breaks and the like are drawn as spaces."""
    return text.isascii() or all(_glyph(c) or not c.isprintable() for c in set(text))


def width(text: str) -> int:
    return sum(_glyph_or_space(character).width + 1 for character in text)


def mask(text: str) -> Image.Image:
    """One line as an alpha mask, with its capitals centred from top to bottom."""
    line, x = Image.new("L", (max(1, width(text)), _HEIGHT)), 0
    for glyph in map(_glyph_or_space, text):
        line.paste(glyph, (x, 0))
        x += glyph.width + 1
    return line


def _glyph_or_space(character: str) -> Image.Image:
    return _glyph(character) or _sheet_glyphs()[" "]


@lru_cache(maxsize=1024)
def _glyph(character: str) -> Image.Image | None:
    drawn, character = _sheet_glyphs(), character.translate(_LOOKALIKES)
    if character in drawn:
        return drawn[character]
    base, *accents = list(unicodedata.normalize("NFD", character))
    if len(accents) != 1 or base not in drawn or accents[0] not in drawn:
        return None
    letter = drawn["\u0131" if base == "i" else base]
    accent = drawn[accents[0]].crop((0, _MARGIN, drawn[accents[0]].width, _MARGIN + 2))
    glyph = Image.new("L", (max(letter.width, accent.width), _HEIGHT))
    glyph.paste(letter, ((glyph.width - letter.width) // 2, 0))
    _, top, _, bottom = letter.getbbox() or (0, 0, 0, 0)
    y = bottom if accents[0] == _CEDILLA else top - 3
    glyph.paste(accent, ((glyph.width - accent.width + 1) // 2, y), accent)
    return glyph


@cache
def _sheet_glyphs() -> dict[str, Image.Image]:
    glyphs = {" ": Image.new("L", (_SPACE, _HEIGHT))}
    for row, characters in _ROWS.items():
        for character, frame in zip(characters, frames(f"letters/{row}"), strict=True):
            left, _, right, _ = frame.getbbox() or (0, 0, 1, 0)
            box = (left, -_MARGIN, right, _HEIGHT - _MARGIN)
            glyphs[character] = frame.getchannel("A").crop(box)
    return glyphs
