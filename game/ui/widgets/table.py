"""A page with a table that scrolls."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from game.core import colours
from game.core.words import tr
from game.ui.platform import key
from game.ui.render.canvas import Align, Style
from game.ui.render.rect import Rect
from game.ui.widgets.page import PageScreen
from game.ui.widgets.screen import Action
from game.ui.widgets.scroller import Scroller
from game.ui.widgets.styles import SMALL

T = TypeVar("T")
_TABLE_ROW = 9
_JUMPS = {key.PAGEUP: -10, key.PAGEDOWN: 10, key.HOME: -(10**9), key.END: 10**9}


class Column(NamedTuple):
    title: str
    """In English, from `mark`. It is translated when it is shown."""
    width: float
    align: Align = "left"


class TablePage(PageScreen):
    def __init__(self, leave: Action) -> None:
        super().__init__(leave)
        self.scroller = Scroller()

    def scroll(self, rows: int) -> None:
        self.scroller.scroll(rows)
        self.refresh()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.scroll(_JUMPS.get(symbol, 0))
        super().on_key_press(symbol, modifiers)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.scroll(-3 * int(scroll_y))

    def paint_table(
        self,
        space: Rect,
        columns: Sequence[Column],
        rows: Sequence[T],
        cells: Callable[[int, T], Sequence[str]],
        marked: int | None = None,
        draw: Callable[[Rect, T], object] | None = None,
    ) -> None:
        """For each row in view, `cells(rank, row)` gives its texts and `draw` adds pictures."""
        shown = int(space.height // _TABLE_ROW) - 1
        head, body = space.cut_top(_TABLE_ROW)
        self.canvas.box(Rect(head.x, head.bottom - 1, head.width, 0.5), colours.HOVER)
        titles = [tr(column.title) for column in columns]
        in_view = {i: cells(i + 1, rows[i]) for i in self.scroller.rows(len(rows), shown)}
        styles = [
            self.canvas.grown(SMALL, column.width - 4, *texts)
            for column, *texts in zip(columns, titles, *in_view.values(), strict=True)
        ]
        self._paint_cells(head, columns, titles, styles, colours.MUTED)
        self.canvas.large.table += [titles] if rows else []
        for place, (index, texts) in enumerate(in_view.items()):
            row = Rect(body.x, body.y + place * _TABLE_ROW, body.width, _TABLE_ROW)
            if index == marked or index % 2:
                self.canvas.box(row, colours.RAISED if index == marked else colours.PANEL)
            colour = colours.GOLD if index == marked else colours.TEXT
            self._paint_cells(row, columns, texts, styles, colour)
            if draw:
                draw(row, rows[index])
            self.canvas.large.table.append(texts)
        self.paint_scrollbar(self.scroller, body._replace(height=shown * _TABLE_ROW))

    def _paint_cells(
        self,
        row: Rect,
        columns: Sequence[Column],
        texts: Sequence[str],
        styles: Sequence[Style],
        colour: colours.Colour,
    ) -> None:
        for column, text, style in zip(columns, texts, styles, strict=True):
            cell, row = row.cut_left(column.width)
            at = (cell.inset(2).anchor(column.align), cell.centre[1])
            self.canvas.text(text, at, style, colour, column.align, cell.width - 4)
