"""CSV text to a grid and back. Forgiving on the way in, canonical on the way out."""

import csv
import io
import re
from typing import NamedTuple

from game.level._room import HEIGHT, WIDTH, Room
from game.level._tokens import WALL, is_known, spell

_SEPARATORS = ",;\t"
_SEPARATOR_LINE = re.compile(r'\s*"?sep=(.)"?[,;\s]*', re.IGNORECASE)
_MOST_ROWS_NAMED = 3


class SizeError(Exception):
    """The text is not a 20 by 10 grid. `rows` is what was found, for mending."""

    def __init__(self, message: str, rows: list[list[str]]) -> None:
        super().__init__(message)
        self.rows = rows


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def width(self) -> int:
        """Empty cells past the grid do not count."""
        past = [x for x, cell in enumerate(self.cells[WIDTH:], WIDTH + 1) if cell]
        return past[-1] if past else min(len(self.cells), WIDTH)


def format_room(room: Room) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(room.rows)
    return text.getvalue()


def parse_grid(text: str) -> list[list[str]]:
    """The 10 rows of 20 values in `text`, as typed. Raises `SizeError` rather than guess."""
    rows = _split(text)
    if len(rows) > HEIGHT:
        rows = _without_headings(rows)
    fault = _turned(rows)
    if fault is None and len(rows) > HEIGHT:
        rows, fault = _without_padding(rows)
    fault = fault or _misshapen(rows)
    if fault:
        raise SizeError(fault, [row.cells for row in rows])
    return [row.cells[:WIDTH] for row in rows]


def _split(text: str) -> list[_Row]:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line]
    separators = _SEPARATORS
    first = next((i for i, (_, line) in enumerate(lines) if line.strip()), None)
    if first is not None and (stated := _SEPARATOR_LINE.fullmatch(lines[first][1])):
        del lines[first]
        if stated[1] != '"':
            separators = stated[1]
    readings = [
        [
            _Row(number, _cells(line, separator))
            for number, line in lines
            if line.strip() or separator in line
        ]
        for separator in [mark for mark in separators if mark in text] or [","]
    ]
    return readings[0] if len(readings) == 1 else max(readings, key=_sense)


def _cells(line: str, separator: str) -> list[str]:
    # A line at a time, so that a stray quote cannot swallow the rows below it.
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=separator != " "))
    except csv.Error:
        cells = line.split(separator)
    return [cell.strip() for cell in cells]


def _sense(rows: list[_Row]) -> tuple[int, int]:
    """The right separator is the one that yields the most tokens."""
    tokens = sum(is_known(spell(cell)) for row in rows for cell in row.filled)
    return tokens, sum(len(row.cells) for row in rows)


def _without_headings(rows: list[_Row]) -> list[_Row]:
    start = 0
    for index, row in enumerate(rows):
        if row.filled and not _is_heading(row):
            break
        if row.filled:
            start = index + 1
    return rows[start:] or rows


def _is_heading(row: _Row) -> bool:
    values = [spell(cell) for cell in row.filled]
    if any(values == [str(first + x) for x in range(WIDTH)] for first in (0, 1)):
        return True
    # A run of one sign, such as "#", is somebody's idea of a wall.
    if WALL in values or len(set(values)) <= len(values) // 2:
        return False
    return 2 * sum(not is_known(value) for value in values) >= len(values)


def _turned(rows: list[_Row]) -> str | None:
    filled = sum(bool(row.filled) for row in rows)
    narrow = all(len(row.cells) >= HEIGHT and not any(row.cells[HEIGHT:]) for row in rows)
    if not (narrow and WIDTH in (len(rows), filled) and filled > HEIGHT):
        return None
    return (
        f"The grid looks turned on its side: {HEIGHT} wide and {WIDTH} high. "
        f"Transpose it to {WIDTH} columns and {HEIGHT} rows."
    )


def _without_padding(rows: list[_Row]) -> tuple[list[_Row], str | None]:
    """The one run of ten rows that holds every filled row."""
    filled = [index for index, row in enumerate(rows) if row.filled] or [0]
    if filled[-1] - filled[0] >= HEIGHT:
        return rows[filled[0] : filled[-1] + 1], None
    earliest = max(0, filled[-1] - HEIGHT + 1)
    if earliest == min(filled[0], len(rows) - HEIGHT) and rows[filled[0]].filled:
        return rows[earliest : earliest + HEIGHT], None
    return rows, (
        f"There are {len(rows)} rows, and the empty ones could be border or padding. "
        f"Fill the first and last row of the room with W, or delete the spare rows."
    )


def _misshapen(rows: list[_Row]) -> str | None:
    if not rows:
        return f"The file is empty. A room has {HEIGHT} rows of {WIDTH} cells."
    faults = []
    if len(rows) != HEIGHT:
        faults.append(f"there are {len(rows)} rows" if len(rows) > 1 else "there is 1 row")
    if len(rows) > HEIGHT:
        faults.append(f"row {HEIGHT + 1} (line {rows[HEIGHT].line}) is one too many")
    off = [(y, row) for y, row in enumerate(rows, 1) if row.width != WIDTH]
    if len(off) == len(rows) and len({row.width for row in rows}) == 1:
        faults.append(f"every row has {_count(rows[0].width)}")
    else:
        for y, row in off[:_MOST_ROWS_NAMED]:
            line = "" if row.line == y else f" (line {row.line})"
            faults.append(f"row {y}{line} has {_count(row.width)}")
        if len(off) > _MOST_ROWS_NAMED:
            faults.append(f"{len(off) - _MOST_ROWS_NAMED} more rows are off")
    if not faults:
        return None
    return (
        f"Wrong size: {'; '.join(faults)}. Make it {HEIGHT} rows of {WIDTH} cells, "
        f"starting in the first column and separated by commas."
    )


def _count(cells: int) -> str:
    return "1 cell" if cells == 1 else f"{cells} cells"
