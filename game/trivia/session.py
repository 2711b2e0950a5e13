"""One player's game. Its points are stored only once, however often `store` is called."""

from game.core.words import tr, trn
from game.trivia.files import TriviaError
from game.trivia.quiz import Quiz
from game.trivia.scores import Row, add_points
from game.trivia.setup import Setup


class QuizSession:
    def __init__(self, setup: Setup, nickname: str, quiz: Quiz) -> None:
        self.nickname, self.quiz = nickname, quiz
        self._scores, self._stored_points = setup.scores, 0
        self.table: list[Row] = []
        """Empty until the points are stored."""
        self.error_text = ""
        """Why the last attempt to store them failed."""

    @property
    def total(self) -> str:
        return trn("You scored {count} point!", "You scored {count} points!", self.quiz.points)

    def store(self) -> None:
        unstored = self.quiz.points - self._stored_points
        if self.table and not unstored:
            return
        try:
            self.table = add_points(self._scores, self.nickname, unstored)
            self._stored_points, self.error_text = self.quiz.points, ""
        except TriviaError as error:
            self.error_text = tr("The score was not saved. {reason}", reason=error)
