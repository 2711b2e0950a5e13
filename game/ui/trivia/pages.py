"""What the quiz's pages share: the table of scores, and the error page."""

from collections.abc import Sequence

from game.art.text_images import BOLD
from game.core import colours
from game.core.words import tr
from game.trivia.scores import Row
from game.ui.render.canvas import Style
from game.ui.render.rect import Rect
from game.ui.trivia.text_blocks import leading, wrap, write_lines, write_name
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.page import PageScreen
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import MEDIUM, ROW, SMALL

TABLE_ROW = 11
_MEDALS = (colours.GOLD, (198, 212, 232, 255), (203, 136, 80, 255))


class QuizPage(PageScreen):
    def paint_error(self, text: str, space: Rect) -> None:
        """Shrinks the text until all of it fits, since the remedy comes last."""
        for size in (5.5, 4.5, 3.5, 3):
            style = Style(BOLD, size)
            lines = wrap(self.canvas, text, style, space.width)
            most = int(space.height / leading(style))
            if len(lines) <= most:
                break
        write_lines(self.canvas, lines[-most:], space, style, colours.TEXT, "centre")

    def paint_scores(self, space: Rect, table: Sequence[Row], first: int, own: int | None) -> None:
        """The table from row `first` on. Larger than `paint_table`, and with medals."""
        canvas, shown = self.canvas, int(space.height // TABLE_ROW)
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
            write_name(canvas, nickname, name, MEDIUM, ink)
            write_name(canvas, str(points), score, MEDIUM, ink, "right")


class ErrorScreen(QuizPage):
    def __init__(self, message: str, retry: Action, leave: Action) -> None:
        super().__init__(leave)
        self._message, self._retry = message, retry

    def choices(self) -> Choices:
        return [Choice(tr("Try again"), self._retry), Choice(tr("Back"), self.leave)]

    def paint(self) -> None:
        body = self.paint_page(tr("A file needs mending"), 250, 130)
        message, menu = body.cut_top(-2 * ROW)
        perch, message = message.cut_left(36)
        self.canvas.sprite("trivia/owl_sorry", perch.centre)
        self.paint_error(self._message, message.inset(2))
        self.paint_menu(menu.y)
