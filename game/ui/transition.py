"""The moment between two rooms: a slide through a door, a fade down a staircase."""

from game.art import colours
from game.dungeon.chamber import Chamber
from game.level import Cell, Room
from game.level._room import border_side
from game.ui.canvas import Canvas
from game.ui.rect import Rect
from game.ui.stage import STAGE, Stage

_TICKS = 28


class Transition:
    def __init__(self, canvas: Canvas, left: Room, door: Cell) -> None:
        self._canvas = canvas
        self._old = Stage(canvas)
        self._left = left
        self._side = border_side(door)
        self.ticks_left = _TICKS

    def paint(self, stage: Stage, chamber: Chamber) -> None:
        done = 1 - self.ticks_left / _TICKS
        if self._side is None:
            if done < 0.5:
                self._old.paint_room(self._left, opened=True)
            else:
                stage.paint(chamber)
            self._canvas.box(STAGE, colours.faded(colours.NIGHT, 1 - abs(2 * done - 1)))
            return
        done = done * done * (3 - 2 * done)
        dx, dy = self._side[0] * STAGE.width, self._side[1] * STAGE.height
        x, y = round(-dx * done), round(-dy * done)
        self._old.paint_room(self._left, True, (x, y))
        stage.paint(chamber, (x + dx, y + dy))
        # Cover what has slid past the stage's edges.
        for sign in (-1, 1):
            self._canvas.box(
                Rect(STAGE.x + sign * dx, STAGE.y + sign * dy, *STAGE[2:]), colours.NIGHT
            )
