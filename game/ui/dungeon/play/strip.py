"""The strip of text at a room's edge. A notice comes first, then the room's line, then a hint."""

from game.core import colours
from game.core.ticks import seconds
from game.dungeon.rules.world import World
from game.ui.dungeon.play.story import entry_line, one_face, reading_time
from game.ui.widgets.panels import paint_notice, paint_strip
from game.ui.widgets.pausable import PausableScreen
from game.ui.widgets.styles import SMALL

_NOTICE_TICKS = seconds(8)
_WIDTH, _PITCH = 290, 7


class Strip:
    def __init__(self, screen: PausableScreen, world: World, opening_notice: str | None) -> None:
        self._screen, self._world, self._opening_notice = screen, world, opening_notice
        self._first_room = world.checkpoint.rooms_entered
        self._seen = set(world.checkpoint.visits if self._first_room > 1 else ())
        self.enter_room()

    def enter_room(self) -> None:
        """A room's line is shown only on the first visit."""
        self._is_new = self._world.number not in self._seen
        self._seen.add(self._world.number)
        self._ticks_left = reading_time(self._line) if self._line else 0

    def tick(self) -> None:
        """The line's time runs only while it can be seen."""
        if self._ticks_left and self._is_free:
            self._ticks_left -= 1

    @property
    def has_room_for_hint(self) -> bool:
        return self._is_free and not self._ticks_left

    def paint(self) -> None:
        canvas, exits = self._screen.canvas, self._world.room_state.plan.exits
        if notice := self._notice:
            paint_notice(canvas, notice, () if self._screen.choices() else exits)
        elif self._ticks_left and self._is_free:
            canvas.large.lines.append(self._line)
            style = one_face(self._line, SMALL)
            lines = canvas.wrap(self._line, style, _WIDTH)
            width = max(canvas.measure(line, style) for line in lines) + 12
            strip = paint_strip(canvas, width, _PITCH * len(lines) + 6, exits)
            canvas.outline(strip, colours.GOLD, 0.5)
            first = (strip.centre[0], strip.y + 3 + _PITCH / 2)
            canvas.lines(lines, first, _PITCH, style, align="centre")

    @property
    def _is_free(self) -> bool:
        screen = self._screen
        return screen.playing and not (self._notice or screen.window.notifications.current)

    @property
    def _notice(self) -> str | None:
        world = self._world
        if world.room_state.tick >= _NOTICE_TICKS and not self._screen.paused:
            return None
        first = self._opening_notice if world.checkpoint.rooms_entered == self._first_room else None
        return world.notice or first

    @property
    def _line(self) -> str:
        return entry_line(self._world) if self._is_new else ""
