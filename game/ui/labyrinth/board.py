"""A maze's floor and walls as one picture, so that each pixel is drawn only once a frame."""

from collections.abc import Sequence

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from game.art.sheets import frames
from game.core.cells import Point
from game.core.colours import NIGHT, WHITE, Colour
from game.core.dice import Dice
from game.labyrinth.maze import Maze
from game.labyrinth.tuning import SIZES
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.render.textures import texture_of

FIELD = Rect(0, 20, 320, 148)
_PITCH = 20
_WALL_WIDTH, _WALL_TOP, _WALL_FACE = 4, 3, 3
_SHADOW = 70


class Board:
    """The picture on the screen: always whole, and as large as whole pixels allow."""

    def __init__(self, canvas: Canvas, maze: Maze) -> None:
        self.canvas = canvas
        self._texture = texture_of(_maze_picture(maze))
        self.zoom = 1.0
        self._corner = (0.0, 0.0)

    def paint(self, shake_offset: int = 0) -> None:
        unit, (width, height) = self.canvas.unit, self._texture.size
        fit = min(FIELD.width / width, FIELD.height / height)
        self.zoom = max(1, int(fit * unit)) / unit
        x, y, *size = FIELD.centred(width * self.zoom, height * self.zoom)
        self._corner = (round(x * unit) / unit + shake_offset * self.zoom, round(y * unit) / unit)
        self.canvas.image(self._texture, Rect(*self._corner, *size))

    def place(self, cell: Point, shift: Point = (0, 0)) -> Point:
        """The centre of a sprite that stands in `cell`, moved by `shift` of the art's pixels."""
        left, top = self._corner
        x, y = cell[0] * _PITCH + 12, cell[1] * _PITCH + 11
        return (left + (x + shift[0]) * self.zoom, top + (y + shift[1]) * self.zoom)

    def put(
        self, name: str, cell: Point, frame: int = 0, shift: Point = (0, 0), tint: Colour = WHITE
    ) -> None:
        self.canvas.sprite(name, self.place(cell, shift), frame, self.zoom, tint)


def _maze_picture(maze: Maze) -> Image.Image:
    columns, rows = (last + 1 for last in max(maze.passages))
    size = (columns * _PITCH + _WALL_WIDTH, rows * _PITCH + _WALL_TOP + _WALL_FACE)
    picture = _tiled(size, frames("labyrinth_ground/floor"))
    for mark, (x, y) in (("start", maze.start), ("finish", maze.exit)):
        corner = (x * _PITCH + _WALL_WIDTH, y * _PITCH + _WALL_WIDTH)
        picture.alpha_composite(frames(f"labyrinth_ground/{mark}")[0], corner)
    tops = _wall_tops(maze, size)
    walls = ImageChops.lighter(tops, _moved(tops, 0, _WALL_FACE))
    picture.paste(NIGHT, mask=_moved(walls, 2, 2).point(lambda lit: lit and _SHADOW))
    outline = walls.filter(ImageFilter.MaxFilter(3)).point(lambda level: level // 2)
    picture.paste(NIGHT, mask=outline)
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
