"""A maze's floor and walls as one picture, so that each pixel is drawn only once a frame."""

from collections.abc import Sequence

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from game.art.sheets import frames
from game.core import colours
from game.core.cells import Point
from game.core.dice import Dice
from game.labyrinth.maze import Maze
from game.labyrinth.tuning import SIZES

_PITCH = 20
_WALL_WIDTH, _WALL_TOP, _WALL_FACE = 4, 3, 3
_SHADOW = 70


def middle_of(cell: Point) -> Point:
    """Where a sprite that stands in a cell has its centre, in the picture's pixels."""
    return (cell[0] * _PITCH + 12, cell[1] * _PITCH + 11)


def maze_picture(maze: Maze) -> Image.Image:
    columns, rows = (last + 1 for last in max(maze.passages))
    size = (columns * _PITCH + _WALL_WIDTH, rows * _PITCH + _WALL_TOP + _WALL_FACE)
    picture = _tiled(size, frames("labyrinth_ground/floor"))
    for mark, (x, y) in (("start", maze.start), ("finish", maze.exit)):
        corner = (x * _PITCH + _WALL_WIDTH, y * _PITCH + _WALL_WIDTH)
        picture.alpha_composite(frames(f"labyrinth_ground/{mark}")[0], corner)
    tops = _wall_tops(maze, size)
    walls = ImageChops.lighter(tops, _moved(tops, 0, _WALL_FACE))
    picture.paste(colours.NIGHT, mask=_moved(walls, 2, 2).point(lambda lit: lit and _SHADOW))
    outline = walls.filter(ImageFilter.MaxFilter(3)).point(lambda level: level // 2)
    picture.paste(colours.NIGHT, mask=outline)
    variant = list(SIZES).index(maze.size)
    picture.paste(_tiled(size, [_face(variant)]), mask=walls)
    picture.paste(_tiled(size, [frames("labyrinth_ground/top")[variant]]), mask=tops)
    return picture


def _wall_tops(maze: Maze, size: tuple[int, int]) -> Image.Image:
    mask = Image.new("L", size)
    draw = ImageDraw.Draw(mask)
    for cell in maze.passages:
        left, top = cell.x * _PITCH, cell.y * _PITCH
        right, bottom = left + _PITCH, top + _PITCH
        edges = {
            "up": (left, top, right, top),
            "down": (left, bottom, right, bottom),
            "left": (left, top, left, bottom),
            "right": (right, top, right, bottom),
        }
        for way, (x, y, to_x, to_y) in edges.items():
            if not maze.is_open(cell, way):
                draw.rectangle((x, y, to_x + _WALL_WIDTH - 1, to_y + _WALL_TOP - 1), 255)
    return mask


def _face(variant: int) -> Image.Image:
    tile = Image.new("RGBA", (_PITCH, _PITCH))
    tile.paste(frames("labyrinth_ground/face")[variant], (0, _WALL_TOP))
    return tile


def _tiled(size: tuple[int, int], tiles: Sequence[Image.Image]) -> Image.Image:
    picture, dice = Image.new("RGBA", size), Dice(0)
    for y in range(0, size[1], _PITCH):
        for x in range(0, size[0], _PITCH):
            picture.paste(dice.pick(tiles), (x, y))
    return picture


def _moved(mask: Image.Image, across: int, down: int) -> Image.Image:
    return mask.crop((-across, -down, mask.width - across, mask.height - down))
