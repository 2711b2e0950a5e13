"""Draws sprites at positions given in tiles, wherever on the canvas the room is."""

from msgspec import Struct

from game.art.filters import gilded
from game.art.sheets import TILE
from game.core.cells import Point
from game.core.colours import WHITE, Colour
from game.core.sheets import Animation, Sheet, Sprite
from game.ui.render import textures
from game.ui.render.canvas import Canvas
from game.ui.render.textures import Cutout


class RoomPainter(Struct, frozen=True):
    canvas: Canvas
    corner: Point
    clock: int
    flashes: bool
    golden: Sheet | None = None
    """The player's sheet, if they have earned the golden hero."""

    def place(self, at: Point) -> Point:
        return (self.corner[0] + at[0] * TILE, self.corner[1] + at[1] * TILE)

    def put(
        self, animation: Sprite, at: Point, frame: int = 0, lift: float = 0, tint: Colour = WHITE
    ) -> None:
        golden = self.golden and isinstance(animation, Animation) and animation.sheet == self.golden
        # As `draw` of `textures.cutout`, with two calls fewer for most of a frame's quads.
        loop, (left, top) = textures.cutouts(animation, gilded if golden else None), self.corner
        at = (left + at[0] * TILE, top + at[1] * TILE - lift)
        self.canvas.cutout(loop[frame % len(loop)], at, tint)

    def draw(self, cutout: Cutout, at: Point, lift: float = 0, tint: Colour = WHITE) -> None:
        left, top = self.corner
        self.canvas.cutout(cutout, (left + at[0] * TILE, top + at[1] * TILE - lift), tint)
