"""A room as a still picture, with everyone where the designer put them."""

from PIL import Image

from game.art.scenery import backdrop, fixture, icon
from game.art.sheets import TILE, frames
from game.level._room import Cell, Room
from game.level._tokens import TOKENS


def resting(cell: Cell, value: str) -> str | None:
    """The animation that stands on a cell before play begins."""
    if value in TOKENS and TOKENS[value].sheet:
        return icon(value)
    return fixture(cell, value, opened=False) if value else None


def portrait(room: Room, number: int = 0) -> Image.Image:
    image = backdrop(room, number)
    for cell, value in room:
        if animation := resting(cell, value):
            image.alpha_composite(frames(animation)[0], (cell.x * TILE, cell.y * TILE))
    return image


def thumbnail(room: Room, shrink: int, number: int = 0) -> Image.Image:
    return portrait(room, number).reduce(shrink)
