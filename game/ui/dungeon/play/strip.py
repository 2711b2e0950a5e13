"""The strip of text at a room's edge: a notice, the room's line and hints, one under another."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from game.art.rooms.scenery import icon
from game.content.content import Content
from game.core import colours
from game.core.cells import Cell
from game.core.ticks import seconds
from game.dungeon.rules.world import World
from game.level.room import HEIGHT, WIDTH
from game.ui.dungeon.play.story import entry_line, reading_time
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.render.repeated import repeated
from game.ui.widgets.long_text import one_face
from game.ui.widgets.panels import paint_notice, paint_strip
from game.ui.widgets.pausable import PausableScreen
from game.ui.widgets.styles import PLAY_AREA, SMALL, prose

_NOTICE_TICKS = seconds(8)
_WIDTH, _ICON, _MARGIN, _GAP = 304, 15, 5, 4
_MOST_LINES = 6
_BOTTOM_ROW = [Cell(x, HEIGHT - 1) for x in range(WIDTH)]


class Remark(NamedTuple):
    text: str
    token: str | None = None
    """The tile or enemy whose icon is shown beside it."""
    colour: colours.Colour = colours.TEXT


@repeated
def paint_remarks(
    canvas: Canvas, content: Content, remarks: Sequence[Remark], avoid: Collection[Cell]
) -> Rect:
    """Those with an icon are set to the left, and the others are centred."""
    for size, pitch in (prose(canvas), (SMALL, 7)):  # Too much for larger text is set small.
        blocks, width, height = [], 0.0, 1.0
        for remark in remarks:
            style, indent = one_face(remark.text, size), _ICON if remark.token else 0
            lines = canvas.wrap(remark.text, style, _WIDTH - indent)[:_MOST_LINES]
            width = max([width, *(indent + canvas.measure(line, style) for line in lines)])
            height += pitch * len(lines) + _GAP
            blocks.append((remark, style, lines))
        if height < PLAY_AREA.height:
            break
    strip = paint_strip(canvas, width + 2 * _MARGIN, height, avoid)
    rest = strip.inset(_MARGIN, 0.5)
    for remark, style, lines in blocks:
        canvas.large.lines.append(remark.text)
        block, rest = rest.cut_top(pitch * len(lines) + _GAP)
        y = block.y + (pitch + _GAP) / 2
        if remark.token:
            canvas.sprite(icon(remark.token, content), (block.x + 5, block.centre[1]), zoom=0.75)
            canvas.lines(lines, (block.x + _ICON, y), pitch, style, remark.colour)
        else:
            canvas.lines(lines, (block.centre[0], y), pitch, style, remark.colour, "centre")
    return strip


class Strip:
    def __init__(self, screen: PausableScreen, world: World, opening_notice: str | None) -> None:
        self._screen, self._world, self._opening_notice = screen, world, opening_notice
        self._first_room = world.checkpoint.rooms_entered
        self._seen = set(world.checkpoint.visits if self._first_room > 1 else ())
        self.enter_room()

    def enter_room(self) -> None:
        """A room's line is shown only on the first visit."""
        world = self._world
        self.is_line_new = bool(line := entry_line(world)) and world.number not in self._seen
        self._seen.add(world.number)
        self._ticks_left = reading_time(line) if self.is_line_new else 0

    def tick(self) -> None:
        self._ticks_left = max(0, self._ticks_left - 1)

    def paint(self, more: Sequence[Remark], avoid: Collection[Cell] = ()) -> Rect | None:
        """Under a menu, only a notice is shown."""
        screen, state, notice = self._screen, self._world.room_state, self._notice
        if not screen.playing:
            return paint_notice(screen.canvas, notice) if notice else None
        texts = (notice, self._ticks_left and entry_line(self._world))
        if not (remarks := [*(Remark(text, None, colours.GOLD) for text in texts if text), *more]):
            return None
        taken = _BOTTOM_ROW if screen.window.notifications.current else ()
        avoid = (*state.plan.exits, state.player.cell, *avoid, *taken)
        return paint_remarks(screen.canvas, state.room.content, remarks, avoid)

    @property
    def _notice(self) -> str | None:
        world = self._world
        if world.room_state.tick >= _NOTICE_TICKS and not self._screen.paused:
            return None
        first = self._opening_notice if world.checkpoint.rooms_entered == self._first_room else None
        return world.notice or first
