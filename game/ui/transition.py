"""The moment between two rooms: a slide through a door, a fade down a staircase."""

from game.art import colours
from game.dungeon.chamber import Chamber
from game.dungeon.geometry import Point, ahead, centre
from game.level import Cell, Room
from game.level._room import SIDE_NAMES, Side, border_side
from game.ui.canvas import Canvas
from game.ui.effects.fittings import way_in
from game.ui.effects.poses import STRIDE_TICKS
from game.ui.stage import STAGE, Stage

_TICKS = 28
_OVERHANG = 12  # How far flames and the like reach beyond a room.


class Transition:
    def __init__(self, canvas: Canvas, left: Room, door: Cell) -> None:
        self._canvas = canvas
        self._left = left
        self._door = door
        self._side = border_side(door)
        self.ticks_left = _TICKS

    def paint(self, stage: Stage, chamber: Chamber) -> None:
        done = 1 - self.ticks_left / _TICKS
        if self._side:
            self._slide(stage, chamber, self._side, done)
        else:
            self._fade(stage, chamber, done)

    def _slide(self, stage: Stage, chamber: Chamber, side: Side, done: float) -> None:
        eased = done * done * (3 - 2 * done)
        dx, dy = side[0] * STAGE.width, side[1] * STAGE.height
        x, y = round(-dx * eased), round(-dy * eased)
        stage.paint_left(self._left, chamber, (x, y))
        self._walk_out(stage, chamber.player.facing, done)
        stage.paint(chamber, (x + dx, y + dy), with_player=False)
        self._walk_in(stage, chamber, done)
        stage.mask((-side[0], -side[1]), abs(x + y) + _OVERHANG)
        stage.mask(side, abs(x + dx + y + dy) + _OVERHANG)

    def _fade(self, stage: Stage, chamber: Chamber, done: float) -> None:
        first = len(self._canvas.stamps)
        if done < 0.5:
            stage.paint_left(self._left, chamber)
            self._walk_out(stage, chamber.player.facing, done)
        else:
            stage.paint(chamber, with_player=False)
            self._walk_in(stage, chamber, done)
        self._canvas.dim(first, abs(2 * done - 1))

    def _walk_out(self, stage: Stage, facing: Side, done: float) -> None:
        if done < 0.5:
            at = ahead(centre(self._door), self._side or facing, done - 0.5)
            _walk(stage, facing, at, 1 - 2 * done)

    def _walk_in(self, stage: Stage, chamber: Chamber, done: float) -> None:
        if done >= 0.5:
            (x, y), door = chamber.player.at, way_in(chamber)
            from_x, from_y = centre(door) if door else (x, y)
            left = 2 - 2 * done
            at = (x + (from_x - x) * left, y + (from_y - y) * left)
            _walk(stage, chamber.player.facing, at, 2 - 2 * left)


def _walk(stage: Stage, facing: Side, at: Point, opacity: float) -> None:
    tint = colours.faded(colours.WHITE, opacity)
    stage.put(f"player/{SIDE_NAMES[facing]}", at, stage.clock // STRIDE_TICKS, tint=tint)
