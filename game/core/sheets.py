"""Sprite sheets and their animations, as values. `game.art.sheets` gives their pixels."""

from typing import NamedTuple

FrameBox = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


class Sheet(NamedTuple):
    """One of the game's own sheets if it has only a name. Any other carries its pixels."""

    name: str
    png: bytes = b""
    # A frozenset keeps its hash, as bytes do, and every sprite drawn is looked up by its sheet.
    boxes: frozenset[tuple[str, tuple[FrameBox, ...]]] = frozenset()
    """Each animation's name, with where its frames are."""

    def __truediv__(self, animation: str) -> "Animation":
        return Animation(self, animation)


class Animation(NamedTuple):
    sheet: Sheet
    name: str

    def variant(self, state: str) -> "Animation":
        """Such as "brazier_lit" for "brazier", on the same sheet."""
        return Animation(self.sheet, f"{self.name}_{state}")


Sprite = Animation | str
"""Text, such as "hud/skull", is short for an animation on one of the game's own sheets."""

TILE_ART, HUD_ART, EFFECT_ART = Sheet("tiles"), Sheet("hud"), Sheet("effects")


def animation_of(sprite: Sprite) -> Animation:
    if isinstance(sprite, Animation):
        return sprite
    sheet, _, name = sprite.partition("/")
    return Sheet(sheet) / name
