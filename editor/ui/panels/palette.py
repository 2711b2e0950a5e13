"""The palette: the original tokens, and under them the extensions or the campaign's own."""

from dataclasses import dataclass, field
from functools import partial

from editor.model.drawing.session import EditSession
from editor.ui.panels.panel import Panel
from editor.ui.widgets.toolkit import BODY, NOTE
from game.art.rooms.scenery import icon
from game.content.content import Content
from game.content.tiles import PLAYER
from game.core import colours
from game.core.words import mark, tr
from game.level.tokens import describe, is_extension
from game.ui.platform.keyboard import shown
from game.ui.render.canvas import Style
from game.ui.render.rect import Rect
from game.ui.widgets.scroller import Scroller

_ZOOMS: dict[float, int] = {34: 2, 24: 1, 20: 1}
"""The heights that a swatch can have, each with its picture's zoom."""
_BESIDE_SWATCHES = 62  # The exit's number and the tabs.
_LEFT_SPARE = 46  # Swatches grow only once the list of rooms has a third row.
_SWATCH_STYLE = NOTE._replace(size=13)
_EXIT_ABOUT = mark(
    "Leads to the level with its number: a door on the border, a staircase further in."
)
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
class Palette(Panel):
    _scroller: Scroller = field(default_factory=Scroller)

    def paint(self, space: Rect) -> float:
        """Paints at the top of `space`, and gives the height that it took."""
        values = palette(self._session)
        words = [value for value in values if is_extension(value, self._session.room.content)]
        originals = values[: len(values) - len(words)]
        rows, word_rows = -(-len(originals) // 2), -(-len(words) // 3)
        spare = space.height - _BESIDE_SWATCHES
        roomy = (spare - _LEFT_SPARE) / (rows + word_rows)
        pitch = next((pitch for pitch in _ZOOMS if pitch <= roomy), min(_ZOOMS))
        swatches, rest = space.cut_top(pitch * rows + 2)
        self._paint_swatches(swatches, originals, rows, pitch, Scroller())
        stepper, rest = rest.cut_top(28)
        self._paint_stepper(stepper._replace(height=26))
        title, rest = rest.cut_top(28)
        swatches, rest = rest.cut_top(pitch * min(word_rows, spare // pitch - rows) + 4)
        if words:
            self._ui.heading(tr("Extensions"), title)
            self._ui.clickable(title, None, tr(_EXTENSIONS_ABOUT))
            self._paint_swatches(swatches, words, word_rows, pitch, self._scroller)
        return rest.y - space.y

    def _paint_swatches(
        self, rect: Rect, values: list[str], rows: int, pitch: float, scroller: Scroller
    ) -> None:
        """In columns as wide as their names, which shrink and then wrap if room is short."""
        measure, content = self._ui.canvas.measure, self._session.room.content
        brush = self._session.brush
        follow = values.index(brush) % rows if brush in values else None
        in_view = list(self._ui.rows(rect, pitch, rows, scroller, follow))
        columns = [values[first : first + rows] for first in range(0, len(values), rows)]
        keys = {value: keys for keys, value in numbered_values(self._session).items()}
        names = [[_name(value, content) for value in column] for column in columns]
        words = [" ".join(column).split() for column in names]
        for style, unbroken in ((_SWATCH_STYLE, names), (NOTE, names), (NOTE, words)):
            widths = [pitch + 4 + max(measure(text, style) for text in each) for each in unbroken]
            if (spare := in_view[0][1].width + 4 - sum(widths)) >= 0:
                break
        for index, row in in_view:
            for value, width in zip(values[index::rows], widths, strict=False):
                place, row = row.cut_left(width + spare // len(columns))
                self._paint_swatch(place, value, keys.get(value), style)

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
        picture, label = rect.cut_left(rect.height + 2)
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
