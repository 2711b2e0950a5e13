"""Reads and writes lines on a terminal or a pipe, in any encoding, until either end closes."""

import re
import unicodedata
from typing import TextIO

from game.storage.text import to_text

_LONGEST_LINE = 4096
_CONTROL_CODES = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")
_PLAIN_MARKS = str.maketrans("\u2018\u2019\u201c\u201d\xab\xbb\u2013\u2014", '\'\'""""--')


class Console:
    def __init__(self, keyboard: TextIO, screen: TextIO) -> None:
        self._keyboard, self._screen = keyboard, screen
        self.failure: OSError | None = None
        """Why the output stopped, if it did."""

    def say(self, line: str = "") -> None:
        self._write(line, "\n")

    def ask(self, prompt: str) -> str:
        """Read a reply. Raises `EOFError` once the input has ended or the output has failed."""
        try:
            self._write(prompt, "")
            if self.failure:
                raise EOFError
            reply = _read_line(self._keyboard)
        except (EOFError, KeyboardInterrupt):
            self.say()  # End the line of a prompt that got no reply.
            raise
        if not self._keyboard.isatty():
            self.say(reply)  # Echo piped input, so that a transcript reads like a terminal.
        return reply

    def _write(self, text: str, end: str) -> None:
        if self.failure:
            return
        try:
            self._screen.write(_showable(text, self._screen.encoding) + end)
            self._screen.flush()
        except OSError as error:
            self.failure = error


def _read_line(keyboard: TextIO) -> str:
    try:
        line = rest = keyboard.buffer.readline(_LONGEST_LINE)
        while len(rest) == _LONGEST_LINE and not rest.endswith(b"\n"):
            rest = keyboard.buffer.readline(_LONGEST_LINE)
    except OSError as error:  # The input is closed, or the terminal has gone.
        raise EOFError from error
    if not line:
        raise EOFError
    text, _ = to_text(line, keyboard.encoding)
    return text.rstrip("\r\n")


def _showable(text: str, encoding: str) -> str:
    text = _CONTROL_CODES.sub(" ", unicodedata.normalize("NFC", text))
    return "".join(_encodable(letter, encoding) for letter in text)


def _encodable(letter: str, encoding: str) -> str:
    """The letter, or the nearest ASCII one if the encoding lacks it."""
    if letter.encode(encoding, "ignore").decode(encoding):
        return letter
    parts = unicodedata.normalize("NFKD", letter.translate(_PLAIN_MARKS))
    return parts.encode("ascii", "ignore").decode() or "?"
