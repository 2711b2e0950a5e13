"""A maze's floor and walls as one picture, so that each pixel is drawn only once a frame."""

from collections.abc import Iterable, Sequence

from game.art.picture import Picture
from game.art.sheets import frames
from game.core.cells import Point
from game.core.colours import NIGHT, WHITE, Colour
from game.core.dice import Dice
from game.labyrinth.maze import Maze
from game.labyrinth.tuning import SIZES
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.render.texture import Texture

FIELD = Rect(0, 20, 320, 148)
_PITCH = 20
_WALL_WIDTH, _WALL_TOP, _WALL_FACE = 4, 3, 3
_SHADOW, _OUTLINE = 70, 127
_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]

_Mask = list[int]
"""A number for each row of pixels, with a bit for each column."""


class Board:
    """The picture on the screen: always whole, and as large as whole pixels allow."""

    def __init__(self, canvas: Canvas, maze: Maze) -> None:
        self.canvas = canvas
        self._texture = Texture(_maze_picture(maze))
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


def _maze_picture(maze: Maze) -> Picture:
    columns, rows = (last + 1 for last in max(maze.passages))
    size = (columns * _PITCH + _WALL_WIDTH, rows * _PITCH + _WALL_TOP + _WALL_FACE)
    picture = _tiled(size, frames("labyrinth_ground/floor")).covered(
        (frames(f"labyrinth_ground/{mark}")[0], x * _PITCH + _WALL_WIDTH, y * _PITCH + _WALL_WIDTH)
        for mark, (x, y) in (("start", maze.start), ("finish", maze.exit))
    )
    variant = list(SIZES).index(maze.size)
    face, top = (frames(f"labyrinth_ground/{part}")[variant] for part in ("face", "top"))
    face = face.crop((0, -_WALL_TOP, _PITCH, _PITCH - _WALL_TOP))
    tops = _wall_tops(maze, size[1])
    walls = _spread(tops, [(0, 0), (0, _WALL_FACE)])
    picture = _through(_spread(walls, [(2, 2)]), _shaded(picture, _SHADOW), picture)
    picture = _through(_spread(walls, _AROUND), _shaded(picture, _OUTLINE), picture)
    return _through(tops, _tiled(size, [top]), _through(walls, _tiled(size, [face]), picture))


def _wall_tops(maze: Maze, height: int) -> _Mask:
    mask = [0] * height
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
                for row in range(y, to_y + _WALL_TOP):
                    mask[row] |= (1 << to_x + _WALL_WIDTH) - (1 << x)
    return mask


def _spread(mask: _Mask, moves: Iterable[tuple[int, int]]) -> _Mask:
    """All that a mask covers when it is moved in each of these ways."""
    spread = [0] * len(mask)
    for dx, dy in moves:
        for y in range(max(0, dy), len(mask) + min(0, dy)):
            spread[y] |= mask[y - dy] << dx + 1 >> 1
    return spread


def _through(mask: _Mask, over: Picture, under: Picture) -> Picture:
    """One picture within the mask, and the other elsewhere."""
    bits = "".join(f"{row:0{over.width}b}"[::-1][: over.width] for row in mask)
    chosen = bits.encode("utf-32-be").translate(bytes.maketrans(b"01", b"\0\1"))  # 4 to a pixel.
    within, top, bottom = map(int.from_bytes, (chosen, over.data, under.data))
    data = bottom ^ (bottom ^ top) & within * 0xFFFFFFFF
    return Picture(*over.size, data.to_bytes(len(over.data)))


def _shaded(picture: Picture, opacity: int) -> Picture:
    data = bytearray(picture.data)
    for channel, dark in enumerate(NIGHT):
        table = bytes(round(level + (dark - level) * opacity / 255) for level in range(256))
        data[channel::4] = data[channel::4].translate(table)
    return Picture(*picture.size, bytes(data))


def _tiled(size: tuple[int, int], tiles: Sequence[Picture]) -> Picture:
    dice, (across, down) = Dice(0), (range(0, length, _PITCH) for length in size)
    return Picture.grid([dice.pick(tiles) for _ in across] for _ in down).crop((0, 0, *size))
