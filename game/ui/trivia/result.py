"""The page after a quiz: how it ended, and the player's place in the table of scores."""

from game.core import colours
from game.core.words import tr, trn
from game.trivia.quiz import Quiz
from game.trivia.scores import place_of
from game.trivia.session import QuizSession
from game.ui.render.canvas import LargePrint
from game.ui.render.rect import Rect
from game.ui.trivia.hud import FOOTER, TITLE
from game.ui.trivia.table import TABLE_ROW, ScoresScreen, paint_scores
from game.ui.trivia.text_blocks import paint_error
from game.ui.trivia.tower import Tower
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.page import PageScreen
from game.ui.widgets.panels import paint_panel
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import HEADING, MEDIUM, SMALL

_CARD = Rect(96, 4, 208, 158)
_NEIGHBOURS = 5


class ResultScreen(PageScreen):
    escape_label = ""  # Its menu has a way back.

    def __init__(self, session: QuizSession, tower: Tower, again: Action, leave: Action) -> None:
        super().__init__(leave)
        self._session, self._tower, self._again = session, tower, again
        self.window_title = f"{TITLE} - {session.total}"
        self._place = place_of(session.nickname, session.table) or 0

    def choices(self) -> Choices:
        again, back = Choice(tr("Play again"), self._again), Choice(tr("Back"), self.leave)
        if self._session.error_text:
            return [Choice(tr("Try saving again"), self._save_again), again, back]
        scores = Choice(tr("Scores"), lambda: ScoresScreen(self._session.table, self.show).show())
        return [again, scores, back]

    def on_update(self, delta_time: float) -> None:
        self._tower.advance(delta_time)
        self.refresh()

    def paint(self) -> None:
        canvas, session, quiz = self.canvas, self._session, self._session.quiz
        self._tower.paint()
        paint_panel(canvas, _CARD)
        x, top = _CARD.centre[0], _CARD.y
        canvas.large = LargePrint(_heading(quiz), [session.total])
        canvas.text(_heading(quiz), (x, top + 13), HEADING, colours.GOLD, "centre")
        canvas.text(session.total, (x, top + 29), MEDIUM, align="centre")
        middle = Rect(_CARD.x + 12, top + 40, _CARD.width - 24, 70)
        if session.error_text:
            canvas.outline(middle, colours.RED, 0.5)
            paint_error(canvas, session.error_text, middle.inset(4, 2))
        else:
            self._paint_standing(middle)
        self.paint_menu(top + 113, middle=x)
        canvas.box(FOOTER, colours.NIGHT)
        canvas.text(self.keys_line(), FOOTER.centre, SMALL, colours.MUTED, "centre")

    def _paint_standing(self, space: Rect) -> None:
        table, place = self._session.table, self._place
        words = trn(
            "Place {place} of {players}, with {count} point in all",
            "Place {place} of {players}, with {count} points in all",
            table[place].points,
            place=place + 1,
            players=len(table),
        )
        self.canvas.large.lines.append(words)
        line, rows = space.cut_top(13)
        self.canvas.text(words, (line.centre[0], line.y + 3), SMALL, colours.MUTED, "centre", 190)
        first = max(0, min(place - _NEIGHBOURS // 2, len(table) - _NEIGHBOURS))
        rows = rows._replace(height=_NEIGHBOURS * TABLE_ROW)
        paint_scores(self.canvas, rows, table, first, place)

    def _save_again(self) -> None:
        self._session.store()
        self._place = place_of(self._session.nickname, self._session.table) or 0
        if self._session.error_text:
            self.window.speaker.play("refuse")


def _heading(quiz: Quiz) -> str:
    if quiz.won:
        return tr("You reached the top!")
    return tr("The climb ends here") if quiz.missed else tr("A wise retreat")
