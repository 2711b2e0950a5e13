"""The animation between two rooms: a slide through a door, a fade down a staircase."""

from game.core.cells import SIDE_NAMES, Cell, Point, Side
from game.core.colours import WHITE, faded
from game.dungeon.rules.geometry import ahead, centre
from game.dungeon.rules.room_state import RoomState
from game.level.room import Room, border_side
from game.ui.dungeon.effects.poses import STRIDE_TICKS
from game.ui.dungeon.effects.tiles import way_in
from game.ui.dungeon.play.room_view import RoomView
from game.ui.widgets.styles import PLAY_AREA

_TICKS = 28
_OVERHANG = 12  # How far flames and the like reach beyond a room.


class Transition:
    def __init__(self, left: Room, door: Cell) -> None:
        self._left = left
        self._door = door
        self._side = border_side(door)
        self.ticks_left = _TICKS

    def paint(self, view: RoomView, state: RoomState) -> None:
        done = 1 - self.ticks_left / _TICKS
        if self._side:
            self._slide(view, state, self._side, done)
        else:
            self._fade(view, state, done)

    def _slide(self, view: RoomView, state: RoomState, side: Side, done: float) -> None:
        eased = done * done * (3 - 2 * done)
        dx, dy = side[0] * PLAY_AREA.width, side[1] * PLAY_AREA.height
        x, y = round(-dx * eased), round(-dy * eased)
        view.paint_left(self._left, state, (x, y))
        self._walk_out(view, state, done)
        view.paint(state, (x + dx, y + dy), with_player=False)
        self._walk_in(view, state, done)
        view.mask((-side[0], -side[1]), abs(x + y) + _OVERHANG)
        view.mask(side, abs(x + dx + y + dy) + _OVERHANG)

    def _fade(self, view: RoomView, state: RoomState, done: float) -> None:
        first = len(view.canvas.quads)
        if done < 0.5:
            view.paint_left(self._left, state)
            self._walk_out(view, state, done)
        else:
            view.paint(state, with_player=False)
            self._walk_in(view, state, done)
        view.canvas.dim(first, abs(2 * done - 1))

    def _walk_out(self, view: RoomView, state: RoomState, done: float) -> None:
        if done < 0.5:
            at = ahead(centre(self._door), self._side or state.player.facing, done - 0.5)
            _paint_walker(view, state, at, 1 - 2 * done)

    def _walk_in(self, view: RoomView, state: RoomState, done: float) -> None:
        if done >= 0.5:
            (x, y), door = state.player.at, way_in(state)
            from_x, from_y = centre(door) if door else (x, y)
            left = 2 - 2 * done
            at = (x + (from_x - x) * left, y + (from_y - y) * left)
            _paint_walker(view, state, at, 2 - 2 * left)


def _paint_walker(view: RoomView, state: RoomState, at: Point, opacity: float) -> None:
    walk = state.room.content.player_sheet / SIDE_NAMES[state.player.facing]
    view.painter.put(walk, at, view.clock // STRIDE_TICKS, tint=faded(WHITE, opacity))
