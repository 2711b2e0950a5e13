"""The moment between two rooms: a slide through a door, a fade down a staircase."""

from game.core import colours
from game.core.cells import SIDE_NAMES, Side
from game.dungeon.geometry import Point, ahead, centre
from game.dungeon.room_state import RoomState
from game.level import Cell, Room
from game.level.room import border_side
from game.ui.dungeon.effects.fixtures import way_in
from game.ui.dungeon.effects.poses import STRIDE_TICKS
from game.ui.dungeon.room_view import RoomView
from game.ui.render.canvas import Canvas
from game.ui.widgets.styles import PLAY_AREA

_TICKS = 28
_OVERHANG = 12  # How far flames and the like reach beyond a room.


class Transition:
    def __init__(self, canvas: Canvas, left: Room, door: Cell) -> None:
        self._canvas = canvas
        self._left = left
        self._door = door
        self._side = border_side(door)
        self.ticks_left = _TICKS

    def paint(self, room_view: RoomView, room_state: RoomState) -> None:
        done = 1 - self.ticks_left / _TICKS
        if self._side:
            self._slide(room_view, room_state, self._side, done)
        else:
            self._fade(room_view, room_state, done)

    def _slide(self, room_view: RoomView, room_state: RoomState, side: Side, done: float) -> None:
        eased = done * done * (3 - 2 * done)
        dx, dy = side[0] * PLAY_AREA.width, side[1] * PLAY_AREA.height
        x, y = round(-dx * eased), round(-dy * eased)
        room_view.paint_left(self._left, room_state, (x, y))
        self._walk_out(room_view, room_state.player.facing, done)
        room_view.paint(room_state, (x + dx, y + dy), with_player=False)
        self._walk_in(room_view, room_state, done)
        room_view.mask((-side[0], -side[1]), abs(x + y) + _OVERHANG)
        room_view.mask(side, abs(x + dx + y + dy) + _OVERHANG)

    def _fade(self, room_view: RoomView, room_state: RoomState, done: float) -> None:
        first = len(self._canvas.quads)
        if done < 0.5:
            room_view.paint_left(self._left, room_state)
            self._walk_out(room_view, room_state.player.facing, done)
        else:
            room_view.paint(room_state, with_player=False)
            self._walk_in(room_view, room_state, done)
        self._canvas.dim(first, abs(2 * done - 1))

    def _walk_out(self, room_view: RoomView, facing: Side, done: float) -> None:
        if done < 0.5:
            at = ahead(centre(self._door), self._side or facing, done - 0.5)
            _walk(room_view, facing, at, 1 - 2 * done)

    def _walk_in(self, room_view: RoomView, room_state: RoomState, done: float) -> None:
        if done >= 0.5:
            (x, y), door = room_state.player.at, way_in(room_state)
            from_x, from_y = centre(door) if door else (x, y)
            left = 2 - 2 * done
            at = (x + (from_x - x) * left, y + (from_y - y) * left)
            _walk(room_view, room_state.player.facing, at, 2 - 2 * left)


def _walk(room_view: RoomView, facing: Side, at: Point, opacity: float) -> None:
    tint = colours.faded(colours.WHITE, opacity)
    room_view.painter.put(
        f"player/{SIDE_NAMES[facing]}", at, room_view.clock // STRIDE_TICKS, tint=tint
    )
