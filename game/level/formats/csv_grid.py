"""Finds the room among a CSV file's rows, skipping titles and padding, or says why it cannot."""

import re
from collections import Counter
from string import ascii_uppercase
from typing import NamedTuple

from game.content.content import Content
from game.content.tiles import WALL
from game.core.words import mark, tr, trc, trn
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
    content: Content

    @property
    def width(self) -> int:
        """Empty cells past the grid do not count."""
        return max(self.end, min(len(self.cells), WIDTH))

    @property
    def values(self) -> list[str]:
        return [normalise(cell, self.content) for cell in self.cells[:SAMPLE] if cell]

    @property
    def known(self) -> int:
        """How many of `values` are tokens or exits."""
        return sum(is_known(value, self.content) for value in self.values)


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
    """A message that names the unsupported separator, if most lines were not split at all."""
    lines = [row.cells[0][:_LONGEST_LINE] for row in rows if row.end == 1]
    if 2 * len(lines) <= max(len(rows), HEIGHT):
        return None
    remedy = tr("Put a comma between each cell and the next, as in W,,B,W.")
    signs = Counter(
        sign
        for line in lines
        for sign, count in Counter(line).items()
        if count >= WIDTH - 1 and not sign.isalnum() and sign not in _CELL_SIGNS
    )
    usual = [sign for sign, count in signs.items() if 2 * count > len(lines)]
    if usual:
        sign = max(usual, key=lambda sign: not sign.isspace())  # Spaces may only pad another.
        if sign == " ":
            cause = tr("The cells are separated by spaces.")
        else:
            cause = tr("The cells are separated by {sign}.", sign=quote(sign))
        return f"{cause} {remedy}"
    if 2 * sum(len(line) == WIDTH for line in lines) > len(lines):
        cause = tr("Nothing separates the cells.")
        return f"{cause} {remedy}"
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
    """If the row's only word token, such as "Pit", is in the first column, treat it as text."""
    words = [value for value in row.values if is_extension(value, row.content)]
    if words == [normalise(row.cells[0], row.content)]:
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
    return _starts_with_word(row) or 2 * row.known <= len(values)


def _is_title(row: Row) -> bool:
    """Whether the row starts with a word, where a room has its border, and holds no token."""
    return _starts_with_word(row) and not row.known


def _starts_with_word(row: Row) -> bool:
    first = normalise(row.cells[0], row.content)
    return not is_known(first, row.content) and (len(first) > 2 or not first.isascii())


def _labels_columns(row: Row) -> bool:
    return [value.upper() for value in row.values[:WIDTH]] in (_COLUMN_LETTERS, *_COLUMN_NUMBERS)


def _text_as_border(rows: list[Row], spare: bool) -> str | None:
    """Refuse a title or a note as the first or last row, where it would silently become wall."""
    for row in (rows[0], rows[-1]):
        if not _is_text(row) or row.values in _COLUMN_NUMBERS:
            continue
        if spare or _labels_columns(row) or (_is_title(row) and len(row.values) <= 3):
            return _ambiguous_row(row)
    return None


def _ambiguous_row(row: Row) -> str:
    return tr(
        "Line {line}, with {value}, could be a title, a note or a row of the room. "
        "Keep only the room's {height} rows, and fill its border with W.",
        line=row.line,
        value=quote(next(filter(None, row.cells))),
        height=HEIGHT,
    )


def _transposed(rows: list[Row]) -> str | None:
    filled = sum(row.end > 0 for row in rows)
    narrow = all(len(row.cells) >= HEIGHT and row.end <= HEIGHT for row in rows)
    if not (narrow and WIDTH in (len(rows), filled) and filled > HEIGHT):
        return None
    return tr(
        "The grid looks turned on its side: {height} wide and {width} high. "
        "Transpose it to {width} columns and {height} rows.",
        width=WIDTH,
        height=HEIGHT,
    )


def _without_padding(rows: list[Row]) -> tuple[list[Row], str | None]:
    """Drop empty rows, if only one choice of ten consecutive rows holds every filled row."""
    filled = [index for index, row in enumerate(rows) if row.end] or [0]
    if filled[-1] - filled[0] >= HEIGHT:
        return rows[filled[0] : filled[-1] + 1], None
    earliest = max(0, filled[-1] - HEIGHT + 1)
    if earliest == min(filled[0], len(rows) - HEIGHT) and rows[filled[0]].end:
        return rows[earliest : earliest + HEIGHT], None
    return rows, tr(
        "There are {count} rows, and the empty ones could be border or padding. "
        "Fill the first and last row of the room with W, or delete the spare rows.",
        count=len(rows),
    )


def _uneven(rows: list[Row]) -> str | None:
    """Refuse a row with a cell missing or extra, which empty cells at its end would hide."""
    [(usual, _)] = Counter(len(row.cells) for row in rows).most_common(1)
    for y, row in enumerate(rows, 1):
        if 0 < row.end < WIDTH and len(row.cells) != usual:
            return tr(
                "Wrong size: {row} has {count} separators and others have {usual}, so its values "
                "may have shifted. Give every row the same number, or fill the last column with W.",
                row=_place(y, row),
                count=len(row.cells) - 1,
                usual=usual - 1,
            )
    return None


def _wrong_size(rows: list[Row]) -> str | None:
    if not rows:
        return tr(
            "The file is empty. A room has {height} rows of {width} cells.",
            height=HEIGHT,
            width=WIDTH,
        )
    faults = []
    if len(rows) != HEIGHT:
        faults.append(trn("there is {count} row", "there are {count} rows", len(rows)))
    if len(rows) > HEIGHT:
        faults.append(tr("{row} is one too many", row=_place(HEIGHT + 1, rows[HEIGHT])))
    off = [(y, row) for y, row in enumerate(rows, 1) if row.width != WIDTH]
    is_even = len({row.width for row in rows}) == 1
    if off and is_even:
        faults.append(
            trn("every row has {count} cell", "every row has {count} cells", rows[0].width)
        )
    else:
        faults += [_wrong_width(y, row) for y, row in off[:_MAX_ROWS_NAMED]]
        if more := len(off[_MAX_ROWS_NAMED:]):
            faults.append(trn("{count} more row is off", "{count} more rows are off", more))
    if not faults:
        return None
    remedy = mark(
        "Make it {height} rows of {width} cells, starting in the first column and "
        "separated by commas."
    )
    # A small but even grid with an empty corner, as when a border was left undrawn.
    if len(rows) <= HEIGHT and is_even and rows[0].width <= WIDTH and not rows[0].cells[0]:
        remedy = mark(
            "Spreadsheets leave out empty rows and columns at the end: make it {height} rows of "
            "{width} cells, and fill its border with W."
        )
    cause = tr("Wrong size: {faults}.", faults="; ".join(faults))
    return f"{cause} {tr(remedy, height=HEIGHT, width=WIDTH)}"


def _wrong_width(y: int, row: Row) -> str:
    if joined := next((cell for cell in row.cells[:WIDTH] if _JOINED.search(cell)), None):
        return trn(
            "{row} has {count} cell, with another separator in {value}",
            "{row} has {count} cells, with another separator in {value}",
            row.width,
            row=_place(y, row),
            value=quote(joined),
        )
    return trn("{row} has {count} cell", "{row} has {count} cells", row.width, row=_place(y, row))


def _place(y: int, row: Row) -> str:
    if row.line == y:
        return trc("the subject of a fault", "row {row}", row=y)
    return trc("the subject of a fault", "row {row} (line {line})", row=y, line=row.line)
