"""Under the map: each player who sent their runs, how far they got, and their note."""

from dataclasses import dataclass, field
from functools import partial

from editor.ui.panels.map_view import MapView
from editor.ui.panels.panel import Panel
from editor.ui.panels.runs_overlays import DEATHS, PLAYERS, STOPS, duration, mark_map
from editor.ui.widgets.toolkit import BODY, NOTE, STRONG
from game.core import colours
from game.core.ticks import TICKS_PER_SECOND
from game.core.words import mark, tr, trn
from game.dungeon.runs.figures import Journey
from game.dungeon.runs.wording import describe_elsewhere, describe_journey
from game.ui.render.rect import Rect
from game.ui.widgets.scroller import Scroller

_KEY = (
    (PLAYERS, mark("reached it, and their median time")),
    (DEATHS, mark("deaths")),
    (STOPS, mark("stopped there")),
)


@dataclass(eq=False)
class PlayersPanel(Panel):
    _scroller: Scroller = field(default_factory=Scroller)

    def paint(self, rect: Rect) -> None:
        ui, summary = self._ui, self._analysis.runs.summary
        ui.canvas.box(rect, colours.PANEL)
        title, rest = rect.inset(10, 2).cut_top(28)
        button = self._commands["run_files"], tr("Files and notes")
        title, y = ui.buttons_at_right(title.inset(0, 2), button), title.centre[1]
        count = trn("{count} player", "{count} players", len(summary.journeys))
        x = title.x + ui.canvas.text(count, (title.x, y), STRONG) + 20
        for icon, words in _KEY:
            ui.canvas.sprite(icon, (x + 6, y))
            x += 28 + ui.canvas.text(tr(words), (x + 16, y), NOTE, colours.MUTED)
        if summary.elsewhere:
            rest, line = rest.cut_top(-22)
            ui.label(describe_elsewhere(summary.elsewhere), line.inset(4, 0))
        for index, row in ui.rows(rest, 22, len(summary.journeys), self._scroller):
            self._paint_journey(row, summary.journeys[index])

    def mark_map(self, view: MapView) -> None:
        mark_map(view, self._ui.canvas, self._analysis.runs.summary)

    def _paint_journey(self, row: Rect, journey: Journey) -> None:
        ui, player = self._ui, journey.player
        if journey.stopped_in is None:
            ui.clickable(row, None, player.note)
        else:
            ui.list_item(row, partial(self._workspace.go_to, journey.stopped_in), tip=player.note)
        name, rest = row.inset(4, 0).cut_left(130)
        outcome, rest = rest.cut_left(250)
        time, rest = rest.cut_left(50)
        deaths, note = rest.cut_left(54)
        ui.label(player.label, name.cut_left(-8)[0], BODY, colours.TEXT)
        colour = colours.GREEN if journey.won else colours.GOLD
        ui.label(describe_journey(journey), outcome.cut_left(-8)[0], NOTE, colour)
        ui.label(duration(journey.ticks / TICKS_PER_SECOND), time)
        ui.canvas.sprite(DEATHS, (deaths.x + 6, row.centre[1]))
        ui.label(str(journey.deaths), deaths.cut_left(16)[1])
        ui.label(player.note, note, NOTE, colours.TEXT)
