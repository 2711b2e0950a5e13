"""The left column: tools, the palette and the list of rooms."""

from bisect import bisect_left
from functools import partial

from editor.analysis.play_analysis import PlayAnalysis
from editor.model.document import Document
from editor.model.session import EditSession
from editor.model.tools import TOOLS
from editor.ui.panels.overlays import VERDICTS
from editor.ui.panels.thumbnails import thumbnail_texture
from editor.ui.widgets.toolkit import BODY, NOTE, STRONG, Commands, Widgets
from game.art.rooms.scenery import icon
from game.content.enemies import ENEMIES
from game.content.tiles import PLAYER, TILES
from game.core import colours
from game.level.campaign import Campaign
from game.level.tokens import TOKENS
from game.ui.render.rect import Rect
from game.ui.widgets.scroller import Scroller

WIDTH = 292
_ROOM_ACTIONS = ("new", "duplicate", "roll", "name", "renumber", "delete room", "previous", "next")
_SWATCH = 34
_SWATCH_STYLE = NOTE._replace(size=13)
_EXIT_ABOUT = "Leads to the level with its number: a door on the border, a staircase further in."


def palette(session: EditSession) -> list[str]:
    return [*TILES, str(session.exit_number), *ENEMIES]


class Sidebar:
    def __init__(
        self, ui: Widgets, session: EditSession, commands: Commands, analysis: PlayAnalysis
    ) -> None:
        self._ui, self._session, self._commands, self._analysis = ui, session, commands, analysis
        self._scroller = Scroller()

    def paint(self, rect: Rect) -> None:
        self._ui.canvas.box(rect, colours.PANEL)
        tools, rest = rect.inset(8, 4).cut_top(38)
        self._paint_buttons(tools, tuple(TOOLS))
        values = palette(self._session)
        rows = -(-len(values) // 2)
        swatches, rest = rest.cut_top(_SWATCH * rows + 4)
        for index, value in enumerate(values):
            left, width = (0, 128) if index < rows else (128, swatches.width - 128)
            top = swatches.y + _SWATCH * (index % rows)
            self._paint_swatch(Rect(swatches.x + left, top, width, _SWATCH), value)
        stepper, rest = rest.cut_top(34)
        self._paint_stepper(stepper._replace(height=28))
        title, rest = rest.cut_top(26)
        self._ui.canvas.box(Rect(rect.x, title.y, rect.width, 1), colours.NIGHT)
        workspace = self._session.workspace
        self._ui.heading(workspace.stored.manifest.title or workspace.folder.name, title)
        self._ui.clickable(title, None, str(workspace.folder))
        actions, rest = rest.cut_top(38)
        self._paint_buttons(actions, _ROOM_ACTIONS)
        numbers, campaign = workspace.numbers, workspace.campaign
        current = bisect_left(numbers, workspace.number)
        for index, row in self._ui.rows(rest, 46, len(numbers), self._scroller, current):
            self._paint_room(row, workspace.documents[numbers[index]], campaign)

    def _paint_buttons(self, rect: Rect, names: tuple[str, ...]) -> None:
        pitch = (rect.width + 3) / len(names)
        for index, name in enumerate(names):
            box = Rect(rect.x + pitch * index, rect.y, pitch - 3, 32)
            self._ui.button(box, self._commands[name])

    def _paint_swatch(self, rect: Rect, value: str) -> None:
        ui, y = self._ui, rect.centre[1]
        token = TOKENS.get(value)
        name, about = (token.name, token.about) if token else (f"Exit to {value}", _EXIT_ABOUT)
        tip = f"{name} ({value or 'an empty cell'})\n{about}"
        chosen = value == self._session.brush
        ui.list_item(rect, partial(self._session.choose_brush, value), chosen, tip)
        ui.canvas.sprite(icon(value), (rect.x + 19, y), zoom=2)
        barred = value == PLAYER and self._session.workspace.number != 0
        colour = colours.FAINT if barred else colours.TEXT
        ui.canvas.text(name, (rect.x + 41, y), _SWATCH_STYLE, colour, max_width=rect.width - 43)
        if chosen:
            ui.canvas.outline(rect, colours.GOLD)

    def _paint_stepper(self, rect: Rect) -> None:
        ui, commands = self._ui, self._commands
        label, rest = rect.cut_left(128)
        ui.canvas.text("Exits lead to level", (label.x + 3, label.centre[1]), BODY, colours.MUTED)
        lower, rest = rest.cut_left(34)
        number, higher = rest.cut_left(-34)
        ui.button(lower, commands["lower exit"])
        ui.button(number.inset(3, 0), commands["exit number"], str(self._session.exit_number))
        ui.button(higher, commands["higher exit"])

    def _paint_room(self, row: Rect, document: Document, campaign: Campaign) -> None:
        ui, workspace, number = self._ui, self._session.workspace, document.number
        ui.list_item(row, partial(setattr, workspace, "number", number), number == workspace.number)
        theme = workspace.stored.manifest.theme_of(number)
        thumbnail = thumbnail_texture(document.room, number, theme, 80 * ui.canvas.unit)
        ui.canvas.image(thumbnail, Rect(row.x + 3, row.y + 3, 80, 40))
        level, name = document.level, campaign.name_of(number)
        title = (f"{number}  {name}" if name else f"Level {number}") + " *" * document.unsaved
        is_final = number == workspace.survey.final
        max_width = row.width - (126 if is_final else 96)
        ui.canvas.text(title, (row.x + 92, row.y + 14), STRONG, max_width=max_width)
        badge, y = self._analysis.badge(number), row.y + 33
        state, colour = ("ok", colours.GREEN) if level.valid else ("error", colours.RED)
        ui.canvas.sprite(f"icons/{state}", (row.x + 98, y))
        x = row.x + 108
        x += ui.canvas.text("valid" if level.valid else "invalid", (x, y), NOTE, colour) + 8
        x += ui.canvas.text(badge.verdict, (x, y), NOTE, VERDICTS[badge.verdict]) + 8
        if badge.hearts_lost is not None:
            ui.canvas.sprite("hud/heart_half", (x + 5, y))
            ui.canvas.text(f"{badge.hearts_lost:.1f}", (x + 14, y), NOTE)
        if is_final:
            ui.canvas.text("final", (row.right - 4, row.y + 14), NOTE, colours.MUTED, "right")
