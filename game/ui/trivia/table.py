"""The whole table of scores."""

from game.core import colours
from game.core.words import mark, tr
from game.trivia.scores import Row, place_of
from game.ui.trivia.hud import TITLE
from game.ui.trivia.pages import TABLE_ROW, QuizPage
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import MEDIUM, SMALL
from game.ui.widgets.table import TablePage

_SHOWN = 10
_HINTS = (mark("Arrows, Home, End: scroll      Esc: back"), mark("Stick: scroll      B: back"))
_STEPS = {"up": -1, "down": 1, "left": -_SHOWN, "right": _SHOWN}


class ScoresScreen(QuizPage, TablePage):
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
        footer = tr(_HINTS[self.window.on_gamepad])
        body = self.paint_page(tr("Scores"), 220, 36 + _SHOWN * TABLE_ROW, footer)
        if not self._table:
            x, y = body.centre
            canvas.sprite("trivia/cup", (x, y - 20), zoom=2)
            canvas.text(tr("Nobody has played yet."), (x, y + 12), MEDIUM, colours.MUTED, "centre")
            return
        head, rows = body.cut_top(10)
        y = head.centre[1]
        canvas.text(tr("Nickname"), (head.x + 17, y), SMALL, colours.MUTED)
        canvas.text(tr("Points"), (head.right - 5, y), SMALL, colours.MUTED, "right")
        first = self.scroller.rows(len(self._table), _SHOWN).start
        self.paint_scores(rows, self._table, first, self._own)
        self.paint_scrollbar(self.scroller, rows)

    def on_control(self, control: str) -> None:
        if control in _STEPS:
            self.scroll(_STEPS[control])
        else:
            self.on_escape()
