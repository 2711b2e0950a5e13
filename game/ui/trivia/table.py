"""The table of scores, whole on a page of its own or in part."""

from game.core import colours
from game.core.words import mark, tr
from game.trivia.scores import Row, place_of
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.trivia.hud import TITLE
from game.ui.trivia.text_blocks import write_name
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import MEDIUM, SMALL
from game.ui.widgets.table import TablePage

TABLE_ROW = 11
_SHOWN = 10
_MEDALS = (colours.GOLD, (198, 212, 232, 255), (203, 136, 80, 255))
_HINTS = (
    mark("Arrows, Home, End: scroll      Esc: back"),
    mark("Stick: scroll      B: back"),
    mark("Swipe to scroll"),
)
_STEPS = {"up": -1, "down": 1, "left": -_SHOWN, "right": _SHOWN}


class ScoresScreen(TablePage):
    repeats = True

    def __init__(self, table: list[Row], leave: Action) -> None:
        super().__init__(leave)
        self.window_title = f"{TITLE} - {tr('Scores')}"
        self._table = table
        self._own = place_of(self.window.settings.nickname, table)
        if self._own is not None and self._own >= _SHOWN:
            self.scroll(self._own - _SHOWN // 2)

    def paint(self) -> None:
        canvas = self.canvas
        footer = tr(_HINTS[self.window.device])
        body = self.paint_page(tr("Scores"), 220, 36 + _SHOWN * TABLE_ROW, footer)
        if not self._table:
            x, y = body.centre
            canvas.sprite("trivia/cup", (x, y - 20), zoom=2)
            canvas.large.lines.append(tr("Nobody has played yet."))
            canvas.text(tr("Nobody has played yet."), (x, y + 12), MEDIUM, colours.MUTED, "centre")
            return
        head, rows = body.cut_top(10)
        y = head.centre[1]
        canvas.text(tr("Nickname"), (head.x + 17, y), SMALL, colours.MUTED)
        canvas.text(tr("Points"), (head.right - 5, y), SMALL, colours.MUTED, "right")
        first = self.scroller.rows(len(self._table), _SHOWN).start
        paint_scores(canvas, rows, self._table, first, self._own)
        self.paint_scrollbar(self.scroller, rows)

    def on_control(self, control: str) -> None:
        if control in _STEPS:
            self.scroll(_STEPS[control])
        else:
            self.on_escape()


def paint_scores(
    canvas: Canvas, space: Rect, table: list[Row], first: int, own: int | None
) -> None:
    """The table from row `first` on. Larger than `paint_table`, and with medals."""
    shown = int(space.height // TABLE_ROW)
    margin = canvas.measure(str(first + shown), SMALL) + 6
    for index, (nickname, points) in enumerate(table[first : first + shown], first):
        row = Rect(space.x, space.y + (index - first) * TABLE_ROW, space.width, TABLE_ROW)
        if index == own:
            canvas.bordered_box(row, colours.RAISED, colours.GOLD)
        elif index % 2 == 0:
            canvas.box(row, colours.PANEL)
        ink = colours.GOLD if index == own else colours.TEXT
        place, rest = row.cut_left(margin)
        name, score = rest.inset(5, 0).cut_left(-40)
        shade = _MEDALS[index] if index < len(_MEDALS) else colours.MUTED
        canvas.text(str(index + 1), (place.right, row.centre[1]), SMALL, shade, "right")
        canvas.large.table.append((str(index + 1), nickname, str(points)))
        write_name(canvas, nickname, name, MEDIUM, ink)
        write_name(canvas, str(points), score, MEDIUM, ink, "right")
