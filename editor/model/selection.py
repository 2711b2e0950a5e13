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
    """Cells lifted off a room. They float, so that moving them on uncovers what was beneath."""

    area: Area
    clip: Clip
    beneath: Room

    @classmethod
    def of(cls, room: Room, area: Area) -> "Selection":
        clip = tuple(tuple(room[cell] for cell in row) for row in area.rows)
        return cls(area, clip, _stamp(room, [(cell, FLOOR) for cell in area.cells]))

    @property
    def room(self) -> Room:
        return _stamp(self.beneath, self._marks)

    @property
    def text(self) -> str:
        """Tab-separated, as a spreadsheet copies and pastes."""
        text = io.StringIO()
        csv.writer(text, "excel-tab", lineterminator="\n").writerows(self.clip)
        return text.getvalue().replace('""\n', "\n") if self.area.width == 1 else text.getvalue()

    @property
    def _marks(self) -> list[tuple[Cell, str]]:
        return list(zip(self.area.cells, (v for row in self.clip for v in row), strict=True))

    def shifted(self, dx: int, dy: int) -> "Selection":
        return self._checked(replace(self, area=self.area.shifted(dx, dy)))

    def flipped(self, across: bool) -> "Selection":
        clip = tuple(row[::-1] for row in self.clip) if across else self.clip[::-1]
        return self._checked(replace(self, clip=clip))

    @staticmethod
    def _checked(selection: "Selection") -> "Selection":
        """A move is refused whole: dropping the cells that do not fit would lose them."""
        for cell, value in selection._marks:
            if reason := misplaced(cell, value):
                raise EditorError(f"{cell.name}: {reason}")
        return selection


def paste(room: Room, number: int, text: str, corner: Cell) -> tuple[Selection, Painted]:
    """The clipboard's cells from `corner`, or as near as they fit."""
    clip = _parse(text)
    area = Area(*corner, len(clip[0]), len(clip)).shifted(0, 0)
    marks = list(zip(area.cells, (value for row in clip for value in row), strict=True))
    painted = paint(room, number, marks)
    # What was refused shows through from the room, and must not be carried off with the paste.
    landed = {cell: value for cell, value in marks if painted.room[cell] == value}
    kept = tuple(tuple(landed.get(cell, FLOOR) for cell in row) for row in area.rows)
    moved_player = [(cell, FLOOR) for cell in room.find(PLAYER) if PLAYER in landed.values()]
    selection = Selection(area, kept, _stamp(room, moved_player))
    return selection if selection.room == painted.room else Selection.of(
        painted.room, area
    ), painted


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


def _stamp(room: Room, marks: list[tuple[Cell, str]]) -> Room:
    rows = [list(row) for row in room.rows]
    for (x, y), value in marks:
        rows[y][x] = value
    return Room.from_rows(rows)
