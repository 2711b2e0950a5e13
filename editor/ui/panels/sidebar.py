"""The left column: tools, the palette and the list of rooms."""

from bisect import bisect_left
from dataclasses import dataclass, field
from functools import partial

from editor.analysis.verdict_words import still_checking, verdict_word
from editor.model.document import Document
from editor.model.drawing.tools import TOOLS
from editor.ui.panels.overlays import VERDICTS
from editor.ui.panels.palette import Palette
from editor.ui.panels.panel import Panel
from editor.ui.panels.runs_overlays import paint_room_figures
from editor.ui.panels.thumbnails import ThumbnailQueue
from editor.ui.widgets.toolkit import NOTE, STRONG
from game.core import colours
from game.core.words import figure, mark, tr, trc
from game.dungeon.analysis.rating import RUNS
from game.ui.render.rect import Rect
from game.ui.widgets.scroller import Scroller

WIDTH = 292
_ROOM_ACTIONS = ("new", "duplicate", "roll", "name", "renumber", "delete_room", "previous", "next")
_BELOW_PALETTE = 156  # A heading, the buttons and a list of two rooms.
_CAMPAIGN_ABOUT = mark("The bot tries to win the whole campaign on one life. Click for the map.")


@dataclass(eq=False)
class Sidebar(Panel):
    _palette: Palette
    _thumbnails: ThumbnailQueue
    _scroller: Scroller = field(default_factory=Scroller)

    def paint(self, rect: Rect) -> None:
        self._ui.canvas.box(rect, colours.PANEL)
        tools, rest = rect.inset(8, 4).cut_top(38)
        self._paint_buttons(tools, tuple(TOOLS))
        rest = rest.cut_top(self._palette.paint(rest.cut_top(-_BELOW_PALETTE)[0]))[1]
        title, rest = rest.cut_top(26)
        self._ui.canvas.box(Rect(rect.x, title.y, rect.width, 1), colours.NIGHT)
        workspace = self._workspace
        title = title.cut_left(-self._paint_verdict(title) - 8)[0]
        self._ui.heading(workspace.stored.manifest.title or workspace.folder.name, title)
        self._ui.clickable(title, None, str(workspace.folder))
        actions, rest = rest.cut_top(38)
        self._paint_buttons(actions, _ROOM_ACTIONS)
        numbers = workspace.numbers
        current = bisect_left(numbers, workspace.number)
        for index, row in self._ui.rows(rest, 46, len(numbers), self._scroller, current):
            self._paint_room(row, workspace.documents[numbers[index]])

    def _paint_verdict(self, row: Rect) -> float:
        """Paint the campaign's verdict at the right of `row`. Returns its width."""
        badge, at = self._analysis.campaign_badge, (row.right, row.centre[1])
        colour, word = VERDICTS[badge.verdict], verdict_word(badge.verdict)
        width = self._ui.canvas.text(word, at, NOTE, colour, "right")
        tip = badge.reason or tr(_CAMPAIGN_ABOUT)
        if badge.verdict != "checking":
            tip = f"{tr('The whole campaign is {verdict}.', verdict=word)} {tip}"
        elif badge.reason:
            tip = still_checking(badge.reason)
        self._ui.clickable(row.cut_left(-width)[1], self._commands["map"].run, tip)
        return width

    def _paint_buttons(self, rect: Rect, names: tuple[str, ...]) -> None:
        pitch = (rect.width + 3) / len(names)
        for index, name in enumerate(names):
            box = Rect(rect.x + pitch * index, rect.y, pitch - 3, 32)
            self._ui.button(box, self._commands[name])

    def _paint_room(self, row: Rect, document: Document) -> None:
        ui, workspace, number = self._ui, self._workspace, document.number
        ui.list_item(row, partial(workspace.go_to, number), number == workspace.number)
        thumbnail = self._thumbnails.latest(number, 80 * ui.canvas.unit)
        ui.canvas.image(thumbnail, Rect(row.x + 3, row.y + 3, 80, 40))
        level, name = document.level, workspace.campaign.name_of(number)
        title = f"{number}  {name}" if name else tr("Level {level}", level=number)
        title += " *" * document.unsaved
        final = trc("a room on the map", "final") * (number == workspace.survey.final)
        used = ui.canvas.text(final, (row.right - 4, row.y + 14), NOTE, colours.MUTED, "right")
        max_width = row.width - 96 - (used and used + 6)
        ui.canvas.text(title, (row.x + 92, row.y + 14), STRONG, max_width=max_width)
        badge, y = self._analysis.badge(number), row.y + 33
        state, colour = ("ok", colours.GREEN) if level.valid else ("error", colours.RED)
        ui.canvas.sprite(f"icons/{state}", (row.x + 98, y))
        x, runs = row.x + 108, self._analysis.runs
        if runs.shown:
            x += paint_room_figures(ui.canvas, (x, y), played := runs.summary.room(number))
            if played.tries:
                return
        else:
            validity = trc("a room", "valid") if level.valid else trc("a room", "invalid")
            x += ui.canvas.text(validity, (x, y), NOTE, colour) + 8
        x += ui.canvas.text(verdict_word(badge.verdict), (x, y), NOTE, VERDICTS[badge.verdict]) + 8
        if rating := badge.rating:
            colour = colours.TEXT if rating.runs >= RUNS else colours.MUTED
            text = figure(rating.difficulty, ".1f")
            ui.canvas.text(text, (row.right - 4, y), STRONG, colour, "right")
