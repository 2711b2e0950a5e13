"""Keys and clicks on the grid, turned into what the desk understands."""

from time import monotonic
from typing import NamedTuple

import arcade
from arcade import key

from editor.desk import Desk
from editor.history import History
from editor.tools import Tool
from editor.ui.sidebar import palette
from editor.ui.widgets import DOUBLE_CLICK
from game.level import Cell
from game.ui.screen import Action


class _ExitClick(NamedTuple):
    until: float
    place: tuple[int, Cell]
    before: History


class Hands:
    def __init__(self, desk: Desk, follow: Action) -> None:
        self._desk, self._follow = desk, follow
        self._exit_click: _ExitClick | None = None
        self._space_began = False

    @property
    def awaits_space(self) -> bool:
        gesture = self._desk.gesture
        return bool(gesture and self._space_began and gesture.tool.spans)

    def arrow(self, held: str, dx: int, dy: int) -> None:
        desk = self._desk
        if not held:
            desk.move_cursor(dx, dy)
        elif held == "Ctrl":
            values = palette(desk)
            desk.choose_brush(values[(values.index(desk.brush) + dy) % len(values)])
        elif held == "Shift" and not desk.gesture:
            desk.stretch_selection(dx, dy)
        elif held == "Alt" and not desk.gesture:
            desk.change_selection(lambda selection: selection.shifted(dx, dy))

    def space_down(self) -> None:
        self._space_began = self._desk.gesture is None
        if self._space_began:
            self._desk.press(self._desk.cursor)
        else:
            self._desk.release()

    def space_up(self) -> None:
        """Space works as a mouse button, except that a tap leaves a shape open for a second one."""
        gesture = self._desk.gesture
        if gesture and self._space_began and (gesture.trail or not gesture.tool.spans):
            self._desk.release()

    def click(self, cell: Cell, button: int, modifiers: int) -> None:
        desk, document = self._desk, self._desk.workspace.current
        first, self._exit_click, self._space_began = self._exit_click, None, False
        place = (document.number, cell)
        if button == arcade.MOUSE_BUTTON_RIGHT:
            desk.press(cell, Tool.ERASER)
        elif button == arcade.MOUSE_BUTTON_MIDDLE or modifiers & (key.MOD_ALT | key.MOD_OPTION):
            desk.press(cell, Tool.PICKER)
        elif first and first.place == place and monotonic() < first.until:
            document.history = first.before  # The first click painted over the exit.
            self._follow()
        else:
            if cell in document.room.exits:
                self._exit_click = _ExitClick(monotonic() + DOUBLE_CLICK, place, document.history)
            desk.press(cell)
