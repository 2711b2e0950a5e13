"""Selected cells: moving, flipping, and the clipboard's text."""

import csv
import io
from dataclasses import dataclass, replace

from editor.model.area import Area
from editor.model.errors import EditorError
from editor.model.painting import Painted, misplaced, paint
from game.content.tiles import FLOOR, PLAYER
from game.level import Cell, Room
from game.level.room import HEIGHT, WIDTH
from game.level.tokens import is_known, normalise
from game.storage.text import one_plain_line

Clip = tuple[tuple[str, ...], ...]
_TEXT_MARK = "'"  # What a spreadsheet puts before a cell that is to stay text.
_LONGEST_TEXT = 1_000_000


@dataclass(frozen=True)
class Selection:
    """A floating selection: moving it again uncovers the cells that were beneath it."""

    area: Area
    clip: Clip
    beneath: Room

    @classmethod
    def of(cls, room: Room, area: Area) -> "Selection":
        clip = tuple(tuple(room[cell] for cell in row) for row in area.rows)
        return cls(area, clip, _overwritten(room, [(cell, FLOOR) for cell in area.cells]))

    @property
    def room(self) -> Room:
        return _overwritten(self.beneath, _marks(self.area, self.clip))

    @property
    def text(self) -> str:
        """Tab-separated, as a spreadsheet copies and pastes."""
        return "".join("\t".join(map(_as_text, row)) + "\n" for row in self.clip)

    def shifted(self, dx: int, dy: int) -> "Selection":
        return replace(self, area=self.area.shifted(dx, dy))._checked()

    def flipped(self, across: bool) -> "Selection":
        clip = tuple(row[::-1] for row in self.clip) if across else self.clip[::-1]
        return replace(self, clip=clip)._checked()

    def _checked(self) -> "Selection":
        """A move is refused whole: dropping the cells that do not fit would lose them."""
        for cell, value in _marks(self.area, self.clip):
            if reason := misplaced(cell, value):
                raise EditorError(f"{cell.name}: {reason}")
        return self


def paste(room: Room, number: int, text: str, corner: Cell) -> tuple[Selection, Painted]:
    """Paste `text` with its top left at `corner`, or as near to it as fits."""
    cells = _parse(text)
    area = Area(*corner, len(cells[0]), len(cells)).shifted(0, 0)
    marks = _marks(area, tuple(tuple(map(_value, row)) for row in cells))
    copied = {_value(cell) for row in cells for cell in row if cell.startswith(_TEXT_MARK)}
    painted = paint(room, number, marks, unknown_allowed=copied)
    # A refused cell keeps the room's own value, which must not move with the selection.
    landed = {cell: value for cell, value in marks if painted.room[cell] == value}
    kept = tuple(tuple(landed.get(cell, FLOOR) for cell in row) for row in area.rows)
    moved_player = [(cell, FLOOR) for cell in room.find(PLAYER) if PLAYER in landed.values()]
    selection = Selection(area, kept, _overwritten(room, moved_player))
    if selection.room != painted.room:
        selection = Selection.of(painted.room, area)
    return selection, painted


def _marks(area: Area, clip: Clip) -> list[tuple[Cell, str]]:
    return list(zip(area.cells, (value for row in clip for value in row), strict=True))


def _as_text(value: str) -> str:
    """An unknown value came from a file, and a spreadsheet could take it for a formula."""
    if is_known(value):
        return value
    return '"' + _TEXT_MARK + one_plain_line(value).replace('"', '""') + '"'


def _value(cell: str) -> str:
    return normalise(one_plain_line(cell.removeprefix(_TEXT_MARK)))


def _parse(text: str) -> Clip:
    if not text:
        raise EditorError("The clipboard holds no text. Copy some cells first.")
    if len(text) > _LONGEST_TEXT:
        raise EditorError(f"The clipboard holds over {_LONGEST_TEXT:,} characters. Copy less.")
    lines = [line.removesuffix("\n") for line in io.StringIO(text, newline=None)]
    separator = next((mark for mark in "\t;," if mark in text), "\t")
    try:
        rows = [next(csv.reader([line], delimiter=separator), []) for line in lines[: HEIGHT + 1]]
    except csv.Error as error:
        raise EditorError("The clipboard does not hold cells. Copy some cells first.") from error
    width = max(1, *map(len, rows))
    if width > WIDTH or len(lines) > HEIGHT:
        raise EditorError(
            f"The clipboard holds {width} by {len(lines)} cells. Copy at most {WIDTH} by {HEIGHT}."
        )
    return tuple(tuple(row + [FLOOR] * (width - len(row))) for row in rows)


def _overwritten(room: Room, marks: list[tuple[Cell, str]]) -> Room:
    rows = [list(row) for row in room.rows]
    for (x, y), value in marks:
        rows[y][x] = value
    return Room.from_rows(rows)
