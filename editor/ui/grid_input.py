"""Keys and clicks on the grid, turned into calls on the edit session."""

from time import monotonic
from typing import NamedTuple

from editor.model.drawing import tools
from editor.model.drawing.session import EditSession
from editor.model.history import History
from editor.ui.panels.palette import numbered_values, palette
from editor.ui.widgets.screen import DOUBLE_CLICK
from game.level import Cell, Room
from game.ui.platform import key, mouse
from game.ui.widgets.menu import turned
from game.ui.widgets.screen import Action


class _FirstClick(NamedTuple):
    until: float
    place: tuple[int, Cell]
    before: tuple[Room, History]


class GridInput:
    def __init__(self, session: EditSession, follow: Action) -> None:
        self._session, self._follow = session, follow
        self._first_click: _FirstClick | None = None
        self._space_began = False

    @property
    def awaits_space(self) -> bool:
        stroke = self._session.stroke
        return bool(stroke and self._space_began and stroke.tool.spans)

    def arrow(self, held: str, dx: int, dy: int) -> None:
        session = self._session
        if session.floating and not held:
            session.shift_selection(dx, dy)
        elif not held:
            session.move_cursor(dx, dy)
        elif held == "Ctrl":
            session.choose_brush(turned(palette(session), session.brush, dy))
        elif held == "Shift" and not session.stroke:
            session.place()
            session.stretch_selection(dx, dy)
        elif held == "Alt" and not session.stroke:
            session.place()
            session.shift_selection(dx, dy)

    def number_key(self, keys: str) -> None:
        if (value := numbered_values(self._session).get(keys)) is not None:
            self._session.place()
            self._session.choose_brush(value)

    def hover(self, cell: Cell | None) -> None:
        if cell and self._session.floating:
            self._session.floating = self._session.floating.centred(cell)

    def space_down(self) -> None:
        self._space_began = self._session.stroke is None
        if self._space_began:
            self._session.press(self._session.cursor)
        else:
            self._session.release()

    def space_up(self) -> None:
        """Space works as a mouse button, except that a tap leaves a shape open for a second one."""
        stroke = self._session.stroke
        if stroke and self._space_began and (stroke.path[1:] or not stroke.tool.spans):
            self._session.release()

    def cancel(self) -> None:
        if self._session.stroke:
            self._session.stroke = self._first_click = None
            self._session.say()

    def click(self, cell: Cell, button: int, modifiers: int) -> None:
        session, document = self._session, self._session.workspace.current
        first, self._first_click, self._space_began = self._first_click, None, False
        place = (document.number, cell)
        if session.floating:
            if button == mouse.LEFT:
                session.place()
            session.floating = None
        elif button == mouse.RIGHT:
            session.press(cell, tools.eraser)
        elif button == mouse.MIDDLE or modifiers & key.MOD_ALT:
            session.press(cell, tools.picker)
        elif first and first.place == place and monotonic() < first.until:
            # The first click painted over the exit or the sign.
            session.workspace.rewind(*first.before)
            self._follow()
        else:
            if cell in document.room.exits or document.room.tile_at(cell).says:
                before = (document.room, session.workspace.history)
                self._first_click = _FirstClick(monotonic() + DOUBLE_CLICK, place, before)
            session.press(cell)
