"""The one thing that a frame is made of."""

import math
from collections.abc import Hashable, Iterable
from typing import NamedTuple

import arcade

from game.core.colours import WHITE, Colour

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""
Repaint = tuple[Hashable, Box]
"""What a texture showed before, and the part, in its own pixels, that differs now."""


class Quad(NamedTuple):
    """A tinted texture, in pixels from the top left."""

    texture: arcade.Texture
    x: float
    y: float
    width: float
    height: float
    colour: Colour
    angle: float = 0.0
    content: Hashable = None
    """What a texture that gets repainted shows now."""
    animated_boxes: tuple[Box, ...] = ()
    """If any, the only parts, in its own pixels, where another texture of this content differs."""
    opaque: bool = False
    """Whether its texture has no clear pixels."""
    repaint: Repaint | None = None

    @property
    def plain(self) -> bool:
        """Whether its texture can be copied as it is, with no blending or tint."""
        return self.opaque and self.colour == WHITE

    def changes_since(self, was: "Quad") -> list[Box] | None:
        """The few parts that differ from a stamp in the last frame. None if it is no kin."""
        if was[1:7] != self[1:7]:
            return None
        if self.repaint and was.texture is self.texture and was.content == self.repaint[0]:
            return self._on_screen([self.repaint[1]])
        if self.animated_boxes and (was.content, was.animated_boxes) == (
            self.content,
            self.animated_boxes,
        ):
            return self._on_screen(self.animated_boxes)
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
        if not self.angle:
            return (
                int(self.x),
                int(self.y),
                int(self.x + self.width) + 1,
                int(self.y + self.height) + 1,
            )
        x, y = self.x + self.width / 2, self.y + self.height / 2
        cos, sin = (abs(part(math.radians(self.angle))) for part in (math.cos, math.sin))
        dx, dy = (
            (self.width * cos + self.height * sin) / 2,
            (self.width * sin + self.height * cos) / 2,
        )
        return (int(x - dx) - 1, int(y - dy) - 1, int(x + dx) + 2, int(y + dy) + 2)
