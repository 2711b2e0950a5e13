"""The palette: the original tokens, and under them the extensions or the campaign's own."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from editor.model.drawing.session import EditSession
from editor.model.own_content import name_of
from editor.ui.panels.own_icons import paint_icon
from editor.ui.panels.panel import Panel
from editor.ui.widgets.toolkit import BODY, LABEL, NOTE
from game.art.rooms.scenery import icon
from game.content.content import Content
from game.content.declarations import Declaration, Kind
from game.content.faults import shortened
from game.content.own.declaring import row_of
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
_LEAST_ROWS, _OWN_PITCH = 4, 24
_SWATCH_STYLE = NOTE._replace(size=13)
_EXIT_ABOUT = mark(
    "Leads to the level with its number: a door on the border, a staircase further in."
)
_EXTENSIONS_ABOUT = mark(
    "These are saved as words, which other programs for this format do not know. "
    "infame check --portable finds them."
)
_OWN_ABOUT = mark(
    "The enemies, tiles, characters, themes and hero of this campaign alone. "
    "New... makes one from any that there is."
)


def palette(session: EditSession) -> list[str]:
    """The original tokens, then the extensions, then the campaign's own."""
    content = session.room.content
    values = [*content.tiles, str(session.exit_number), *content.enemies]
    own = _own_tokens(content)
    built_in = [value for value in values if value not in own]
    return [*sorted(built_in, key=lambda value: is_extension(value, content)), *own]


def _own_tokens(content: Content) -> dict[str, Declaration]:
    """Those that can be painted with."""
    entries = (each for each in content.own.entries if each.kind in (Kind.ENEMY, Kind.TILE))
    return {entry.code: entry for entry in entries if row_of(entry, content)}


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


class _State(NamedTuple):
    chosen: bool
    hovered: bool
    barred: bool


