"""Names for what a change concerns, to fill the places in its summary."""

from collections.abc import Collection

from game.core.cells import Cell
from game.level.tokens import describe

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


def some(count: int, enemy: str) -> str:
    """Such as "two chasing skeletons"."""
    name = describe(enemy)
    if name.startswith("The "):
        return f"the {name[4:]}" if count == 1 else f"{_NUMBERS[count]} {name[4:]}s"
    return f"{_NUMBERS[count]} {name.lower()}{'s' * (count > 1)}"


def area(cells: Collection[Cell]) -> str:
    """The rectangle round some cells, such as "F2-G9"."""
    xs, ys = zip(*cells, strict=True)
    corners = Cell(min(xs), min(ys)), Cell(max(xs), max(ys))
    return "-".join(dict.fromkeys(corner.name for corner in corners))
