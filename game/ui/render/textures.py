"""Cached textures for sprites, text and backdrops."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

import arcade
from PIL import Image

from game.art import light, shapes
from game.art.backdrop import Backdrop
from game.art.picture import Picture
from game.art.sheets import ANIMATIONS_KEPT, frames
from game.art.text_images import Font, text_image
from game.core.colours import WHITE
from game.core.sheets import Sprite, animation_of
from game.ui.render.quad import Repaint

Filter = Callable[[Picture], Picture]
_serial = count()


def texture_of(image: Picture) -> arcade.Texture:
    # arcade would otherwise hash the pixels and trace a hit box, and neither is needed.
    boxed = arcade.hitbox.algo_bounding_box
    return arcade.Texture(
        Image.frombytes("RGBA", image.size, image.data),
        hash=f"infame-{next(_serial)}",
        hit_box_algorithm=boxed,
    )


@lru_cache(maxsize=ANIMATIONS_KEPT)
def sprite(name: Sprite) -> arcade.Texture:
    """An animation's first frame with its margins, to be stretched over a cell."""
    return texture_of(frames(name)[0])


class Cutout(NamedTuple):
    """A picture without its clear margins, which cost Mesa as much as any other pixels."""

    texture: arcade.Texture
    left: float
    top: float
    """`left` and `top` are measured from the middle of the untrimmed picture."""


def cutout(name: Sprite, frame: int = 0, effect: Filter | None = None) -> Cutout:
    """One frame of an animation, which loops."""
    cutouts = _cutouts(name, effect)
    return cutouts[frame % len(cutouts)]


@cache
def glow(reach: int) -> Cutout:
    return _trimmed(light.glow(reach))


@cache
def circle(radius: int, weight: int, fill: int) -> Cutout:
    return _trimmed(shapes.circle(radius, weight, fill))


@lru_cache(maxsize=ANIMATIONS_KEPT)
def _cutouts(name: Sprite, effect: Filter | None) -> tuple[Cutout, ...]:
    if isinstance(name, str):  # Both ways to name an animation give the same textures.
        return _cutouts(animation_of(name), effect)
    return tuple(_trimmed(effect(frame) if effect else frame) for frame in frames(name))


def _trimmed(image: Picture) -> Cutout:
    box = image.bounds() or (0, 0, 1, 1)
    return Cutout(texture_of(image.crop(box)), box[0] - image.width / 2, box[1] - image.height / 2)


@cache
def blank() -> arcade.Texture:
    return texture_of(Picture.filled(4, 4, WHITE))


@lru_cache(maxsize=600)
def text_texture(text: str, font: Font) -> arcade.Texture:
    return texture_of(text_image(text, font))


class BackdropTextures:
    """A texture for each flicker, reused when the backdrop changes so the atlas does not fill."""

    def __init__(self) -> None:
        self._textures: dict[int, arcade.Texture] = {}
        self._shown: dict[int, Backdrop] = {}
        self.repaints: dict[int, Repaint] = {}

    def of(self, backdrop: Backdrop, flicker: int = 0) -> arcade.Texture:
        if flicker not in self._textures:
            self._textures[flicker] = texture_of(backdrop.image(flicker))
        elif self._shown[flicker] is not backdrop:
            texture, image = self._textures[flicker], backdrop.image(flicker)
            changed = image.changed_box(Picture(*image.size, texture.image.tobytes()))
            self.repaints[flicker] = (self._shown[flicker], changed or (0, 0, 0, 0))
            texture.image.frombytes(image.data)
            atlas = arcade.get_window().ctx.default_atlas
            if atlas.has_texture(texture):
                atlas.update_texture_image(texture)
        self._shown[flicker] = backdrop
        return self._textures[flicker]
