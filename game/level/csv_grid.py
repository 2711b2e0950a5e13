"""Finds the room among a CSV file's rows, skipping titles and padding, or says why it cannot."""

import re
from collections import Counter
from string import ascii_uppercase
from typing import NamedTuple

from game.content.tiles import WALL
from game.level.room import HEIGHT, WIDTH
from game.level.tokens import is_extension, is_known, normalise, quote

_COLUMN_LETTERS = list(ascii_uppercase[:WIDTH])
_COLUMN_NUMBERS = [[str(first + x) for x in range(WIDTH)] for first in (0, 1)]
_MAX_ROWS_NAMED = 3
_JOINED = re.compile(r"[;|\t]|,(?!0)")
# These limit the time spent on a large file that is not a room.
MAX_ROWS = 1000
SAMPLE = 50
_LONGEST_LINE = 400
_CELL_SIGNS = '.-_#"'


class SizeError(Exception):
    """The text is not a 20 by 10 grid. `rows` is what was found, for mending."""

    def __init__(self, message: str, rows: list[list[str]]) -> None:
        super().__init__(message)
        self.rows = rows


class Row(NamedTuple):
    line: int
    cells: list[str]
    end: int
    """The column, from 1, of the last filled cell. 0 if there is none."""

    @property
    def width(self) -> int:
        """Empty cells past the grid do not count."""
        return max(self.end, min(len(self.cells), WIDTH))

    @property
    def values(self) -> list[str]:
        return [normalise(cell) for cell in self.cells[:SAMPLE] if cell]


def find_grid(rows: list[Row]) -> list[Row]:
    """The room's ten rows. Raises `SizeError` rather than guess."""
    spare, other_separator = len(rows) > HEIGHT, _other_separator(rows[:SAMPLE])
    fault = None
    if spare:
        rows, fault = _without_headings(rows)
    fault = _transposed(rows) or fault
    if fault is None and len(rows) > HEIGHT:
        rows, fault = _without_padding(rows)
    fault = fault or _wrong_size(rows) or _text_as_border(rows, spare) or _uneven(rows)
    if fault:
        raise SizeError(other_separator or fault, [row.cells for row in rows[:MAX_ROWS]])
    return rows


def _other_separator(rows: list[Row]) -> str | None:
    """Name what stands between the cells, if most lines were not split at all."""
    lines = [row.cells[0][:_LONGEST_LINE] for row in rows if row.end == 1]
    if 2 * len(lines) <= max(len(rows), HEIGHT):
        return None
    remedy = "Put a comma between each cell and the next, as in W,,B,W."
    signs = Counter(
        sign
        for line in lines
        for sign, count in Counter(line).items()
        if count >= WIDTH - 1 and not sign.isalnum() and sign not in _CELL_SIGNS
    )
    usual = [sign for sign, count in signs.items() if 2 * count > len(lines)]
    if usual:
        sign = max(usual, key=lambda sign: not sign.isspace())  # Spaces may only pad another.
        return f"The cells are separated by {'spaces' if sign == ' ' else quote(sign)}. {remedy}"
    if 2 * sum(len(line) == WIDTH for line in lines) > len(lines):
        return f"Nothing separates the cells. {remedy}"
    return None


def _without_headings(rows: list[Row]) -> tuple[list[Row], str | None]:
    filled = [index for index, row in enumerate(rows) if row.end]
    start = 0
    for index in filled[:-1][:SAMPLE]:
        row = _lone_word_as_text(rows[index])
        if not _is_text(row):
            break
        # Dropping a real row that holds a typing mistake would shift the whole room.
        could_fit = filled[-1] - index < HEIGHT and row.width == WIDTH
        if could_fit and not (_is_title(row) or _labels_columns(row)):
            return rows[start:], _ambiguous_row(rows[index])
        start = index + 1
    return rows[start:], None


def _lone_word_as_text(row: Row) -> Row:
    """In the first column, where no token belongs, and with no other, "Pit" is just a word."""
    if is_extension(normalise(row.cells[0])) and sum(map(is_extension, row.values)) == 1:
        return row._replace(cells=["text", *row.cells[1:]])
    return row


def _is_text(row: Row) -> bool:
    """Whether a row looks more like a title, a heading or a note than a part of a room."""
    if _labels_columns(row):
        return True
    values = row.values
    # One repeated sign, such as "#", is probably meant as a wall.
    if WALL in values or len(set(values)) <= len(values) // 2:
        return False
    return _starts_with_word(row) or 2 * sum(map(is_known, values)) <= len(values)


def _is_title(row: Row) -> bool:
    """Words from the first column on, where a room has its border, and no token among them."""
    return _starts_with_word(row) and not any(map(is_known, row.values))


