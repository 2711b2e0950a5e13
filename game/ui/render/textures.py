"""Cached textures for sprites, text and backdrops."""

from collections.abc import Callable
from functools import cache, lru_cache

from msgspec import Struct

from game.art import light, shapes
from game.art.backdrop import Backdrop
from game.art.picture import Picture
from game.art.sheets import ANIMATIONS_KEPT, frames
from game.art.text_images import Font, text_image
from game.core.colours import WHITE
from game.core.sheets import Sprite, animation_of
from game.ui.render.quad import Repaint
from game.ui.render.texture import Texture

Filter = Callable[[Picture], Picture]


@lru_cache(maxsize=ANIMATIONS_KEPT)
def sprite(name: Sprite) -> Texture:
    """An animation's first frame with its margins, to be stretched over a cell."""
    return Texture(frames(name)[0])


class Cutout(Struct, frozen=True):
    """A picture without its clear margins, which cost Mesa as much as any other pixels."""

    texture: Texture
    left: float
    top: float
    """`left` and `top` are measured from the middle of the untrimmed picture."""


def cutout(name: Sprite, frame: int = 0, effect: Filter | None = None) -> Cutout:
    """One frame of an animation, which loops."""
    loop = cutouts(name, effect)
    return loop[frame % len(loop)]


@cache
def glow(reach: int) -> Cutout:
    return _trimmed(light.glow(reach))


@cache
def circle(radius: int, weight: int, fill: int) -> Cutout:
    return _trimmed(shapes.circle(radius, weight, fill))


@lru_cache(maxsize=ANIMATIONS_KEPT)
def cutouts(name: Sprite, effect: Filter | None) -> tuple[Cutout, ...]:
    if isinstance(name, str):  # Both ways to name an animation give the same textures.
        return cutouts(animation_of(name), effect)
    return tuple(_trimmed(effect(frame) if effect else frame) for frame in frames(name))


def _trimmed(image: Picture) -> Cutout:
    box = image.bounds() or (0, 0, 1, 1)
    return Cutout(Texture(image.crop(box)), box[0] - image.width / 2, box[1] - image.height / 2)


@cache
def blank() -> Texture:
    return Texture(Picture.filled(4, 4, WHITE))


@lru_cache(maxsize=600)
def text_texture(text: str, font: Font) -> Texture:
    return Texture(text_image(text, font))


class BackdropTextures:
    """A texture for each flicker, reused when the backdrop changes so the atlas does not fill."""

    def __init__(self) -> None:
        self._textures: dict[int, Texture] = {}
        self._shown: dict[int, Backdrop] = {}
        self.repaints: dict[int, Repaint] = {}

    def of(self, backdrop: Backdrop, flicker: int = 0) -> Texture:
        if flicker not in self._textures:
            self._textures[flicker] = Texture(backdrop.image(flicker))
        elif self._shown[flicker] is not backdrop:
            texture, image = self._textures[flicker], backdrop.image(flicker)
            changed = image.changed_box(texture.image)
            self.repaints[flicker] = (self._shown[flicker], changed or (0, 0, 0, 0))
            texture.image = image
        self._shown[flicker] = backdrop
        return self._textures[flicker]
