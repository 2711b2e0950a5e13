"""A page outside play: a card in the hall, with a heading, a menu or a table, and a way back."""

from collections.abc import Sequence
from typing import NamedTuple

from game.art import colours
from game.art.lettering import PIXEL
from game.level import Room
from game.ui import hud
from game.ui.canvas import Align, Style
from game.ui.menu import PICTURE, SMALL, MenuScreen
from game.ui.rect import Rect
from game.ui.screen import Action, Hotspot
from game.ui.stage import Stage

HEADING = Style(PIXEL, 16)
LINE = 8
_HALL = Room.empty()
_TABLE_ROW = 9


class Column(NamedTuple):
    title: str
    width: float
    align: Align = "left"


class PageScreen(MenuScreen):
    music = "hall"
    back_label = "Back"

    def __init__(self, leave: Action) -> None:
        super().__init__()
        self.leave = leave
        self.stage = Stage(self.canvas)
        self.first_line = 0
        """How far a table has been scrolled."""

    def on_escape(self) -> None:
        self.window.speaker.play("back")
        self.leave()

    def paint_page(
        self, heading: str, width: float = 220, height: float = 160, footer: str | None = None
    ) -> Rect:
        """Gives the space inside the card. The footer is the chosen row's note, or the keys."""
        canvas, hall = self.canvas, PICTURE.cut_top(160)[0]
        self.stage.paint_room(_HALL, opened=False, shift=(0, -20))
        card = hall.centred(width, min(height, hall.height - 8))
        hud.paint_panel(canvas, card)
        title, body = card.cut_top(20)
        canvas.text(heading, title.centre, HEADING, colours.GOLD, "centre", width - 12)
        back = Rect(4, 165, 34, 11)
        self.hotspots.append(Hotspot(back, self.on_escape))
        canvas.box(back, colours.HOVER if back.holds(self.pointer) else colours.RAISED)
        canvas.text(self.back_label, back.centre, SMALL, align="centre", room=32)
        note = self.choice.note
        lines = canvas.wrap(note or (self.keys_line() if footer is None else footer), SMALL, 232)
        top = 170.5 - 3.5 * (len(lines[:2]) - 1)
        for index, line in enumerate(lines[:2]):
            shade = colours.TEXT if note else colours.MUTED
            canvas.text(line, (PICTURE.centre[0], top + 7 * index), SMALL, shade, "centre")
        return body.inset(8, 0).cut_top(-6)[0]

    def keys_line(self) -> str:
        if self.window.on_gamepad:
            return "Stick: choose      A: confirm      B: back"
        return "Arrows: choose      Enter: confirm      Esc: back"

    def paint_lines(
        self, text: str, space: Rect, colour: colours.Colour = colours.MUTED, most: int = 4
    ) -> Rect:
        """Centred small text at the top of `space`. Gives what is left."""
        for line in self.canvas.wrap(text, SMALL, space.width)[:most]:
            row, space = space.cut_top(LINE)
            self.canvas.text(line, row.centre, SMALL, colour, "centre")
        return space

    def paint_table(
        self,
        space: Rect,
        columns: Sequence[Column],
        rows: Sequence[Sequence[str]],
        marked: int | None = None,
    ) -> None:
        """Only the rows in sight are asked for. Change `first_line` to scroll."""
        shown = int(space.height // _TABLE_ROW) - 1
        self.first_line = first = max(0, min(self.first_line, len(rows) - shown))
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
