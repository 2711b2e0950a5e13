"""Holds play while a room's line or the hints about a new danger are read."""

from collections.abc import Mapping

from game.core import colours
from game.core.cells import Cell
from game.core.ticks import seconds
from game.core.words import tr
from game.dungeon.progress.hints import TIME_TO_READ, Hint
from game.dungeon.rules.geometry import centre, distance
from game.dungeon.rules.room_state import RoomState
from game.ui.dungeon.effects.painter import RoomPainter
from game.ui.dungeon.play.strip import Remark
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect

_TIME_TO_LET_GO = seconds(0.75)


class Briefing:
    """It lasts until the player moves, but a key that was already down does not end it at once."""

    def __init__(self, hints: Mapping[str, Hint], state: RoomState) -> None:
        self.hints = hints
        self._least = self._ticks_left = TIME_TO_READ if hints else _TIME_TO_LET_GO
        subjects = (_nearest(hint.token, state) for hint in hints.values() if hint.token)
        self.subjects = [*dict.fromkeys(filter(None, subjects))]
        """Where the things that it speaks of are."""

    @property
    def is_read(self) -> bool:
        return not self._ticks_left

    @property
    def footer(self) -> Remark:
        shade = colours.GREEN if self.is_read or not self.hints else colours.FAINT
        return Remark(tr("Move to go on."), None, shade)

    def tick(self) -> None:
        self._ticks_left = max(0, self._ticks_left - 1)

    def paint_pointers(self, painter: RoomPainter) -> None:
        for cell in self.subjects:
            painter.put("effects/pointer", centre(cell), lift=13 + painter.clock // 15 % 2)

    def paint_time_left(self, canvas: Canvas, strip: Rect) -> None:
        if self.hints and self._ticks_left:
            width = strip.width * (1 - self._ticks_left / self._least)
            canvas.box(Rect(strip.x, strip.bottom - 1, width, 1), colours.GREEN)


def _nearest(token: str, state: RoomState) -> Cell | None:
    bodies = [body.cell for body in (state.player, *state.enemies) if body.kind == token]
    cells = bodies or state.plan.find(token)
    return min(cells, key=lambda cell: distance(cell, state.player.cell), default=None)
