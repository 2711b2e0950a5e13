"""The toolbar and the status line."""

from itertools import chain

from editor.ui.panels.panel import Panel
from editor.ui.widgets.toolkit import BODY, NOTE, STRONG
from game.core import colours
from game.core.words import mark, tr
from game.level import Cell
from game.level.tokens import describe
from game.ui.render.rect import Rect

_BUTTON_GROUPS = (
    (
        ("campaign", mark("Campaign")),
        ("open", mark("Open")),
        ("save", mark("Save")),
        ("share", mark("Share")),
    ),
    (("undo", ""), ("redo", "")),
    (("cut", ""), ("copy", ""), ("paste", ""), ("clear", ""), ("all", mark("All"))),
    (("flip_across", ""), ("flip_down", ""), ("turn_back", ""), ("turn", "")),
    (("mirror_across", ""), ("mirror_down", "")),
)
_RIGHT_BUTTONS = (("map", mark("Map")), ("playtest", mark("Playtest")), ("help", ""))
# Where room is short, these lose their words in turn.
_PLAIN_ICONS = ("save", "open", "share", "runs", "map")


class Bars(Panel):
    def paint_toolbar(self, rect: Rect) -> None:
        self._ui.canvas.box(rect, colours.PANEL)
        x, top, texts = rect.x + 8, rect.y + 6, self._texts_within(rect.width - 16)
        for group in _BUTTON_GROUPS:
            for name, _ in group:
                width = self._ui.button_width(self._commands[name], texts[name])
                self._ui.button(Rect(x, top, width, 32), self._commands[name], texts[name])
                x += width + 3
            x += 9
        buttons = ((self._commands[name], texts[name]) for name, _ in self._right_buttons)
        self._ui.buttons_at_right(rect.inset(8, 6), *buttons)

    @property
    def _right_buttons(self) -> tuple[tuple[str, str], ...]:
        return (("runs", mark("Runs")),) * bool(self._analysis.runs.kept) + _RIGHT_BUTTONS

    def paint_progress(self, rect: Rect) -> Rect:
        """Of the reading of players' runs, at the right of `rect`. Returns the rest."""
        if (done := self._analysis.runs.progress) is None:
            return rect
        rest, bar = rect.cut_left(-170)
        bar, canvas = bar.inset(4), self._ui.canvas
        canvas.box(bar, colours.RAISED)
        canvas.box(bar._replace(width=bar.width * done), colours.HOVER)
        canvas.text(tr("Reading runs: {done:.0%}", done=done), bar.centre, NOTE, align="centre")
        return rest

    def paint_status(self, rect: Rect, cell: Cell, hint: str, refusal: str | None) -> None:
        """`refusal` says why the stroke or paste under way would skip a cell."""
        ui, session, y = self._ui, self._session, rect.centre[1]
        on_a_sign = session.room.tile_at(session.cursor).says
        rest = ui.buttons_at_right(
            rect.inset(8, 2),
            (self._commands["type"], tr("Type a value")),
            (self._commands["follow"], tr("Write") if on_a_sign else tr("Go through")),
        )
        value, content = session.room[cell], session.room.content
        ui.canvas.text(cell.name, (rest.x, y), STRONG, colours.GOLD)
        ui.canvas.text(describe(value, content), (rest.x + 38, y), BODY, max_width=150)
        about = tr(content.enemies[value].about) if value in content.enemies else hint
        self._paint_message(rest.cut_left(196)[1], about, refusal)

    def paint_map_status(self, rect: Rect, hint: str) -> None:
        ui, commands = self._ui, self._commands
        ui.canvas.box(rect, colours.NIGHT)
        rest = ui.buttons_at_right(
            rect.inset(8, 2),
            (commands["final"], tr("Make final")),
            (commands["fit"], tr("Fit to window")),
        )
        self._paint_message(rest, hint)

    def _paint_message(self, rect: Rect, otherwise: str, refusal: str | None = None) -> None:
        ui, (text, refused) = self._ui, self._session.message
        if refusal and not (text and refused):
            text, refused = refusal, True
        colour = colours.RED if refused else colours.TEXT if text else colours.MUTED
        line = rect._replace(width=rect.width - 8)
        ui.label(text or otherwise, line, BODY, colour)
        ui.clickable(line, None, text if ui.canvas.measure(text, BODY) > line.width else "")

    def _texts_within(self, width: float) -> dict[str, str]:
        """The words on each button of the toolbar."""
        texts = {name: tr(label) for name, label in chain(*_BUTTON_GROUPS, self._right_buttons)}
        room = width - 3 * len(texts) - 9 * len(_BUTTON_GROUPS)
        for name in _PLAIN_ICONS:
            if sum(self._ui.button_width(self._commands[n], texts[n]) for n in texts) > room:
                texts[name] = ""
        return texts
