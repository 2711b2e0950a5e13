"""A player's game, whose points are stored once however many ways it ends."""

from game.trivia.files import TriviaError
from game.trivia.quiz import Quiz
from game.trivia.scores import Row, add_points
from game.trivia.setup import Setup


class QuizSession:
    def __init__(self, setup: Setup, nickname: str, quiz: Quiz) -> None:
        self.language, self.nickname, self.quiz = setup.language, nickname, quiz
        self._scores = setup.scores
        self.table: list[Row] = []
        """Empty until the points are stored."""
        self.error_text = ""
        """Why the last attempt to store them failed."""

    @property
    def total(self) -> str:
        return self.language.say("total", points=self.language.points(self.quiz.points))

    def store(self) -> None:
        if self.table:
            return
        try:
            self.table = add_points(self._scores, self.nickname, self.quiz.points)
            self.error_text = ""
        except TriviaError as error:
            self.error_text = self.language.say("not saved", reason=error.told(self.language))
