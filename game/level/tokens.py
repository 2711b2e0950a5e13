"""How the values in a level file are spelt: tokens, exit numbers and mistakes."""

import difflib
import re
from decimal import Decimal

from game.content.content import Content
from game.content.tiles import FLOOR, PLAYER, WALL
from game.core.words import tr

LAST_LEVEL = 9999

_FLOOR_SPELLING = re.compile(r"|\.|-|-1([.,]0+)?")
_NUMBER_SPELLING = re.compile(r"([0-9]+)([.,]0+)?")
_SCIENTIFIC_SPELLING = re.compile(r"[0-9]([.,][0-9]{1,15})?[eE]\+0?[0-9]")
_COMMON_GUESSES = {"#": WALL, "X": WALL, "@": PLAYER, "O": "0", "I": "1"}


def normalise(text: str, content: Content) -> str:
    """The canonical form of a typed value. One that is no token is only trimmed."""
    if text in content.tokens:
        return text
    text = _plain(text)
    return text.upper() if text.upper() in content.tokens else text


def exit_number(text: str) -> int | None:
    """The level number that a typed text spells, if any."""
    return int(value) if is_exit(value := _plain(text)) else None


def _plain(text: str) -> str:
    text = text.strip().strip("\ufeff\u200b").strip()
    if _FLOOR_SPELLING.fullmatch(text):
        return FLOOR
    if number := _NUMBER_SPELLING.fullmatch(text):
        return number[1].lstrip("0") or "0"
    if _SCIENTIFIC_SPELLING.fullmatch(text) and (exact := Decimal(text.replace(",", "."))) % 1 == 0:
        return str(int(exact))
    return text


def is_number(value: str) -> bool:
    return value.isascii() and value.isdigit()


def is_exit(value: str) -> bool:
    return is_number(value) and len(value) <= len(str(LAST_LEVEL))


def is_known(value: str, content: Content) -> bool:
    return value in content.tokens or is_exit(value)


def is_extension(value: str, content: Content) -> bool:
    """Whether it is a token that the original format lacks."""
    return value in content.tokens and content.tokens[value].since > 1


def describe(value: str, content: Content) -> str:
    """A value as a person would say it."""
    if value in content.tokens:
        return tr(content.tokens[value].name)
    if is_exit(value):
        return tr("Exit to level {level}", level=value)
    return tr("Unknown value {value}", value=quote(value))


def quote(value: str) -> str:
    shown = "".join(letter if letter.isprintable() else "?" for letter in value[:16])
    return f'"{shown}..."' if len(value) > 16 else f'"{shown}"'


def explain_unknown(value: str, content: Content) -> str:
    """Why a value is no token, and what was probably meant."""
    if is_number(value):
        return tr(
            "Exit {value} is too high. Use a number from 0 to {last}.",
            value=quote(value),
            last=LAST_LEVEL,
        )
    if fault := content.broken.get(value.upper()):
        cause = tr("{value} is wrongly declared in campaign.toml.", value=quote(value))
        return f"{cause} {fault}"
    nearest = _nearest(value[:32].upper(), content)
    if nearest is None:
        codes = ", ".join(code for code in content.tokens if code)
        remedy = tr("Use {tokens} or a level number, or empty the cell.", tokens=codes)
    elif nearest:
        remedy = tr(
            "Did you mean {token} ({name})?", token=nearest, name=describe(nearest, content)
        )
    else:
        remedy = tr("Did you mean an empty cell?")
    cause = tr("{value} is not a token.", value=quote(value))
    return f"{cause} {remedy}"


def looks_like_a_token(value: str, content: Content) -> bool:
    """Whether an unknown value is a number, or a usual sign or name for something but floor."""
    if value.upper() in content.broken:
        return True
    return is_number(value) or _spellings(content).get(value.upper(), FLOOR) not in (FLOOR, "0")


def _nearest(word: str, content: Content) -> str | None:
    spellings = _spellings(content)
    if len(word) <= 2:  # A slip in typing a letter is no attempt at a word.
        spellings = {s: code for s, code in spellings.items() if not is_extension(code, content)}
    close = difflib.get_close_matches(word, spellings, n=1, cutoff=0.5)
    return spellings[close[0]] if close else None


def _spellings(content: Content) -> dict[str, str]:
    spellings = {code: code for code in content.tokens if code} | _COMMON_GUESSES
    spellings |= {tile.guess: code for code, tile in content.tiles.items() if tile.guess}
    spellings |= {token.name.upper(): code for code, token in content.tokens.items()}
    enemies = content.enemies.values()
    spellings |= {enemy.sheet.name.upper(): enemy.code for enemy in enemies if not enemy.origin}
    return spellings | {"PLAYER": PLAYER}
