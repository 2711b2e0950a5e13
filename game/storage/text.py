"""Reads text in the encodings that editors, spreadsheets and terminals use."""

import codecs
import re
from pathlib import Path

from game.core.words import mark, tr
from game.storage.file_kinds import RICH_TEXT, WORKBOOK, kind_of
from game.storage.reading import LONGEST_FILE, MEBIBYTE, NotOrdinaryError, TooLongError, read_file
from game.storage.reasons import reason

_EMPTY = (b"", *("\ufeff".encode(f"utf-{form}") for form in ("8", "16le", "16be", "32le", "32be")))
# Any bytes are valid Latin-1, so bs4 never goes on to ask chardet, which may be installed.
_ANY_BYTES = "latin-1"
_CONTROL_CODES = re.compile(r"[\x00-\x08\x0e-\x1f]")
_NOT_PLAIN = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")  # Controls and surrogates.
_CANNOT_OPEN = mark("It cannot be opened ({reason}). Check its name and its permissions.")
_REFUSALS = {
    TooLongError: mark("{reason}. Check that it is the right file."),
    NotOrdinaryError: mark("{reason}. Move it away or rename it."),
}


class UnreadableError(Exception):
    """A file cannot be read as text. The message has the cause and remedy, but no file name."""


def read_text(path: Path) -> str:
    """The text of a file of up to 1 MiB, with every line ending as LF."""
    return decode(read_limited(path, MEBIBYTE))


def read_limited(path: Path, limit: int = LONGEST_FILE) -> bytes:
    """As `read_file`, but raises `UnreadableError`, with the `OSError` as its `__cause__`."""
    try:
        return read_file(path, limit)
    except OSError as error:
        message = _REFUSALS.get(type(error), _CANNOT_OPEN)
        raise UnreadableError(tr(message, reason=reason(error))) from error


def to_text(data: bytes, local_encoding: str = "cp1252") -> tuple[str, str | None]:
    """Decode any bytes. Returns the text and the encoding that was detected."""
    from bs4 import UnicodeDammit  # Slow to import, and some commands read no text.

    if data in _EMPTY:  # bs4 would log a warning, or decode a lone byte order mark as letters.
        return "", None
    found = UnicodeDammit(data, user_encodings=["utf-8", local_encoding, "cp1252", _ANY_BYTES])
    return found.unicode_markup or "", found.original_encoding


def decode(data: bytes) -> str:
    """A file's text, with every line ending as LF. Raises `UnreadableError` if it is not text."""
    data = data.removeprefix(codecs.BOM_UTF8)
    kind = kind_of(data)
    if kind in (WORKBOOK, RICH_TEXT):  # These may decode, but not to the words that were typed.
        raise UnreadableError(str(kind))
    text, encoding = to_text(data)
    # A second BOM is left by converting a file that had one. 1A ends a file for DOS tools.
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if encoding == _ANY_BYTES or _CONTROL_CODES.search(text):
        raise UnreadableError(tr("It is not text. Save it again as plain text in UTF-8."))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def one_plain_line(text: str) -> str:
    """`text` fit for the clipboard or a window's title, with a space for each control code."""
    return _NOT_PLAIN.sub(" ", text)
