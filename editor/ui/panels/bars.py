"""The toolbar and the status line."""

from editor.model.session import EditSession
from editor.ui.widgets.toolkit import BODY, STRONG, Commands, Widgets
from game.content.enemies import ENEMIES
from game.core import colours
from game.level import Cell
from game.level.tokens import describe
from game.ui.render.rect import Rect

_BUTTON_GROUPS = (
    (("campaign", "Campaign"), ("open", "Open"), ("save", "Save"), ("share", "Share")),
    (("undo", ""), ("redo", "")),
    (("cut", ""), ("copy", ""), ("paste", ""), ("clear", ""), ("all", "All")),
    (("flip across", ""), ("flip down", ""), ("turn back", ""), ("turn", "")),
    (("mirror across", ""), ("mirror down", "")),
)
_RIGHT_BUTTONS = (("help", ""), ("playtest", "Playtest"), ("map", "Map"))
_PLAIN_ICONS, _WIDE = ("open", "save"), 1160  # In a narrower window these go without words.


class Bars:
    def __init__(self, ui: Widgets, session: EditSession, commands: Commands) -> None:
        self._ui, self._session, self._commands = ui, session, commands

    def paint_toolbar(self, rect: Rect) -> None:
        self._ui.canvas.box(rect, colours.PANEL)
        x, top = rect.x + 8, rect.y + 6
        for group in _BUTTON_GROUPS:
            for name, label in group:
                text = "" if rect.width < _WIDE and name in _PLAIN_ICONS else label
                width = self._button_width(name, text)
                self._ui.button(Rect(x, top, width, 32), self._commands[name], text)
                x += width + 3
            x += 9
        x = rect.right - 8
        for name, text in _RIGHT_BUTTONS:
            x -= (width := self._button_width(name, text))
            self._ui.button(Rect(x, top, width, 32), self._commands[name], text, name == "playtest")
            x -= 3

    def paint_status(self, rect: Rect, cell: Cell, hint: str) -> None:
        ui, session, y = self._ui, self._session, rect.centre[1]
        rest, buttons = rect.inset(8, 2).cut_left(-210)
        typing, following = buttons.cut_left(100)
        ui.button(typing, self._commands["type"], "Type a value")
        ui.button(following.cut_left(3)[1], self._commands["follow"], "Go through")
        value = session.room[cell]
        ui.canvas.text(cell.name, (rest.x, y), STRONG, colours.GOLD)
        ui.canvas.text(describe(value), (rest.x + 38, y), BODY, max_width=150)
        about = ENEMIES[value].about if value in ENEMIES else hint
        self._paint_message(rest.cut_left(196)[1], about)

    def paint_map_status(self, rect: Rect, hint: str) -> None:
        ui, commands = self._ui, self._commands
        ui.canvas.box(rect, colours.NIGHT)
        rest, buttons = rect.inset(8, 2).cut_left(-230)
        final, fit = buttons.cut_left(120)
        ui.button(final, commands["final"], "Make final")
        ui.button(fit.cut_left(3)[1], commands["fit"], "Fit to window")
        self._paint_message(rest, hint)

    def _paint_message(self, rect: Rect, otherwise: str) -> None:
        ui, (text, refused) = self._ui, self._session.message
        colour = colours.RED if refused else colours.TEXT if text else colours.MUTED
        line = rect._replace(width=rect.width - 8)
        at = (line.x, line.centre[1])
        ui.canvas.text(text or otherwise, at, BODY, colour, max_width=line.width)
        ui.clickable(line, None, text if ui.canvas.measure(text, BODY) > line.width else "")

    def _button_width(self, name: str, text: str) -> float:
        icon = 28 if self._commands[name].icon else 0
        return round(self._ui.canvas.measure(text, BODY)) + icon + 16 if text else 32
