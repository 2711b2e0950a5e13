"""Repairs TOML that was pasted from a chat or a document, and explains syntax errors."""

import re

from tomlkit.exceptions import (
    InvalidCharInStringError,
    ParseError,
    TOMLKitError,
    UnexpectedEofError,
)

from game.core.words import mark, tr
from game.storage.reasons import syntax_fault

TEXT_OR_COMMENT = re.compile(
    r'#[^\n]*|"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\])*+"?'
    r"|'{3}.*?(?:'{3,5}|\Z)|'[^']*'?",
    re.DOTALL,
)
_SPACES, _UNSEEN = "\xa0\u2007\u2009\u202f\u3000", "\u200b\u200e\u200f\u2060\ufeff"
_PLAIN_SPACES = str.maketrans(_SPACES, " " * len(_SPACES), _UNSEEN)
_SPACE = f"[ \t{_SPACES}{_UNSEEN}]"
_OPENING, _CLOSING = "\u201c\u201d\u201e\xab", "\u201c\u201d\xbb"
_PASTED = re.compile(
    rf"(?P<fence>^{_SPACE}*+```\w*{_SPACE}*$)"
    rf"""|\b(?P<picture>(?i:picture){_SPACE}*+={_SPACE}*+)["{_OPENING}]"""
    rf"""(?P<path>[^"{_CLOSING}\n]{{1,300}}?\.(?i:png))["{_CLOSING}]"""
    rf"""|^(?!{_SPACE}*+(?i:picture)\b)(?P<key>[^="'#\n]*+={_SPACE}*+)["{_OPENING}](?![\u201c\u201e\xab])"""
    rf"""(?P<words>[^"#=\n]*)["{_CLOSING}](?={_SPACE}*+(?:#[^"\n]*+)?$)"""
    rf"|(?P<spaces>[{_SPACES}{_UNSEEN}]+)"
    rf"|{TEXT_OR_COMMENT.pattern}",  # Matched only to be passed over.
    re.DOTALL | re.MULTILINE,
)
_SEPARATOR = re.compile(r"\\\\|\\(?!u[0-9a-fA-F]{4})")
_UNCLOSED = mark(
    "Line {line} opens a quote and does not close it. Close it on that line, or put "
    '""" before and after a text of several lines.'
)
_BACKSLASH = mark("Line {line} has a backslash in its text. Write it twice, or take it out.")
_BY_LINE = {
    rf"[^=]*=\s*[{_OPENING}\u2018\u2019]": mark(
        'Line {line} has curly quotes. Type straight ones, as in: title = "My dungeon"'
    ),
    r"""[^=]*=\s*("(\\.|[^"\\])*+|'[^']*)$""": _UNCLOSED,
    r"""[^=]*=\s*("(\\.|[^"\\])*+"[^"#]*"|'[^']*'[^'#]*')""": mark(
        'Line {line} has a quote inside its text. Put """ before and after the whole text.'
    ),
    r"[^=]*=\s*#[0-9a-fA-F]{3,8}\b": mark(
        'Line {line} has a colour with no quotes round it. Add them, as in: colour = "#8899aa"'
    ),
    r"[^=]*=\s*([0-9]+,|\.)[0-9]+\s*(#|$)": mark(
        "Line {line} has a number that needs a point between digits, as in: speed = 0.5"
    ),
    r"[^=]*=\s*(?i:true|false|yes|no)\s*(#|$)": mark(
        "Line {line} needs true or false, in lower case, as in: boss = true"
    ),
    r"[^=]*=\s*[^\W\d]": mark(
        'Line {line} has text with no quotes round it. Add them, as in: title = "My dungeon"'
    ),
    r"\s*[^\s=#\[][^=]*$": mark(
        'Line {line} is not a setting. Delete it, or write it as in: title = "My dungeon"'
    ),
}


def as_typed(text: str) -> str:
    """Without what a chat or a word processor adds: a code fence, curly quotes and odd spaces.

    A picture's path gets slashes, as TOML would read "art\\tree.png" with a tab in it. Other valid
    TOML is not changed, and every line keeps its number.
    """

    def plain(found: re.Match[str]) -> str:
        if found["picture"]:
            path = _SEPARATOR.sub("/", found["path"])
            return f'{found["picture"].translate(_PLAIN_SPACES)}"{path}"'
        if found["key"]:
            return f'{found["key"].translate(_PLAIN_SPACES)}"{found["words"]}"'
        if found["spaces"]:
            return found[0].translate(_PLAIN_SPACES)
        return "" if found["fence"] else found[0]

    return _PASTED.sub(plain, text)


def explain_error(text: str, error: TOMLKitError) -> str:
    # The library quotes a key whole, however long it is.
    cause = str(error) if len(str(error)) < 200 else f"{str(error)[:100]}...{str(error)[-100:]}"
    if isinstance(error, ParseError):
        if mistake := _usual_mistake(text, error):
            return mistake
        cause = syntax_fault(cause, error.line, error.col)
    return tr('{cause}. Write settings as in: title = "My dungeon"', cause=cause)


def _usual_mistake(text: str, error: ParseError) -> str | None:
    """The line, the cause and the remedy, if it is a mistake that people often make."""
    if isinstance(error, InvalidCharInStringError):
        return tr(_BACKSLASH, line=error.line)
    if isinstance(error, UnexpectedEofError):
        *_, last = None, *TEXT_OR_COMMENT.finditer(text)
        if last and last.end() == len(text) and last[0][0] != "#":
            return tr(_UNCLOSED, line=text.count("\n", 0, last.start()) + 1)
    if error.__cause__:  # A key or a table given twice, which is noticed on a later line.
        return None
    line = "".join(text.splitlines()[error.line - 1 : error.line])
    found = (words for pattern, words in _BY_LINE.items() if re.match(pattern, line))
    return next((tr(words, line=error.line) for words in found), None)
