"""Where a maze lies on the screen: always whole, and as large as whole pixels allow."""

from game.core.cells import Point
from game.core.colours import WHITE, Colour
from game.labyrinth.maze import Maze
from game.ui.labyrinth.picture import maze_picture, middle_of
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.render.textures import texture_of

FIELD = Rect(0, 20, 320, 148)


class Board:
    def __init__(self, canvas: Canvas, maze: Maze) -> None:
        self.canvas = canvas
        self._texture = texture_of(maze_picture(maze))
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
        """`shift` is in the art's pixels."""
        (left, top), (x, y) = self._corner, middle_of(cell)
        return (left + (x + shift[0]) * self.zoom, top + (y + shift[1]) * self.zoom)

    def put(
        self, name: str, cell: Point, frame: int = 0, shift: Point = (0, 0), tint: Colour = WHITE
    ) -> None:
        self.canvas.sprite(name, self.place(cell, shift), frame, self.zoom, tint)
