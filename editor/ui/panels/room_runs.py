"""Under the grid: what people did in this room, beside the novice, and each of their tries."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean

from editor.analysis.runs_remarks import remarks
from editor.ui.panels.panel import Panel
from editor.ui.panels.runs_overlays import ENDINGS, STOPS, duration
from editor.ui.widgets.toolkit import LABEL, NOTE
from game.art.rooms.scenery import icon
from game.core import colours
from game.core.ticks import TICKS_PER_SECOND
from game.core.words import figure, mark, tr, trc, trn
from game.dungeon.analysis.rating import PlayerRating
from game.dungeon.bot.players import NOVICE
from game.dungeon.runs.figures import Played, RoomRuns
from game.dungeon.runs.playing import Ending
from game.level.tokens import describe
from game.ui.render.rect import Rect
from game.ui.widgets.scroller import Scroller

_LINE = 17
_FIGURES_WIDTH, _LIST_WIDTH = 360, 230
_LABELS, _COLUMN, _CAUSE = 74, 56, 34
_TIME_ABOUT = mark("The mean length of the tries that got through, or of all if none did.")


@dataclass(eq=False)
class RoomRunsPanel(Panel):
    _watch: Callable[[Played], object]
    _scroller: Scroller = field(default_factory=Scroller)
    _listed: object = None

    @property
    def room(self) -> RoomRuns | None:
        """None unless there are runs to show for the room on screen."""
        runs = self._analysis.runs
        return runs.summary.rooms.get(self._workspace.number) if runs.shown else None

    def paint(
        self, rect: Rect, room: RoomRuns, otherwise: Callable[[Rect], object]
    ) -> Played | None:
        """`otherwise` paints in place of the figures of a room that has changed since every try.

        Returns the try that is under the pointer.
        """
        self._ui.canvas.box(rect, colours.PANEL)
        if rect.width >= _FIGURES_WIDTH + _LIST_WIDTH:
            tries, figures = rect.cut_left(-max(_FIGURES_WIDTH, rect.width * 0.6))
            self._ui.canvas.box(figures._replace(width=2), colours.NIGHT)
            title, tries = tries.inset(10, 2).cut_top(28)
            self._ui.heading(tr("Tries"), title)
        else:
            figures, tries = rect.cut_top(-3 * _LINE - 2)
            tries = tries.inset(10, 0)
        if room.tries:
            self._paint_figures(figures.inset(10, 2), room)
        else:
            otherwise(figures.cut_left(2)[1])
        return self._paint_tries(tries, room)

    def _paint_figures(self, rect: Rect, room: RoomRuns) -> None:
        ui = self._ui
        title, rest = rect.cut_top(28)
        title = ui.buttons_at_right(title.inset(0, 2), (self._commands["ghosts"], tr("Ghosts")))
        count, total = len(room.by_player), len(self._analysis.runs.summary.journeys)
        ui.heading(tr("Reached by {count} of {total}", count=count, total=total), title)
        rating = self._analysis.bot_result(self._workspace.number).rating
        novice = rating.players[NOVICE.name] if rating else None
        table, rest = rest.cut_top(3 * _LINE + 2)
        self._paint_table(table, room, novice)
        found = remarks(room, novice) if novice else []
        for remark in found[: int(rest.height // _LINE)]:
            row, rest = rest.cut_top(_LINE)
            ui.label(remark, row, NOTE, colours.GOLD)
            ui.clickable(row, None, "\n".join(found))

    def _paint_table(self, rect: Rect, room: RoomRuns, novice: PlayerRating | None) -> None:
        ui, content = self._ui, self._session.room.content
        results = [each.result for each in room.tries]
        clears = [each for each in results if each.ending is Ending.CLEARED]
        seconds = fmean(each.ticks for each in clears or results) / TICKS_PER_SECOND
        rows = [(tr("People"), len(clears) / len(results), seconds, room.hurt_by)]
        if novice:
            rows.append((tr("Novice"), novice.clear_rate, novice.seconds, novice.hurt_by))
        labels, rest = rect.cut_left(_LABELS)
        for place, (label, *_) in enumerate(rows, 1):
            ui.label(label, Rect(labels.x, rect.y + _LINE * place, labels.width, _LINE))

        def column(width: float, heading: str, tip: str, texts: list[str]) -> float:
            nonlocal rest
            box, rest = rest.cut_left(width)
            x, y = box.centre[0], box.y + _LINE / 2
            ui.clickable(box, None, tip)
            ui.canvas.text(heading, (x, y), LABEL, colours.MUTED, "centre", width)
            ui.canvas.lines(texts, (x, y + _LINE), _LINE, NOTE, colours.TEXT, "centre")
            return x

        tip = tr("The share of tries that got through.")
        column(_COLUMN, trc("a count of tries", "Clears"), tip, [f"{r[1]:.0%}" for r in rows])
        column(_COLUMN, tr("Time"), tr(_TIME_ABOUT), [duration(r[2]) for r in rows])
        causes = [c for c in dict.fromkeys(c for r in rows for c in r[3]) if c in content.tokens]
        for cause in causes[: int(rest.width // _CAUSE)]:
            tip = tr("Hearts lost a try: {cause}", cause=describe(cause, content))
            x = column(_CAUSE, "", tip, [figure(r[3].get(cause, 0), ".1f") for r in rows])
            ui.canvas.sprite(icon(cause, content), (x, rect.y + _LINE / 2 - 1))

    def _paint_tries(self, rect: Rect, room: RoomRuns) -> Played | None:
        if self._listed != self._workspace.number:
            self._listed, self._scroller = self._workspace.number, Scroller()
        heading: list[Played | None] = [None] * bool(room.outdated)
        listed, pointed = [*room.tries, *heading, *room.outdated], None
        for index, row in self._ui.rows(rect, _LINE, len(listed), self._scroller):
            if played := listed[index]:
                self._paint_try(row, played, room, is_current=index < len(room.tries))
                pointed = played if row.holds(self._ui.pointer) else pointed
            else:
                count = len(room.outdated)
                text = trn("{count} before it changed:", "{count} before it changed:", count)
                self._ui.label(text, row)
                if not room.tries:
                    self._paint_ghosts_link(row)
        return pointed

    def _paint_ghosts_link(self, row: Rect) -> None:
        ui, command = self._ui, self._commands["ghosts"]
        link = row.cut_left(-ui.canvas.measure(tr("Ghosts"), NOTE) - 8)[1]
        ui.list_item(link, command.run, tip=command.tip)
        ui.label(tr("Ghosts"), link.cut_left(4)[1], NOTE, colours.BLUE)

    def _paint_try(self, row: Rect, played: Played, room: RoomRuns, is_current: bool) -> None:
        ui, y = self._ui, row.centre[1]
        ui.list_item(row, partial(self._watch, played))
        word, colour = ENDINGS[played.result.ending]
        ink = colours.TEXT if is_current else colours.MUTED
        time = duration(played.result.ticks / TICKS_PER_SECOND)
        ui.canvas.sprite("icons/play", (row.x + 7, y))
        ui.canvas.text(time, (row.right - 4, y), NOTE, ink, "right")
        x = row.right - 46
        x -= ui.canvas.text(tr(word), (x, y), NOTE, colour if is_current else ink, "right")
        if any(played is each for each in room.stops):
            ui.canvas.sprite(STOPS, (x - 10, y))
        ui.canvas.text(played.player.label, (row.x + 18, y), NOTE, ink, max_width=x - row.x - 38)
