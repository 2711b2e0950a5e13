"""A textured rectangle, in window pixels. A frame is a list of them."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from game.art.backdrop import Backdrop
from game.core.colours import WHITE, Colour
from game.ui.render.texture import Texture

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""
Repaint = tuple[Backdrop, Box]
"""What a texture showed before, and the part, in its own pixels, that differs now."""


class Quad(NamedTuple):
    texture: Texture
    x: float
    y: float
    width: float
    height: float
    colour: Colour
    angle: float = 0.0
    backdrop: Backdrop | None = None
    """What the texture shows, if it is a backdrop's. Those have no clear pixels."""
    repaint: Repaint | None = None

    @property
    def plain(self) -> bool:
        """Whether its texture can be copied as it is, with no blending or tint."""
        return self.backdrop is not None and self.colour == WHITE

    def changes_since(self, was: "Quad") -> list[Box] | None:
        """The few parts that differ from a backdrop in the last frame. None if all of it may."""
        if was[1:7] != self[1:7]:
            return None
        if self.repaint and was.texture is self.texture and was.backdrop is self.repaint[0]:
            return self._on_screen([self.repaint[1]])
        if self.backdrop and was.backdrop is self.backdrop:
            return self._on_screen(lamp.box for lamp in self.backdrop.lamps)
        return None

    def _on_screen(self, boxes: Iterable[Box]) -> list[Box]:
        zoom = self.width / self.texture.width
        return [
            (
                int(self.x + left * zoom),
                int(self.y + top * zoom),
                int(self.x + right * zoom) + 1,
                int(self.y + bottom * zoom) + 1,
            )
            for left, top, right, bottom in boxes
        ]

    @property
    def box(self) -> Box:
        x, y, width, height = self[1:5]
        if not self.angle:
            return (int(x), int(y), int(x + width) + 1, int(y + height) + 1)
        x, y = x + width / 2, y + height / 2
        cos, sin = (abs(part(math.radians(self.angle))) for part in (math.cos, math.sin))
        dx, dy = (width * cos + height * sin) / 2, (width * sin + height * cos) / 2
        return (int(x - dx) - 1, int(y - dy) - 1, int(x + dx) + 2, int(y + dy) + 2)
