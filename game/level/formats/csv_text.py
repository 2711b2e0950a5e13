"""Parses CSV text leniently into a grid, and formats a room as canonical CSV."""

import csv
import io
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from itertools import islice

from game.content.content import Content
from game.core.words import tr
from game.level.formats.csv_grid import MAX_ROWS, SAMPLE, Row, SizeError, find_grid
from game.level.room import CELLS, HEIGHT, WIDTH, Room
from game.level.tokens import quote
from game.storage.text import UnreadableError, decode

_SEPARATORS = ",;\t"
_SEPARATOR_LINE = re.compile(r'\s*"?sep=(.)"?[,;\s]*', re.IGNORECASE)
_INVISIBLE = str.maketrans("\xa0\u2007\u202f", "   ", "\u200b\u200e\u200f\u2060\ufeff")
_THOUSANDS = re.compile(r"([1-9])[.,]000")


def format_room(room: Room) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(room.rows)
    return text.getvalue()


def rewrite_room(old: bytes, room: Room) -> bytes:
    """A file that holds `room`, under the title lines that the `old` file had above its grid."""
    new = io.StringIO()
    with suppress(SizeError, UnreadableError):
        rows = _split(text := decode(old), room.content)
        lines, top = text.split("\n"), find_grid(rows)[0].line
        for row in (row for row in rows if row.end and row.line < top):
            if _row(line := lines[row.line - 1], ",", room.content).cells == row.cells:
                new.write(f"{line}\n")
            else:  # The old file had another separator.
                csv.writer(new, lineterminator="\n").writerow(row.cells)
    return (new.getvalue() + format_room(room)).encode(errors="replace")


def parse_grid(text: str, content: Content) -> list[list[str]]:
    """The 10 rows of 20 values in `text`. In doubt, raises `SizeError` or `UnreadableError`."""
    rows = find_grid(_split(text, content))
    for cell in CELLS:
        if number := _THOUSANDS.fullmatch(rows[cell.y].cells[cell.x]):
            message = tr(
                "{value} in {cell} could be exit {digit} or exit {digit}000. "
                "Write the number with digits alone.",
                value=quote(number[0]),
                cell=cell.name,
                digit=number[1],
            )
            raise UnreadableError(message)
    return [[_plain(cell) for cell in row.cells[:WIDTH]] for row in rows]


def _split(text: str, content: Content) -> list[Row]:
    lines = text.translate(_INVISIBLE).split("\n")
    lines = ["" if line.startswith("```") else line for line in lines]  # As copied from a chat.
    separators = _SEPARATORS
    first = next((i for i, line in enumerate(lines) if line.strip()), 0)
    if stated := _SEPARATOR_LINE.fullmatch(lines[first]):
        lines[first] = ""
        # Only a preference: a spreadsheet may keep this line and save with another separator.
        separators = stated[1].strip('"') + separators
    repeats = Counter(lines)
    sample = list(islice(filter(None, repeats), SAMPLE))
    signs = [sign for sign in separators if sign in text] or list(separators)
    separator = signs[0]
    if len(signs) > 1:
        separator = max(signs, key=lambda sign: _separator_score(sample, sign, content))
    read: dict[str, Row] = {}
    count = 0
    for line, times in repeats.items():
        read[line] = _row(line, separator, content)
        # Identical empty rows count once, since a sheet may end in any number of them.
        count += times if read[line].end else 1
        if count > MAX_ROWS:
            message = tr(
                "Wrong size: there are over {most} rows, and a room has {height}. "
                "Check that it is the right file.",
                most=MAX_ROWS,
                height=HEIGHT,
            )
            raise SizeError(message, [row.cells for row in read.values()])
    return [
        Row(number, row.cells, row.end, content)
        for number, row in enumerate(map(read.__getitem__, lines), 1)
        if row.end or len(row.cells) > 1
    ]


def _row(line: str, separator: str, content: Content) -> Row:
    # A spreadsheet that expects another separator ends each line with its own.
    line = line.rstrip(f"{_SEPARATORS} ".replace(separator, ""))
    # A line at a time, so that a stray quote cannot swallow the rows below it.
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=separator != " "))
    except csv.Error:
        cells = line.split(separator)
    cells = [cell.strip() for cell in cells]
    return Row(0, cells, next((x for x in range(len(cells), 0, -1) if cells[x - 1]), 0), content)


def _separator_score(lines: list[str], separator: str, content: Content) -> tuple[int, int, int]:
    """The right separator is the one that yields the most whole rows, then the most tokens."""
    rows = [_row(line, separator, content) for line in lines]
    return (
        sum(row.width == WIDTH and row.end > 0 for row in rows),
        sum(row.known for row in rows),
        sum(len(row.cells) for row in rows),
    )


def _plain(cell: str) -> str:
    """East Asian keyboards type letters and digits at double width."""
    if not cell.isascii() and all(unicodedata.east_asian_width(letter) == "F" for letter in cell):
        return unicodedata.normalize("NFKC", cell)
    return cell
