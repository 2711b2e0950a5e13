"""Collects a frame's quads, back to front, from calls in units that scale with the window."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple

from game.art import pixel_font, text_images
from game.art.backdrop import Backdrop
from game.art.text_images import PIXEL, PIXEL_SIZE, PIXEL_SIZE_LARGE, PLAIN, Font
from game.core.cells import Point
from game.core.colours import TEXT, WHITE, Colour
from game.core.sheets import Sprite
from game.ui.render import textures
from game.ui.render.quad import Quad
from game.ui.render.rect import Rect
from game.ui.render.texture import Texture

Align = Literal["left", "centre", "right"]
# `image` and `cutout` make most quads, so they avoid every call to Python, even to `Quad`.
_quad: Callable[[tuple[object, ...]], Quad] = partial(tuple.__new__, Quad)
_NEXT_SIZE = 4
_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Style(NamedTuple):
    """A face and its size in the canvas's units."""

    face: str
    size: float


@dataclass
class LargePrint:
    """The words of a frame that an upright phone repeats below the picture, to be readable."""

    heading: str = ""
    lines: list[str] = field(default_factory=list)
    table: list[Sequence[str]] = field(default_factory=list)


class Canvas:
    def __init__(self) -> None:
        self.quads: list[Quad] = []
        self.unit = 1.0
        """Pixels to a unit."""
        self.origin = (0, 0)
        self.written: list[tuple[str, Rect]] = []
        """Each line of text in this frame, and where it is."""
        self.large = LargePrint()
        self.larger_text = False
        """The player's setting. Each screen applies it where its layout has room."""
        self.repeats: dict[object, tuple[Any, ...]] = {}
        """For each `repeated` function: its last arguments, its result and what it painted."""

    def begin(self, unit: float, origin: tuple[int, int] = (0, 0)) -> None:
        self.unit, self.origin = unit, origin
        self.quads, self.written, self.large = [], [], LargePrint()

    def image(self, texture: Texture, rect: tuple[float, ...], tint: Colour = WHITE) -> None:
        (x, y, width, height), unit, (across, down) = rect, self.unit, self.origin
        left, top = math.floor(x * unit + 0.5), math.floor(y * unit + 0.5)
        width = math.floor((x + width) * unit + 0.5) - left
        height = math.floor((y + height) * unit + 0.5) - top
        x, y = across + left, down + top
        self.quads.append(_quad((texture, x, y, width, height, tint, 0.0, None, None)))

    def backdrop(
        self, store: textures.BackdropTextures, backdrop: Backdrop, rect: Rect, flicker: int = 0
    ) -> None:
        """An opaque image that tells the renderer which few parts of it have changed."""
        self.image(store.of(backdrop, flicker), rect)
        repaint = store.repaints.get(flicker)
        self.quads[-1] = _quad((*self.quads[-1][:7], backdrop, repaint))

    def sprite(
        self, name: Sprite, at: Point, frame: int = 0, zoom: float = 1, tint: Colour = WHITE
    ) -> None:
        """An animation's frame centred on `at`, enlarged by a whole number of pixels."""
        self.cutout(textures.cutout(name, frame), at, tint, zoom)

    def cutout(self, cutout: textures.Cutout, at: Point, tint: Colour, zoom: float = 1) -> None:
        texture, unit, (x, y) = cutout.texture, self.unit, self.origin
        scale = round(zoom * unit) or 1
        x += math.floor(at[0] * unit + 0.5) + math.ceil(cutout.left * scale)
        y += math.floor(at[1] * unit + 0.5) + math.ceil(cutout.top * scale)
        width, height = texture.width * scale, texture.height * scale
        self.quads.append(_quad((texture, x, y, width, height, tint, 0.0, None, None)))

    def dim(self, first: int, light: float) -> None:
        """Darken the quads from `first` on, at no cost. An overlay would fill every pixel."""
        for index, quad in enumerate(self.quads[first:], first):
            red, green, blue = (round(channel * light) for channel in quad.colour[:3])
            self.quads[index] = quad._replace(colour=(red, green, blue, quad.colour[3]))

    def box(self, rect: Rect, colour: Colour) -> None:
        self.image(textures.blank(), rect, colour)

    def outline(self, rect: Rect, colour: Colour, weight: float = 1) -> None:
        x, y, width, height = rect
        self.box(Rect(x, y, width, weight), colour)
        self.box(Rect(x, y + height - weight, width, weight), colour)
        self.box(Rect(x, y + weight, weight, height - 2 * weight), colour)
        self.box(Rect(x + width - weight, y + weight, weight, height - 2 * weight), colour)

    def bordered_box(self, rect: Rect, fill: Colour, border: Colour) -> None:
        self.box(rect, fill)
        self.outline(rect, border, 0.5)

    def line(self, start: Point, end: Point, colour: Colour, weight: float) -> None:
        (ax, ay), (bx, by) = self._pixel(*start), self._pixel(*end)
        length, thick = math.hypot(bx - ax, by - ay) + 1, max(1, round(weight * self.unit))
        x, y = (ax + bx - length) / 2, (ay + by - thick) / 2
        angle = math.degrees(math.atan2(by - ay, bx - ax))
        self.quads.append(Quad(textures.blank(), x, y, length, thick, colour, angle))

    def text(
        self,
        text: str,
        at: Point,
        style: Style,
        colour: Colour = TEXT,
        align: Align = "left",
        max_width: float = 2000,
    ) -> float:
        """Write one line with its middle at the height of `at`, and return its width."""
        font, zoom = self._font(text, style)
        text = text_images.shorten(text, font, max_width * self.unit / zoom)
        if not text:
            return 0.0
        texture = textures.text_texture(text, font)
        advance = text_images.width(text, font) * zoom / self.unit
        left = at[0] - advance * _SHIFT[align]
        x, y = self._pixel(left, at[1])
        height = texture.height * zoom
        self.quads.append(Quad(texture, x, y - height // 2, texture.width * zoom, height, colour))
        self.written.append((text, Rect(left, at[1] - style.size * 0.3, advance, style.size * 0.6)))
        return advance

    def growing_text(
        self,
        text: str,
        at: Point,
        style: Style,
        colour: Colour = TEXT,
        align: Align = "left",
        max_width: float = 2000,
    ) -> float:
        """As `text`, in a place that is high enough for larger text."""
        return self.text(text, at, self.grown(style, max_width, text), colour, align, max_width)

    def grown(self, style: Style, width: float, *texts: str) -> Style:
        """The next size up, if the player wants larger text and each of `texts` then fits."""
        if not self.larger_text:
            return style
        larger = style._replace(size=style.size + _NEXT_SIZE)
        return larger if all(self.measure(text, larger) <= width for text in texts) else style

    def lines(
        self,
        lines: Sequence[str],
        at: Point,
        pitch: float,
        style: Style,
        colour: Colour = TEXT,
        align: Align = "left",
    ) -> None:
        """Write the first line at `at`, and each other one `pitch` below the last."""
        for row, line in enumerate(lines):
            self.text(line, (at[0], at[1] + pitch * row), style, colour, align)

    def measure(self, text: str, style: Style, length: int | None = None) -> float:
        """The width of the first `length` characters, in the font that the whole text needs."""
        font, zoom = self._font(text, style)
        return text_images.width(text[:length], font) * zoom / self.unit

    def wrap(self, text: str, style: Style, max_width: float) -> tuple[str, ...]:
        font, zoom = self._font(text, style)
        return text_images.wrap(text, font, max_width * self.unit / zoom)

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        left, top = self.origin
        return left + math.floor(x * self.unit + 0.5), top + math.floor(y * self.unit + 0.5)

    def _font(self, text: str, style: Style) -> tuple[Font, int]:
        pixels = style.size * self.unit
        if style.face != PIXEL:
            return Font(style.face, round(pixels)), 1
        if not pixel_font.has_glyphs(text):
            return Font(PLAIN, round(pixels * 0.6)), 1
        if PIXEL_SIZE_LARGE <= pixels < 2 * PIXEL_SIZE:
            return Font(PIXEL, PIXEL_SIZE_LARGE), 1
        return Font(PIXEL, PIXEL_SIZE), max(1, int(pixels / PIXEL_SIZE + 0.01))
