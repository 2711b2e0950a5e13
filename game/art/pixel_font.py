"""The game's own typeface, from the `letters` sheet. Accented letters are put together here."""

import unicodedata
from functools import cache, lru_cache
from itertools import zip_longest
from string import ascii_lowercase, ascii_uppercase, digits, punctuation

from game.art.filters import white_image
from game.art.picture import Picture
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
_GAP = bytes(_HEIGHT)


def has_glyphs(text: str) -> bool:
    """Whether the face has every letter. Line breaks and the like are drawn as spaces."""
    return text.isascii() or all(_glyph(c) or not c.isprintable() for c in set(text))


def width(text: str) -> int:
    return sum(map(len, map(_columns, text)))


def line(text: str, large: bool = False) -> Picture:
    """In white, with its capitals centred from top to bottom. `large` is half as large again."""
    columns = [column for character in text for column in _columns(character)] or [_GAP]
    if large:
        pairs = zip_longest(columns[::2], columns[1::2], fillvalue=_GAP)
        columns = [new for pair in pairs for new in _enlarged(*pair)][: (3 * len(columns) + 1) // 2]
    alpha, height = b"".join(columns), len(columns[0])
    return white_image(len(columns), b"".join(alpha[y::height] for y in range(height)))


@lru_cache(maxsize=2048)
def _enlarged(left: bytes, right: bytes) -> list[bytes]:
    """Two columns as three. Each two pixels get their mean between them, down as well as across."""
    rows = [(y * 2 // 3, min(_HEIGHT - 1, (y * 2 + 1) // 3)) for y in range((3 * _HEIGHT + 1) // 2)]
    return [
        bytes((a[up] + a[down] + b[up] + b[down] + 2) // 4 for up, down in rows)
        for a, b in ((left, left), (left, right), (right, right))
    ]


@lru_cache(maxsize=1024)
def _columns(character: str) -> list[bytes]:
    """The opacities down each column of a letter, and of the gap after it."""
    glyph = _glyph(character) or _sheet_glyphs()[" "]
    return [*(glyph.alpha[x :: glyph.width] for x in range(glyph.width)), _GAP]


@lru_cache(maxsize=1024)
def _glyph(character: str) -> Picture | None:
    drawn, character = _sheet_glyphs(), character.translate(_LOOKALIKES)
    if character in drawn:
        return drawn[character]
    base, *accents = list(unicodedata.normalize("NFD", character))
    if len(accents) != 1 or base not in drawn or accents[0] not in drawn:
        return None
    letter = drawn["\u0131" if base == "i" else base]
    accent = drawn[accents[0]].crop((0, _MARGIN, drawn[accents[0]].width, _MARGIN + 2))
    _, top, _, bottom = letter.bounds() or (0, 0, 0, 0)
    across, y = max(letter.width, accent.width), bottom if accents[0] == _CEDILLA else top - 3
    return Picture.filled(across, _HEIGHT).covered(
        [(letter, (across - letter.width) // 2, 0), (accent, (across - accent.width + 1) // 2, y)]
    )


@cache
def _sheet_glyphs() -> dict[str, Picture]:
    glyphs = {" ": Picture.filled(_SPACE, _HEIGHT)}
    for row, characters in _ROWS.items():
        for character, frame in zip(characters, frames(f"letters/{row}"), strict=True):
            left, _, right, _ = frame.bounds() or (0, 0, 1, 0)
            glyphs[character] = frame.crop((left, -_MARGIN, right, _HEIGHT - _MARGIN))
    return glyphs