@dataclass(eq=False)
class Palette(Panel):
    _edit: Callable[[Declaration], object]
    _scrollers: tuple[Scroller, Scroller] = field(default_factory=lambda: (Scroller(), Scroller()))
    _shows_own: bool = False
    _followed: tuple[str, int] = ("", 0)
    """The brush, and how many declarations there were, when the tab was last chosen."""

    def paint(self, space: Rect) -> float:
        """Paints at the top of `space`, and gives the height that it took."""
        content = self._session.room.content
        own = _own_tokens(content)
        values = [value for value in palette(self._session) if value not in own]
        words = [value for value in values if is_extension(value, content)]
        originals = values[: len(values) - len(words)]
        rows, word_rows = -(-len(originals) // 2), -(-len(words) // 3)
        spare, lower_rows = space.height - _BESIDE_SWATCHES, max(word_rows, _LEAST_ROWS)
        roomy = (spare - _LEFT_SPARE) / (rows + lower_rows)
        pitch = next((pitch for pitch in _ZOOMS if pitch <= roomy), min(_ZOOMS))
        swatches, rest = space.cut_top(pitch * rows + 2)
        self._paint_swatches(swatches, originals, rows, pitch, Scroller())
        stepper, rest = rest.cut_top(28)
        self._paint_stepper(stepper._replace(height=26))
        tabs, rest = rest.cut_top(28)
        self._follow_the_brush(words, own)
        self._paint_tabs(tabs._replace(height=26), bool(words))
        swatches, rest = rest.cut_top(pitch * min(lower_rows, spare // pitch - rows) + 4)
        if self._shows_own:
            self._paint_own(swatches, max(pitch, _OWN_PITCH), own)
        else:
            self._paint_swatches(swatches, words, word_rows, pitch, self._scrollers[0])
        return rest.y - space.y

    def _follow_the_brush(self, words: list[str], own: dict[str, Declaration]) -> None:
        """The tab that has the brush comes to the front, as does the one that has just grown."""
        brush, declared = self._session.brush, len(self._workspace.content.own.entries)
        old, self._followed = self._followed, (brush, declared)
        if old != self._followed and (brush in words or brush in own):
            self._shows_own = brush in own
        self._shows_own = self._shows_own or not words or declared > old[1]

    def _paint_tabs(self, row: Rect, has_extensions: bool) -> None:
        ui = self._ui
        rest = ui.buttons_at_right(row, (self._commands["own"], tr("New...")))
        tabs = [(False, tr("Extensions"), _EXTENSIONS_ABOUT)] * has_extensions
        for shows_own, label, about in (*tabs, (True, tr("Your own"), _OWN_ABOUT)):
            box, rest = rest.cut_left(ui.canvas.measure(label.upper(), LABEL) + 16)
            is_shown = shows_own == self._shows_own
            if ui.clickable(box, partial(setattr, self, "_shows_own", shows_own), tr(about)):
                ui.canvas.box(box, colours.RAISED)
            colour = colours.TEXT if is_shown else colours.MUTED
            ui.canvas.text(label.upper(), box.centre, LABEL, colour, "centre")
            ui.canvas.box(box.cut_top(-2)[1], colours.GOLD if is_shown else colours.RAISED)

    def _paint_own(self, rect: Rect, pitch: float, tokens: dict[str, Declaration]) -> None:
        ui, entries = self._ui, self._workspace.content.own.entries
        if not entries:
            lines = ui.canvas.wrap(tr(_OWN_ABOUT), NOTE, rect.width - 6)
            ui.canvas.lines(lines, (rect.x + 3, rect.y + 12), 16, NOTE, colours.MUTED)
        brush = tokens.get(self._session.brush)
        follow = entries.index(brush) // 2 if brush else None
        for index, row in ui.rows(rect, pitch, -(-len(entries) // 2), self._scrollers[1], follow):
            halves = row.cut_left(row.width // 2)
            for box, entry in zip(halves, entries[2 * index :], strict=False):
                self._paint_own_swatch(box, entry, tokens.get(entry.code) is entry)

    def _paint_own_swatch(self, rect: Rect, entry: Declaration, paints: bool) -> None:
        """One that cannot be painted with opens its form."""
        ui, content, edit = self._ui, self._workspace.content, partial(self._edit, entry)
        name, chosen = name_of(entry, content), paints and entry.code == self._session.brush
        fault = next((fault for fault in content.faults if fault.entry == entry), None)
        tip = f"{name} ({shortened(entry.code)})" if entry.code else name
        choose = partial(self._session.choose_brush, entry.code) if paints else edit
        ui.list_item(rect, choose, chosen, f"{tip}\n{fault.cause}" if fault else tip)
        picture, rest = rect.cut_left(rect.height + 2)
        paint_icon(ui.canvas, row_of(entry, content), picture.centre, _ZOOMS[rect.height])
        label, button = rest.cut_left(-20)
        ui.label(name, label, _SWATCH_STYLE, colours.RED if fault else colours.TEXT)
        ui.list_item(button, edit, tip=tr("Change {name}", name=name))
        ui.canvas.sprite("icons/settings", button.centre)
        if chosen:
            ui.canvas.outline(rect, colours.GOLD)

    def _paint_swatches(
        self, rect: Rect, values: list[str], rows: int, pitch: float, scroller: Scroller
    ) -> None:
        """In columns as wide as their names, which shrink and then wrap if room is short."""
        measure, content = self._ui.canvas.measure, self._session.room.content
        brush, barred = self._session.brush, PLAYER if self._workspace.number != 0 else None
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
                state = _State(value == brush, place.holds(self._ui.pointer), value == barred)
                self._ui.kept(
                    self._paint_swatch, place, value, content, keys.get(value), style, state
                )

    def _paint_swatch(
        self,
        rect: Rect,
        value: str,
        content: Content,
        keys: str | None,
        style: Style,
        state: _State,
    ) -> None:
        ui = self._ui
        token, name = content.tokens.get(value), _name(value, content)
        spelt = tr("{token}, an extension", token=value) if is_extension(value, content) else value
        about = token.about if token else _EXIT_ABOUT
        tip = f"{name} ({spelt or tr('an empty cell')})\n{tr(about)}"
        if keys:
            tip += "\n" + tr("Key: {keys}", keys=shown(keys))
        ui.list_item(rect, partial(self._session.choose_brush, value), state.chosen, tip)
        picture, label = rect.cut_left(rect.height + 2)
        ui.canvas.sprite(icon(value, content), picture.centre, zoom=_ZOOMS[rect.height])
        colour = colours.FAINT if state.barred else colours.TEXT
        lines = ui.canvas.wrap(name, style, label.width)
        ui.canvas.lines(lines, (label.x, label.centre[1] - 6 * (len(lines) - 1)), 12, style, colour)
        if state.chosen:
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
