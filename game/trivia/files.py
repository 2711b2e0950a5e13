"""Line reading, number parsing and errors, shared by the question and score files."""

import re
from pathlib import Path

from game.storage.text import UnreadableError, decode, read_limited
from game.trivia.language import Language

MAX_DIGITS = 100
MAX_LINES = 2_000_000
# A spreadsheet may write 3 as 3.0. With more zeros it could as well be three thousand.
_WHOLE = re.compile(rf"\+?([0-9]{{1,{MAX_DIGITS}}})(?:[.,]0)?")
_QUOTED = 40


class TriviaError(Exception):
    """An error in a file, with a message in either language."""

    def __init__(self, path: Path, fault: str, at: int | None = None, **details: object) -> None:
        super().__init__(path, fault, at)
        self.path, self.fault, self.line, self._details = path, fault, at, details

    def told(self, language: Language) -> str:
        place = language.say("at line", path=self.path, line=self.line) if self.line else self.path
        return f"{place}: {language.say(self.fault, **self._details)}"

    def __str__(self) -> str:
        return self.told(Language.ENGLISH)


def is_missing(path: Path) -> bool:
    """Whether there is no such file. An inaccessible one is not missing: reading it says why."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return False


def read_lines(path: Path) -> list[str]:
    """Every line, without the spaces round it."""
    if is_missing(path):
        raise TriviaError(path, "missing")
    try:
        text = decode(read_limited(path))
    except UnreadableError as error:
        reason = getattr(error.__cause__, "strerror", None)
        raise TriviaError(path, error.cause, reason=reason) from error
    if text.count("\n") > MAX_LINES:
        raise TriviaError(path, "too many lines")
    # Joining two files leaves the second one's byte order mark in the middle.
    text = text.replace("\ufeff", "").replace("\xa0", " ")
    return [line.strip() for line in text.split("\n")]


def whole_number(word: str) -> int | None:
    match = _WHOLE.fullmatch(word)
    return int(match[1]) if match else None


def excerpt(line: str) -> str:
    """The start of a line, for quoting in a message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in line[:_QUOTED])
    return shown + ("..." if len(line) > _QUOTED else "")
