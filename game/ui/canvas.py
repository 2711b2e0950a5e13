"""Describe a whole frame, back to front, and have it drawn in one call.

Boxes, pictures and text all become sprites from one pool, and only those that differ from the
last frame are touched. That is what keeps software OpenGL at 60 frames a second.
"""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

import arcade

from game.art import lettering
from game.art.colours import TEXT, WHITE, Colour
from game.art.lettering import PIXEL, PIXEL_SIZE, PLAIN, Font
from game.ui import textures
from game.ui.rect import Rect

Align = Literal["left", "centre", "right"]
_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Style(NamedTuple):
    """A face and its size in the canvas's units."""

    face: str
    size: float


class _Stamp(NamedTuple):
    texture: arcade.Texture
    x: float
    y: float
    width: float
    height: float
    colour: Colour
    angle: float = 0.0


class Canvas:
    def __init__(self) -> None:
        self._sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._shown: list[_Stamp | None] = []
        self._stamps: list[_Stamp] = []
        self._camera = arcade.Camera2D()
        self._size = (0, 0)
        self.unit = 1.0
        """Pixels to a unit."""
        self.origin = (0, 0)
        self.written: list[tuple[str, Rect]] = []
        """Each line of text in this frame, and where it is."""

    def begin(self, unit: float, origin: tuple[int, int] = (0, 0)) -> None:
        self.unit, self.origin = unit, origin
        self._stamps, self.written = [], []

    def image(self, texture: arcade.Texture, rect: Rect, tint: Colour = WHITE) -> None:
        left, top = self._pixel(rect.x, rect.y)
        right, bottom = self._pixel(rect.right, rect.bottom)
        self._stamps.append(_Stamp(texture, left, top, right - left, bottom - top, tint))

    def sprite(
        self,
        name: str,
        at: tuple[float, float],
        frame: int = 0,
        zoom: float = 1,
        tint: Colour = WHITE,
    ) -> None:
        """An animation's frame centred on `at`, enlarged by a whole number of pixels."""
        texture = textures.sprite(name, frame)
        scale = max(1, round(zoom * self.unit))
        width, height = texture.width * scale, texture.height * scale
        x, y = self._pixel(*at)
        self._stamps.append(_Stamp(texture, x - width // 2, y - height // 2, width, height, tint))

    def box(self, rect: Rect, colour: Colour) -> None:
        self.image(textures.blank(), rect, colour)

    def outline(self, rect: Rect, colour: Colour, weight: float = 1) -> None:
        x, y, width, height = rect
        self.box(Rect(x, y, width, weight), colour)
        self.box(Rect(x, y + height - weight, width, weight), colour)
        self.box(Rect(x, y + weight, weight, height - 2 * weight), colour)
        self.box(Rect(x + width - weight, y + weight, weight, height - 2 * weight), colour)

    def line(
        self, start: tuple[float, float], end: tuple[float, float], colour: Colour, weight: float
    ) -> None:
        (ax, ay), (bx, by) = self._pixel(*start), self._pixel(*end)
        length, thick = math.hypot(bx - ax, by - ay) + 1, max(1, round(weight * self.unit))
        x, y = (ax + bx - length) / 2, (ay + by - thick) / 2
        angle = math.degrees(math.atan2(by - ay, bx - ax))
        self._stamps.append(_Stamp(textures.blank(), x, y, length, thick, colour, angle))

    def text(
        self,
        text: str,
        at: tuple[float, float],
        style: Style,
        colour: Colour = TEXT,
        align: Align = "left",
        room: float = 2000,
    ) -> float:
        """Write one line with its middle at the height of `at`, and give its width."""
        font, zoom = self._font(text, style)
        text = lettering.shorten(text, font, room * self.unit / zoom)
        if not text:
            return 0.0
        texture = textures.lettered(text, font)
        advance = lettering.width(text, font) * zoom / self.unit
        left = at[0] - advance * _SHIFT[align]
        x, y = self._pixel(left, at[1])
        height = texture.height * zoom
        self._stamps.append(
            _Stamp(texture, x, y - height // 2, texture.width * zoom, height, colour)
        )
        self.written.append((text, Rect(left, at[1] - style.size * 0.3, advance, style.size * 0.6)))
        return advance

    def measure(self, text: str, style: Style) -> float:
        font, zoom = self._font(text, style)
        return lettering.width(text, font) * zoom / self.unit

    def wrap(self, text: str, style: Style, room: float) -> tuple[str, ...]:
        font, zoom = self._font(text, style)
        return lettering.wrap(text, font, room * self.unit / zoom)

    def draw(self, size: tuple[int, int], wipe: Callable[[], None]) -> None:
        if size != self._size:
            self._size, self._shown = size, [None] * len(self._shown)
            self._camera.viewport = arcade.get_window().rect
            self._camera.projection = arcade.LBWH(-size[0] / 2, -size[1] / 2, *size)
            self._camera.position = (size[0] / 2, size[1] / 2)
        while len(self._shown) > len(self._stamps):
            self._shown.pop()
            self._sprites.pop()
        while len(self._shown) < len(self._stamps):
            self._shown.append(None)
            self._sprites.append(arcade.Sprite(textures.blank()))
        for sprite, stamp, shown in zip(self._sprites, self._stamps, self._shown, strict=True):
            if stamp != shown:
                sprite.texture = stamp.texture
                sprite.size = (stamp.width, stamp.height)
                sprite.position = (stamp.x + stamp.width / 2, size[1] - stamp.y - stamp.height / 2)
                sprite.color = stamp.colour
                sprite.angle = stamp.angle
        self._shown = [*self._stamps]
        self._camera.use()
        wipe()
        self._sprites.draw(pixelated=True)

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        left, top = self.origin
        return left + math.floor(x * self.unit + 0.5), top + math.floor(y * self.unit + 0.5)

    def _font(self, text: str, style: Style) -> tuple[Font, int]:
        pixels = style.size * self.unit
        if style.face != PIXEL:
            return Font(style.face, round(pixels)), 1
        if max(text, default="") > "\xff":  # Beyond Latin-1 the pixel face has no letters.
            return Font(PLAIN, round(pixels * 0.6)), 1
        return Font(PIXEL, PIXEL_SIZE), max(1, int(pixels / PIXEL_SIZE + 0.01))
