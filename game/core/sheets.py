"""Sprite sheets and their animations, as values. `game.art.sheets` gives their pixels."""

from typing import Literal, NamedTuple

from game.core.colours import Colour


class SheetLayout(NamedTuple):
    """A grid of frames, with an animation on each line."""

    kind: Literal["actor", "tile", "terrain"]
    lines: tuple[str, ...]
    columns: int
    cell_width: int
    cell_height: int
    icon: str = ""
    """The line that shows a tile as it is at first."""

    @property
    def size(self) -> tuple[int, int]:
        return self.columns * self.cell_width, len(self.lines) * self.cell_height


class Look(NamedTuple):
    """How a campaign's own sheet is made. It holds the file itself, so no cache can go stale."""

    inherited: "Animation"
    """With its variants. For an actor it has no name, and stands for the whole sheet."""
    layout: SheetLayout
    png: bytes = b""
    """One frame, or a whole sheet."""
    colour: Colour | None = None


class Sheet(NamedTuple):
    """One of the game's own sheets, by its name, unless it has a `look`."""

    name: str
    look: Look | None = None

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


def recoloured(sprite: Sprite, colour: Colour | None) -> Animation:
    if colour is None:
        return animation_of(sprite)
    look = Look(animation_of(sprite), SheetLayout("tile", (), 0, 0, 0), colour=colour)
    return Sheet("", look=look) / "tile"


def animation_of(sprite: Sprite) -> Animation:
    if isinstance(sprite, Animation):
        return sprite
    sheet, _, name = sprite.partition("/")
    return Sheet(sheet) / name
