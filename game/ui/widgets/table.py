"""A page with a table that scrolls."""

from collections.abc import Sequence
from typing import NamedTuple

from arcade import key

from game.core import colours
from game.ui.render.canvas import Align
from game.ui.render.rect import Rect
from game.ui.widgets.menu import SMALL
from game.ui.widgets.page import PageScreen

_TABLE_ROW = 9
_JUMPS = {key.PAGEUP: -10, key.PAGEDOWN: 10, key.HOME: -(10**9), key.END: 10**9}


class Column(NamedTuple):
    title: str
    width: float
    align: Align = "left"


class TablePage(PageScreen):
    first_line = 0
    """How far it has been scrolled. Painting brings it back within the table."""

    def scroll(self, rows: int) -> None:
        self.first_line += rows
        self.refresh()

    def first_in_sight(self, shown: int, total: int) -> int:
        self.first_line = max(0, min(self.first_line, total - shown))
        return self.first_line

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.scroll(_JUMPS.get(symbol, 0))
        super().on_key_press(symbol, modifiers)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.scroll(round(-3 * scroll_y))

    def paint_table(
        self,
        space: Rect,
        columns: Sequence[Column],
        rows: Sequence[Sequence[str]],
        marked: int | None = None,
    ) -> None:
        """Only the rows in sight are asked for."""
        shown = int(space.height // _TABLE_ROW) - 1
        first = self.first_in_sight(shown, len(rows))
        head, body = space.cut_top(_TABLE_ROW)
        self.canvas.box(Rect(head.x, head.bottom - 1, head.width, 0.5), colours.HOVER)
        self._paint_cells(head, columns, [column.title for column in columns], colours.MUTED)
        for index in range(first, min(first + shown, len(rows))):
            row = Rect(body.x, body.y + (index - first) * _TABLE_ROW, body.width, _TABLE_ROW)
            if index == marked or index % 2:
                self.canvas.box(row, colours.RAISED if index == marked else colours.PANEL)
            colour = colours.GOLD if index == marked else colours.TEXT
            self._paint_cells(row, columns, rows[index], colour)
        track = Rect(body.right + 1.5, body.y, 1.5, shown * _TABLE_ROW)
        self.paint_scrollbar(track, first, shown, len(rows))

    def _paint_cells(
        self, row: Rect, columns: Sequence[Column], texts: Sequence[str], colour: colours.Colour
    ) -> None:
        for column, text in zip(columns, texts, strict=True):
            cell, row = row.cut_left(column.width)
            at = (cell.inset(2).anchor(column.align), cell.centre[1])
            self.canvas.text(text, at, SMALL, colour, column.align, cell.width - 4)
