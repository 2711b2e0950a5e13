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
from game.level.tokens import normalise

Clip = tuple[tuple[str, ...], ...]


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
        text = io.StringIO()
        csv.writer(text, "excel-tab", lineterminator="\n").writerows(self.clip)
        return text.getvalue().replace('""\n', "\n") if self.area.width == 1 else text.getvalue()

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
    clip = _parse(text)
    area = Area(*corner, len(clip[0]), len(clip)).shifted(0, 0)
    marks = _marks(area, clip)
    painted = paint(room, number, marks)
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


def _parse(text: str) -> Clip:
    if not text:
        raise EditorError("The clipboard holds no text. Copy some cells first.")
    lines = text.splitlines()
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
    return tuple(tuple(map(normalise, row + [FLOOR] * (width - len(row)))) for row in rows)


def _overwritten(room: Room, marks: list[tuple[Cell, str]]) -> Room:
    rows = [list(row) for row in room.rows]
    for (x, y), value in marks:
        rows[y][x] = value
    return Room.from_rows(rows)
