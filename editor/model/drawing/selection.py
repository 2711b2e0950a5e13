"""Selected cells: moving, flipping, turning, and the clipboard's text."""

import csv
import io
from collections.abc import Collection
from dataclasses import dataclass, replace

from editor.model.drawing.cell_rect import INNER_AREA, CellRect
from editor.model.drawing.painting import Painted, misplaced, overwritten, paint, replaced
from editor.model.errors import EditorError
from game.content.content import Content
from game.content.own.declaring import is_code
from game.content.tiles import FLOOR, PLAYER
from game.core.words import mark, or_list, tr
from game.level import Cell, Room
from game.level.room import HEIGHT, WIDTH
from game.level.tokens import is_known, normalise
from game.storage.text import one_plain_line

Clip = tuple[tuple[str | None, ...], ...]
"""Rows of values. None is a gap: a cell of the rectangle that is not selected."""
_TEXT_MARK = "'"  # What a spreadsheet puts before a cell that is to stay text.
_LONGEST_TEXT = 1_000_000
_LACKING = mark(
    "This campaign has no {tokens}. Those cells are kept, and New... in the palette makes a token."
)


@dataclass(frozen=True)
class Selection:
    """A floating selection: moving it again uncovers the cells that were beneath it."""

    area: CellRect
    clip: Clip
    beneath: Room

    @classmethod
    def of(cls, room: Room, cells: Collection[Cell]) -> "Selection":
        area, chosen = CellRect.around(cells), set(cells)
        clip = tuple(tuple(room[c] if c in chosen else None for c in row) for row in area.rows)
        return cls(area, clip, overwritten(room, [(cell, FLOOR) for cell in cells]))

    @property
    def cells(self) -> list[Cell]:
        return [cell for cell, _ in _marks(self.area, self.clip)]

    @property
    def room(self) -> Room:
        return overwritten(self.beneath, _marks(self.area, self.clip))

    @property
    def text(self) -> str:
        """Tab-separated, as a spreadsheet copies and pastes."""
        rows = ([_as_text(value, self.beneath.content) for value in row] for row in self.clip)
        return "".join("\t".join(row) + "\n" for row in rows)

    def shifted(self, dx: int, dy: int) -> "Selection":
        return replace(self, area=self.area.shifted(dx, dy))._checked()

    def flipped(self, across: bool) -> "Selection":
        return replace(self, clip=_flipped(self.clip, across))._checked()

    def turned(self, clockwise: bool) -> "Selection":
        """A quarter turn about its middle. What was clear of the border stays so if it can."""
        clip, (left, top, width, height) = _turned(self.clip, clockwise), self.area
        shift = int((width - height) / 2)  # Toward zero, so that turning back undoes it.
        area = CellRect(left + shift, top - shift, height, width)
        inner = self.area.within(INNER_AREA) == self.area and width <= INNER_AREA.height
        area = area.within(INNER_AREA) if inner else area.shifted(0, 0)
        return replace(self, area=area, clip=clip)._checked()

    def _checked(self) -> "Selection":
        """A move is refused whole: dropping the cells that do not fit would lose them."""
        for cell, value in _marks(self.area, self.clip):
            if reason := misplaced(cell, value):
                raise EditorError(f"{cell.name}: {reason}")
        return self


