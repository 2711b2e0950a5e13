"""The tools, and the cells that one gesture with each of them marks."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from editor.model.area import Area
from game.level import Cell, Room
from game.level.reachability import flood
from game.level.room import CELLS, HEIGHT, WIDTH, border_side


class Tool(Enum):
    BRUSH = auto()
    ERASER = auto()
    FILL = auto()
    RECTANGLE = auto()
    OUTLINE = auto()
    LINE = auto()
    PICKER = auto()
    SELECT = auto()

    @property
    def spans(self) -> bool:
        """Whether it works from one cell to another, and so takes two presses by keyboard."""
        return self in (Tool.RECTANGLE, Tool.OUTLINE, Tool.LINE, Tool.SELECT)


class Mirror(NamedTuple):
    across: bool = False
    down: bool = False

    def images(self, cell: Cell) -> list[Cell]:
        """The cell itself comes last, so that a player start lands under the pointer."""
        xs = [WIDTH - 1 - cell.x] * self.across + [cell.x]
        ys = [HEIGHT - 1 - cell.y] * self.down + [cell.y]
        return [Cell(x, y) for x in xs for y in ys]


def line(a: Cell, b: Cell) -> list[Cell]:
    steps = max(abs(b.x - a.x), abs(b.y - a.y), 1)
    shares = [step / steps for step in range(steps + 1)]
    cells = (
        Cell(int(a.x + (b.x - a.x) * s + 0.5), int(a.y + (b.y - a.y) * s + 0.5)) for s in shares
    )
    return list(dict.fromkeys(cells))


def patch(room: Room, start: Cell) -> list[Cell]:
    """The joined cells like `start`, which comes last. A fill never leaks to or from the border."""
    inner = border_side(start) is None
    alike = {c for c in CELLS if room[c] == room[start] and (border_side(c) is None) == inner}
    return list(flood([start], alike))[::-1]


@dataclass
class Gesture:
    """From a press to its release."""

    tool: Tool
    value: str
    start: Cell
    trail: list[Cell] = field(default_factory=list)

    @property
    def end(self) -> Cell:
        return self.trail[-1] if self.trail else self.start

    def drag_to(self, cell: Cell) -> None:
        # The pointer is reported only now and then, so join up the places where it was seen.
        self.trail += line(self.end, cell)[1:]

    def cells(self, room: Room, mirror: Mirror) -> list[Cell]:
        if self.tool is Tool.FILL:
            return [cell for seed in mirror.images(self.end) for cell in patch(room, seed)]
        area = Area.between(self.start, self.end)
        shapes = {
            Tool.RECTANGLE: area.cells,
            Tool.OUTLINE: area.outline,
            Tool.LINE: line(self.start, self.end),
        }
        shape = shapes.get(self.tool, [self.start, *self.trail])
        return [image for cell in shape for image in mirror.images(cell)]
