"""Line reading, number parsing and errors, shared by the question and score files."""

import re
from pathlib import Path

from game.core.words import tr
from game.storage.text import UnreadableError, decode, read_limited

MAX_DIGITS = 100
MAX_LINES = 2_000_000
# A spreadsheet may write 3 as 3.0. With more zeros it could as well be three thousand.
_WHOLE = re.compile(rf"\+?([0-9]{{1,{MAX_DIGITS}}})(?:[.,]0)?")
_QUOTED = 40


class TriviaError(Exception):
    """An error in a file. `fault` gives the cause and the remedy."""

    def __init__(self, path: Path, fault: str, line: int | None = None) -> None:
        place = tr("{path}, line {line}", path=path, line=line) if line else path
        super().__init__(f"{place}: {fault}")
        self.line = line


def read_lines(path: Path, *, missing_ok: bool = False) -> list[str]:
    """Every line, without the spaces round it."""
    try:
        text = decode(read_limited(path))
    except UnreadableError as error:
        match error.__cause__:
            case FileNotFoundError() if missing_ok:
                return []
            case FileNotFoundError():
                fault = tr("There is no such file. Check its name.")
            case OSError():
                fault = str(error)
            case _:  # The shared message would wrongly advise saving a workbook as CSV.
                fault = tr("It is not plain text. Save it again as text in UTF-8.")
        raise TriviaError(path, fault) from error
    if text.count("\n") > MAX_LINES:
        raise TriviaError(
            path, tr("It has over two million lines. Check that it is the right file.")
        )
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
