"""Rectangles for laying out a screen, measured from its top left."""

from typing import NamedTuple

from game.core.cells import Point


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return (self.x + self.width / 2, self.y + self.height / 2)

    def anchor(self, align: str) -> float:
        """The x at which text with this alignment is placed."""
        return {"left": self.x, "centre": self.centre[0], "right": self.right}[align]

    def holds(self, point: Point | None) -> bool:
        return bool(point and self.x <= point[0] < self.right and self.y <= point[1] < self.bottom)

    def inset(self, across: float, down: float | None = None) -> "Rect":
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centred(self, width: float, height: float) -> "Rect":
        return self.inset((self.width - width) / 2, (self.height - height) / 2)

    def cut_top(self, height: float) -> tuple["Rect", "Rect"]:
        """The top strip and the rest. A negative height leaves that much for the rest."""
        height += self.height if height < 0 else 0
        rest = Rect(self.x, self.y + height, self.width, self.height - height)
        return self._replace(height=height), rest

    def cut_left(self, width: float) -> tuple["Rect", "Rect"]:
        """The left strip and the rest. A negative width leaves that much for the rest."""
        width += self.width if width < 0 else 0
        rest = Rect(self.x + width, self.y, self.width - width, self.height)
        return self._replace(width=width), rest
