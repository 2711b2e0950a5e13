"""All of a room's tries watched at once, as ghosts."""

from dataclasses import replace

from game.art.filters import spectral
from game.art.rooms.scenery import icon
from game.core import colours
from game.core.words import tr, trn
from game.dungeon.replay.replay import TRAIL_GAP, Mark, Replay
from game.dungeon.rules.geometry import centre
from game.dungeon.runs.figures import Played
from game.dungeon.runs.playing import Ending, Result
from game.ui.dungeon.effects.poses import STRIDE_TICKS
from game.ui.dungeon.play.titles import room_name
from game.ui.dungeon.screens.replay import ReplayScreen
from game.ui.render import textures
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import SMALL

_MOST_NAMED = 8


class GhostsScreen(ReplayScreen):
    """Each try had enemies of its own, so they are only shown where they began."""

    def __init__(
        self, tries: list[Played], longest: Replay, title: str, leave: Action, close: Action
    ) -> None:
        """The `longest` of the tries gives the room and the length."""
        deaths = (each.result for each in tries if each.result.ending is Ending.DIED)
        marks = [Mark(each.ticks, longest.number, *each.cell) for each in deaths]
        super().__init__(replace(longest, hurts=marks), title, leave, close)
        self._tries, self.replay_player = tries, None
        self.length = max(each.result.ticks for each in tries)

    def paint(self) -> None:
        number = self._replay.number
        room, canvas = self._replay.rooms[number].room, self.canvas
        self._view.paint_room(room, opened=True, number=number)
        painter, faint = self._view.painter, colours.faded(colours.WHITE, 0.4)
        for cell in room.enemies:
            painter.put(icon(room[cell], room.content), centre(cell), tint=faint)
        going = [each for each in self._tries if self.tick < each.result.ticks]
        for result in (each.result for each in self._tries if self.tick >= each.result.ticks):
            if result.ending is Ending.DIED:
                painter.put("hud/skull", result.place(result.ticks))
        for _, _, result in going:
            pose, frame = self._pose(result)
            cutout = textures.cutout(room.content.player_sheet / pose, frame, spectral)
            painter.draw(cutout, result.place(self.tick), tint=colours.faded(colours.WHITE, 0.8))
        for player, _, result in going if len(going) <= _MOST_NAMED else ():
            x, y = painter.place(result.place(self.tick))
            canvas.text(player.label, (x, y - 11), SMALL, colours.TEXT, "centre", 32)
        canvas.text(tr("Ghosts"), (6, 6), SMALL, colours.MUTED)
        still = trn("{count} still in", "{count} still in", len(going))
        canvas.text(still, (6, 14), SMALL, max_width=66)
        self._paint_bar(room_name(self._replay.manifest, number))

    def _pose(self, result: Result) -> tuple[str, int]:
        (ax, ay), (bx, by) = result.place(self.tick), result.place(self.tick + TRAIL_GAP)
        if (ax, ay) == (bx, by):
            return "down", 0
        across, down = "right" if bx > ax else "left", "down" if by > ay else "up"
        return across if abs(bx - ax) >= abs(by - ay) else down, self.tick // STRIDE_TICKS
