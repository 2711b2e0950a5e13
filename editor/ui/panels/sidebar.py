"""The left column: tools, the palette and the list of rooms."""

from bisect import bisect_left
from dataclasses import dataclass, field
from functools import partial

from editor.analysis.verdict_words import still_checking, verdict_word
from editor.model.document import Document
from editor.model.drawing.session import EditSession
from editor.model.drawing.tools import TOOLS
from editor.ui.panels.overlays import VERDICTS
from editor.ui.panels.panel import Panel
from editor.ui.panels.thumbnails import ThumbnailQueue
from editor.ui.widgets.toolkit import BODY, NOTE, STRONG
from game.art.rooms.scenery import icon
from game.content.content import Content
from game.content.tiles import PLAYER
from game.core import colours
from game.core.words import figure, mark, tr, trc
from game.dungeon.analysis.rating import RUNS
from game.level.tokens import describe, is_extension
from game.ui.platform.keyboard import shown
from game.ui.render.canvas import Style
from game.ui.render.rect import Rect
from game.ui.widgets.scroller import Scroller

WIDTH = 292
_ROOM_ACTIONS = ("new", "duplicate", "roll", "name", "renumber", "delete_room", "previous", "next")
_ZOOMS: dict[float, int] = {34: 2, 24: 1, 20: 1}
"""The heights that a swatch can have, each with its picture's zoom."""
_BESIDE_SWATCHES = 256  # The headings, the buttons and a list of three rooms.
_SWATCH_STYLE = NOTE._replace(size=13)
_EXIT_ABOUT = mark(
    "Leads to the level with its number: a door on the border, a staircase further in."
)
_CAMPAIGN_ABOUT = mark("The bot tries to win the whole campaign on one life. Click for the map.")
_EXTENSIONS_ABOUT = mark(
    "These are saved as words, which other programs for this format do not know. "
    "infame check --portable finds them."
)


def palette(session: EditSession) -> list[str]:
    """The original tokens, then the extensions."""
    content = session.room.content
    values = [*content.tiles, str(session.exit_number), *content.enemies]
    return sorted(values, key=lambda value: is_extension(value, content))


def numbered_values(session: EditSession) -> dict[str, str]:
    """The original tokens by their keys: digits down the left column, with Shift down the right."""
    originals = [v for v in palette(session) if not is_extension(v, session.room.content)]
    rows = -(-len(originals) // 2)
    keys = [f"{held}{row + 1}" for held in ("", "Shift+") for row in range(rows)]
    return dict(zip(keys, originals, strict=False))


def _name(value: str, content: Content) -> str:
    if value in content.tokens:
        return describe(value, content)
    return tr("Exit to {level}", level=value)


@dataclass(eq=False)
class Sidebar(Panel):
    _thumbnails: ThumbnailQueue
    _scroller: Scroller = field(default_factory=Scroller)

    def paint(self, rect: Rect) -> None:
        self._ui.canvas.box(rect, colours.PANEL)
        tools, rest = rect.inset(8, 4).cut_top(38)
        self._paint_buttons(tools, tuple(TOOLS))
        rest = self._paint_palette(rest)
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

    def _paint_palette(self, space: Rect) -> Rect:
        """Paints at the top of `space`, and gives what is left."""
        values = palette(self._session)
        words = [value for value in values if is_extension(value, self._session.room.content)]
        originals = values[: len(values) - len(words)]
        rows, word_rows = -(-len(originals) // 2), -(-len(words) // 3)
        spare = (space.height - _BESIDE_SWATCHES) / (rows + word_rows)
        pitch = next((pitch for pitch in _ZOOMS if pitch <= spare), min(_ZOOMS))
        swatches, rest = space.cut_top(pitch * rows + 2)
        self._paint_swatches(swatches, originals, rows, pitch)
        stepper, rest = rest.cut_top(28)
        self._paint_stepper(stepper._replace(height=26))
        if not words:
            return rest
        title, rest = rest.cut_top(20)
        self._ui.heading(tr("Extensions"), title)
        self._ui.clickable(title, None, tr(_EXTENSIONS_ABOUT))
        swatches, rest = rest.cut_top(pitch * word_rows + 4)
        self._paint_swatches(swatches, words, word_rows, pitch)
        return rest

    def _paint_swatches(self, rect: Rect, values: list[str], rows: int, pitch: float) -> None:
        """In columns as wide as their names, which shrink and then wrap if room is short."""
        measure, x, content = self._ui.canvas.measure, rect.x, self._session.room.content
        columns = [values[first : first + rows] for first in range(0, len(values), rows)]
        keys = {value: keys for keys, value in numbered_values(self._session).items()}
        for style in (_SWATCH_STYLE, NOTE):
            widths = [
                pitch + 6 + max(measure(_name(v, content), style) for v in each) for each in columns
            ]
            if (spare := rect.width + 4 - sum(widths)) >= 0:
                break
        widths[widths.index(max(widths))] += min(spare, 0)
        for column, width in zip(columns, widths, strict=True):
            box = Rect(x, rect.y, width + max(spare, 0) // len(columns), pitch)
            for row, value in enumerate(column):
                place = box._replace(y=box.y + pitch * row)
                self._paint_swatch(place, value, keys.get(value), style)
            x = box.right

    def _paint_swatch(self, rect: Rect, value: str, keys: str | None, style: Style) -> None:
        ui, content = self._ui, self._session.room.content
        token, name = content.tokens.get(value), _name(value, content)
        spelt = tr("{token}, an extension", token=value) if is_extension(value, content) else value
        about = token.about if token else _EXIT_ABOUT
        tip = f"{name} ({spelt or tr('an empty cell')})\n{tr(about)}"
        if keys:
            tip += "\n" + tr("Key: {keys}", keys=shown(keys))
        chosen = value == self._session.brush
        ui.list_item(rect, partial(self._session.choose_brush, value), chosen, tip)
        picture, label = rect.cut_left(rect.height + 4)
        ui.canvas.sprite(icon(value, content), picture.centre, zoom=_ZOOMS[rect.height])
        barred = value == PLAYER and self._workspace.number != 0
        colour = colours.FAINT if barred else colours.TEXT
        lines = ui.canvas.wrap(name, style, label.width)
        ui.canvas.lines(lines, (label.x, label.centre[1] - 6 * (len(lines) - 1)), 12, style, colour)
        if chosen:
            ui.canvas.outline(rect, colours.GOLD)

    def _paint_stepper(self, rect: Rect) -> None:
        ui, commands = self._ui, self._commands
        label, rest = rect.cut_left(128)
        ui.canvas.text(
            tr("Exits lead to level"), (label.x + 3, label.centre[1]), BODY, colours.MUTED
        )
        lower, rest = rest.cut_left(34)
        number, higher = rest.cut_left(-34)
        ui.button(lower, commands["lower_exit"])
        ui.button(number.inset(3, 0), commands["exit_number"], str(self._session.exit_number))
        ui.button(higher, commands["higher_exit"])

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
        x = row.x + 108
        validity = trc("a room", "valid") if level.valid else trc("a room", "invalid")
        x += ui.canvas.text(validity, (x, y), NOTE, colour) + 8
        x += ui.canvas.text(verdict_word(badge.verdict), (x, y), NOTE, VERDICTS[badge.verdict]) + 8
        if rating := badge.rating:
            colour = colours.TEXT if rating.runs >= RUNS else colours.MUTED
            text = figure(rating.difficulty, ".1f")
            ui.canvas.text(text, (row.right - 4, y), STRONG, colour, "right")
