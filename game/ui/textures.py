"""Pictures on their way to the graphics card."""

from functools import cache, lru_cache
from itertools import count

import arcade
from PIL import Image

from game.art.lettering import Font, letter
from game.art.scenery import backdrop
from game.art.sheets import frames
from game.level import Room

_serial = count()


def texture_of(image: Image.Image) -> arcade.Texture:
    # arcade would otherwise hash the pixels and trace a hit box, and neither is needed.
    boxed = arcade.hitbox.algo_bounding_box
    return arcade.Texture(image, hash=f"infame-{next(_serial)}", hit_box_algorithm=boxed)


@cache
def _animation(name: str) -> tuple[arcade.Texture, ...]:
    return tuple(map(texture_of, frames(name)))


def sprite(name: str, frame: int = 0) -> arcade.Texture:
    """One frame of an animation, which loops."""
    animation = _animation(name)
    return animation[frame % len(animation)]


@cache
def blank() -> arcade.Texture:
    return texture_of(Image.new("RGBA", (4, 4), "white"))


@lru_cache(maxsize=600)
def lettered(text: str, font: Font) -> arcade.Texture:
    return texture_of(letter(text, font))


class Backdrop:
    """One texture that is repainted for each room, so that editing does not fill the atlas."""

    def __init__(self) -> None:
        self._room = Room.empty()
        self._texture = texture_of(backdrop(self._room))

    def of(self, room: Room) -> arcade.Texture:
        if room != self._room:
            self._room = room
            self._texture.image.paste(backdrop(room))
            atlas = arcade.get_window().ctx.default_atlas
            if atlas.has_texture(self._texture):
                atlas.update_texture_image(self._texture)
        return self._texture