@dataclass(frozen=True)
class Paste:
    """The clipboard's cells while they float, before they are part of any room."""

    clip: Clip
    corner: Cell

    @classmethod
    def of(cls, text: str, corner: Cell) -> "Paste":
        return cls(_parse(text), corner)

    @property
    def area(self) -> CellRect:
        """As near to `corner` as fits."""
        return CellRect(*self.corner, len(self.clip[0]), len(self.clip)).shifted(0, 0)

    def lacking(self, content: Content) -> list[str]:
        """The values that may be another campaign's own tokens."""
        values = dict.fromkeys(value for row in self.clip for value in row if value)
        return [v for v in values if is_code(v) and not is_known(v, content)]

    def centred(self, cell: Cell) -> "Paste":
        _, _, width, height = self.area
        return replace(self, corner=Cell(cell.x - (width - 1) // 2, cell.y - (height - 1) // 2))

    def shifted(self, dx: int, dy: int) -> "Paste":
        return replace(self, corner=Cell(self.area.left + dx, self.area.top + dy))

    def flipped(self, across: bool) -> "Paste":
        return replace(self, clip=_flipped(self.clip, across))

    def turned(self, clockwise: bool) -> "Paste":
        _, _, width, height = self.area
        shift = (width - 1) // 2 - (height - 1) // 2
        corner = Cell(self.corner.x + shift, self.corner.y - shift)
        return Paste(_turned(self.clip, clockwise), corner)


def placed(paste: Paste, room: Room, number: int) -> tuple[Selection, Painted]:
    area, cells = paste.area, _marks(paste.area, paste.clip)
    marks = [(cell, _value(text, room.content)) for cell, text in cells]
    copied = {_value(text, room.content) for _, text in cells if text.startswith(_TEXT_MARK)}
    lacking = paste.lacking(room.content)
    painted = paint(room, number, marks, unknown_allowed={*copied, *lacking})
    if lacking:
        said = (tr(_LACKING, tokens=or_list(lacking)), painted.refusal)
        painted = painted._replace(refusal=" ".join(filter(None, said)))
    # A refused cell keeps the room's own value, which must not move with the selection.
    landed = {cell: value for cell, value in marks if painted.room[cell] == value}
    kept = tuple(tuple(landed.get(cell, FLOOR) for cell in row) for row in area.rows)
    beneath = replaced(room, {PLAYER: FLOOR}) if PLAYER in landed.values() else room
    selection = Selection(area, kept, beneath)
    if selection.room != painted.room:
        selection = Selection.of(painted.room, area.cells)
    return selection, painted


def _marks(area: CellRect, clip: Clip) -> list[tuple[Cell, str]]:
    marks = zip(area.cells, (value for row in clip for value in row), strict=True)
    return [(cell, value) for cell, value in marks if value is not None]


def _flipped(clip: Clip, across: bool) -> Clip:
    return tuple(row[::-1] for row in clip) if across else clip[::-1]


def _turned(clip: Clip, clockwise: bool) -> Clip:
    if len(clip[0]) > HEIGHT:
        raise EditorError(
            tr(
                "It is {width} cells wide. At most {most} can be turned.",
                width=len(clip[0]),
                most=HEIGHT,
            )
        )
    return _flipped(tuple(zip(*clip, strict=True)), across=clockwise)


def _as_text(value: str | None, content: Content) -> str:
    """An unknown value came from a file, and a spreadsheet could take it for a formula."""
    if not value or is_known(value, content):
        return value or ""
    return '"' + _TEXT_MARK + one_plain_line(value).replace('"', '""') + '"'


def _value(cell: str, content: Content) -> str:
    return normalise(one_plain_line(cell.removeprefix(_TEXT_MARK)), content)


def _parse(text: str) -> Clip:
    if not text:
        raise EditorError(tr("The clipboard holds no text. Copy some cells first."))
    if len(text) > _LONGEST_TEXT:
        raise EditorError(
            tr("The clipboard holds over {most:,} characters. Copy less.", most=_LONGEST_TEXT)
        )
    lines = [line.removesuffix("\n") for line in io.StringIO(text, newline=None)]
    separator = next((each for each in "\t;," if each in text), "\t")
    try:
        rows = [next(csv.reader([line], delimiter=separator), []) for line in lines[: HEIGHT + 1]]
    except csv.Error as error:
        raise EditorError(
            tr("The clipboard does not hold cells. Copy some cells first.")
        ) from error
    width = max(1, *map(len, rows))
    if width > WIDTH or len(lines) > HEIGHT:
        size = tr("The clipboard holds {width} by {height} cells.", width=width, height=len(lines))
        remedy = tr("Copy at most {width} by {height}.", width=WIDTH, height=HEIGHT)
        raise EditorError(f"{size} {remedy}")
    return tuple(tuple(row + [FLOOR] * (width - len(row))) for row in rows)
