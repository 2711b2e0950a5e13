"""The tools. Each is a function from a gesture to the result that it would have.

It changes nothing itself, so the same call serves for the hover, the drag and the release.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from editor.model.drawing.cell_rect import CellRect, line_between
from editor.model.drawing.painting import BORDER_RULE, paint
from editor.model.drawing.selection import Selection
from editor.model.errors import EditorError
from game.content.tiles import FLOOR
from game.core.words import mark, tr
from game.level import Cell, Room
from game.level.reachability import flood
from game.level.room import HEIGHT, WIDTH, border_side
from game.level.tokens import explain_unknown, is_known, is_number


class Mirror(NamedTuple):
    across: bool = False
    down: bool = False

    def images(self, cell: Cell) -> list[Cell]:
        """A cell's reflections, then itself, so that a player start lands under the pointer."""
        xs = [WIDTH - 1 - cell.x] * self.across + [cell.x]
        ys = [HEIGHT - 1 - cell.y] * self.down + [cell.y]
        return [Cell(x, y) for x in xs for y in ys]


class Gesture(NamedTuple):
    """A tool's input: the cells crossed since the press, and the state of the session."""

    path: Sequence[Cell]
    brush: str
    room: Room
    number: int
    mirror: Mirror
    selection: Selection | None

    @property
    def area(self) -> CellRect:
        return CellRect.between(self.path[0], self.path[-1])

    def paint(self, cells: Sequence[Cell]) -> "ToolResult":
        """Put the brush on these cells and their mirror images, where the rules allow."""
        cells = [image for cell in cells for image in self.mirror.images(cell)]
        marks = [(cell, self.brush) for cell in cells]
        room, refusal = paint(self.room, self.number, marks)
        if self.brush == FLOOR and room == self.room and all(map(border_side, cells)):
            refusal = f"{cells[-1].name}: {tr(BORDER_RULE)}"
        return ToolResult(room, refusal, marks=marks)


class ToolResult(NamedTuple):
    room: Room
    refusal: str | None = None
    selection: Selection | None = None
    marks: Sequence[tuple[Cell, str]] = ()
    """The cells and values that the tool tried to paint, for the hover preview."""
    picked: str | None = None
    """A value that becomes the brush."""


@dataclass(eq=False)
class Tool:
    label: str
    """Marked English, for `tr`."""
    key: str
    icon: str
    undo_label: str = mark("the stroke in level {number}")
    spans: bool = False
    """Whether it works from one cell to another, and so takes two presses by keyboard."""
    uses_brush: bool = True
    """If not, choosing a token goes back to the brush."""
    instant: bool = False
    """Whether it is done at the press, with no drag."""
    selects: bool = False
    """If not, choosing it drops the selection."""

    def __call__(self, apply: Callable[[Gesture], ToolResult]) -> "Tool":
        """Decorate a function: it becomes `apply`, and the tool is added to `TOOLS`."""
        self.apply, TOOLS[apply.__name__] = apply, self
        return self


TOOLS: dict[str, Tool] = {}
MOVE = mark("the move in level {number}")


@Tool(mark("Brush"), "B", "brush", mark("the brush in level {number}"))
def brush(gesture: Gesture) -> ToolResult:
    return gesture.paint(gesture.path)


@Tool(mark("Eraser"), "E", "eraser", mark("the eraser in level {number}"), uses_brush=False)
def eraser(gesture: Gesture) -> ToolResult:
    return gesture._replace(brush=FLOOR).paint(gesture.path)


@Tool(mark("Fill"), "F", "fill", mark("the fill in level {number}"))
def fill(gesture: Gesture) -> ToolResult:
    """Each mirror image fills its own region. None leaks to or from the border."""
    room, cells = gesture.room, list[Cell]()
    for start in gesture.mirror.images(gesture.path[-1]):
        inner = border_side(start) is None
        alike = {c for c in _alike(room, start) if (border_side(c) is None) == inner}
        cells += reversed(flood([start], alike))  # A player start then lands under the pointer.
    return gesture._replace(mirror=Mirror()).paint(cells)


@Tool(
    mark("Replace all of one kind"), "Shift+F", "replace", mark("the replacement in level {number}")
)
def replacement(gesture: Gesture) -> ToolResult:
    return gesture._replace(mirror=Mirror()).paint(_alike(gesture.room, gesture.path[-1]))


@Tool(
    mark("Filled rectangle"),
    "R",
    "rectangle_filled",
    mark("the rectangle in level {number}"),
    spans=True,
)
def rectangle(gesture: Gesture) -> ToolResult:
    return gesture.paint(gesture.area.cells)


@Tool(
    mark("Rectangle outline"),
    "Shift+R",
    "rectangle",
    mark("the outline in level {number}"),
    spans=True,
)
def outline(gesture: Gesture) -> ToolResult:
    return gesture.paint(gesture.area.outline)


@Tool(mark("Line"), "L", "line", mark("the line in level {number}"), spans=True)
def line(gesture: Gesture) -> ToolResult:
    return gesture.paint(line_between(gesture.path[0], gesture.path[-1]))


@Tool(mark("Picker"), "I", "picker", uses_brush=False, instant=True)
def picker(gesture: Gesture) -> ToolResult:
    room, value = gesture.room, gesture.room[gesture.path[0]]
    if is_known(value, room.content):
        return ToolResult(room, selection=gesture.selection, picked=value)
    return ToolResult(room, explain_unknown(value, room.content), gesture.selection)


@Tool(mark("Select and move"), "S", "select", MOVE, spans=True, uses_brush=False, selects=True)
def select(gesture: Gesture) -> ToolResult:
    """A drag from inside the selection moves it. Any other makes a new one."""
    room, selection, start, end = gesture.room, gesture.selection, gesture.path[0], gesture.path[-1]
    if not (selection and start in selection.cells):
        return ToolResult(room, selection=Selection.of(room, gesture.area.cells))
    try:
        selection = selection.shifted(end.x - start.x, end.y - start.y)
    except EditorError as error:
        return ToolResult(room, str(error), selection)
    return ToolResult(selection.room, selection=selection)


@Tool(mark("Select all of one kind"), "W", "wand", MOVE, uses_brush=False, selects=True)
def wand(gesture: Gesture) -> ToolResult:
    """A drag from one of the selected cells moves them all."""
    if gesture.path[1:] and gesture.selection and gesture.path[0] in gesture.selection.cells:
        return select.apply(gesture)
    cells = _alike(gesture.room, gesture.path[0])
    return ToolResult(gesture.room, selection=Selection.of(gesture.room, cells))


def _alike(room: Room, start: Cell) -> list[Cell]:
    """The cells with its value, and itself last. The border's walls are a kind of their own."""
    value, inner = room[start], border_side(start) is None
    alike = [c for c in room.find(value) if is_number(value) or (border_side(c) is None) == inner]
    return sorted(alike, key=lambda cell: cell == start)