def _starts_with_word(row: Row) -> bool:
    first = normalise(row.cells[0])
    return not is_known(first) and (len(first) > 2 or not first.isascii())


def _labels_columns(row: Row) -> bool:
    return [value.upper() for value in row.values[:WIDTH]] in (_COLUMN_LETTERS, *_COLUMN_NUMBERS)


def _text_as_border(rows: list[Row], spare: bool) -> str | None:
    """The border rule would make a wall of a title or a note that stands in for a lost row."""
    for row in (rows[0], rows[-1]):
        if not _is_text(row) or row.values in _COLUMN_NUMBERS:
            continue
        if spare or _labels_columns(row) or (_is_title(row) and len(row.values) <= 3):
            return _ambiguous_row(row)
    return None


def _ambiguous_row(row: Row) -> str:
    return (
        f"Line {row.line}, with {quote(next(filter(None, row.cells)))}, could be a title, a note "
        f"or a row of the room. Keep only the room's {HEIGHT} rows, and fill its border with W."
    )


def _transposed(rows: list[Row]) -> str | None:
    filled = sum(row.end > 0 for row in rows)
    narrow = all(len(row.cells) >= HEIGHT and row.end <= HEIGHT for row in rows)
    if not (narrow and WIDTH in (len(rows), filled) and filled > HEIGHT):
        return None
    cause = f"The grid looks turned on its side: {HEIGHT} wide and {WIDTH} high."
    return f"{cause} Transpose it to {WIDTH} columns and {HEIGHT} rows."


def _without_padding(rows: list[Row]) -> tuple[list[Row], str | None]:
    """The one run of ten rows that holds every filled row."""
    filled = [index for index, row in enumerate(rows) if row.end] or [0]
    if filled[-1] - filled[0] >= HEIGHT:
        return rows[filled[0] : filled[-1] + 1], None
    earliest = max(0, filled[-1] - HEIGHT + 1)
    if earliest == min(filled[0], len(rows) - HEIGHT) and rows[filled[0]].end:
        return rows[earliest : earliest + HEIGHT], None
    cause = f"There are {len(rows)} rows, and the empty ones could be border or padding."
    remedy = "Fill the first and last row of the room with W, or delete the spare rows."
    return rows, f"{cause} {remedy}"


def _uneven(rows: list[Row]) -> str | None:
    """A cell too few or too many shifts its row, and empty cells at the end would hide that."""
    [(usual, _)] = Counter(len(row.cells) for row in rows).most_common(1)
    for y, row in enumerate(rows, 1):
        if 0 < row.end < WIDTH and len(row.cells) != usual:
            return (
                f"Wrong size: {_place(y, row)} has {len(row.cells) - 1} separators and others "
                f"have {usual - 1}, so its values may have shifted. Give every row the same "
                "number, or fill the last column with W."
            )
    return None


def _wrong_size(rows: list[Row]) -> str | None:
    if not rows:
        return f"The file is empty. A room has {HEIGHT} rows of {WIDTH} cells."
    faults = []
    if len(rows) != HEIGHT:
        faults.append(f"there are {len(rows)} rows" if len(rows) > 1 else "there is 1 row")
    if len(rows) > HEIGHT:
        faults.append(f"{_place(HEIGHT + 1, rows[HEIGHT])} is one too many")
    off = [(y, row) for y, row in enumerate(rows, 1) if row.width != WIDTH]
    is_even = len({row.width for row in rows}) == 1
    if off and is_even:
        faults.append(f"every row has {_count(rows[0].width)}")
    else:
        for y, row in off[:_MAX_ROWS_NAMED]:
            joined = next((cell for cell in row.cells[:WIDTH] if _JOINED.search(cell)), None)
            stray = f", with another separator in {quote(joined)}" if joined else ""
            faults.append(f"{_place(y, row)} has {_count(row.width)}{stray}")
        if len(off) > _MAX_ROWS_NAMED:
            faults.append(f"{len(off) - _MAX_ROWS_NAMED} more rows are off")
    if not faults:
        return None
    size = f"{HEIGHT} rows of {WIDTH} cells"
    remedy = f"Make it {size}, starting in the first column and separated by commas."
    # A small but even grid with an empty corner, as when a border was left undrawn.
    if len(rows) <= HEIGHT and is_even and rows[0].width <= WIDTH and not rows[0].cells[0]:
        cause = "Spreadsheets leave out empty rows and columns at the end"
        remedy = f"{cause}: make it {size}, and fill its border with W."
    return f"Wrong size: {'; '.join(faults)}. {remedy}"


def _place(y: int, row: Row) -> str:
    return f"row {y}" if row.line == y else f"row {y} (line {row.line})"


def _count(cells: int) -> str:
    return "1 cell" if cells == 1 else f"{cells} cells"
