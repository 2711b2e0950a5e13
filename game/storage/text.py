"""Text as editors and spreadsheets really save it."""

import codecs
import re
from pathlib import Path

_MEBIBYTE = 1 << 20
LONGEST_FILE = 32 * _MEBIBYTE
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_XML_WORKBOOK = re.compile(rb"<\?xml.{0,400}<(office:document|Workbook)\s", re.DOTALL)
_CONTROL_CODES = re.compile(r"[\x00-\x08\x0e-\x1f]")


class UnreadableError(Exception):
    """A file gives no text. The message holds the cause and the remedy, without the file's name."""

    def __init__(self, message: str, cause: str = "not text") -> None:
        super().__init__(message)
        self.cause = cause
        """For telling it in another language."""


def read_text(path: Path) -> str:
    """The text of a file of up to 1 MiB, with every line ending as LF."""
    data = read_bytes(path, _MEBIBYTE + 1)
    if len(data) > _MEBIBYTE:
        _refuse_documents(data)
        raise UnreadableError("It is over 1 MiB. Check that it is the right file.", "too long")
    return decode(data)


def read_limited(path: Path) -> bytes:
    """All of a file that may be long, such as a table of results, up to 32 MiB."""
    data = read_bytes(path, LONGEST_FILE + 1)
    if len(data) > LONGEST_FILE:
        raise UnreadableError("It is over 32 MiB. Check that it is the right file.", "too long")
    return data


def read_bytes(path: Path, most: int) -> bytes:
    """No more than the first `most` bytes of a file."""
    try:
        if path.exists() and not path.is_file():
            raise UnreadableError(
                "It is not an ordinary file. Move it away or rename it.", "no file"
            )
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise UnreadableError(
            f"It cannot be opened ({error.strerror}). Check its name and its permissions.", "shut"
        ) from error


def decode(data: bytes) -> str:
    data = data.removeprefix(codecs.BOM_UTF8)
    _refuse_documents(data)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        # A second BOM is left by converting a file that had one. 1A ends a file for DOS tools.
        text = text.lstrip("\ufeff").removesuffix("\x1a")
        if not _CONTROL_CODES.search(text):
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise UnreadableError("It is not text. Save it again as plain text in UTF-8.")


def _refuse_documents(data: bytes) -> None:
    if data.startswith(_WORKBOOK_MARKS) or _XML_WORKBOOK.match(data):
        raise UnreadableError("It is a workbook, not text. In the spreadsheet, save it as CSV.")
    if data.startswith(b"{\\rtf"):
        raise UnreadableError("It is rich text (RTF). Save it again as plain text.")
