"""The rules of one quiz game, shared by the terminal and the window."""

from typing import NamedTuple

from game.core.dice import Dice, fresh_seed
from game.trivia.questions import QuestionLevels


class Card(NamedTuple):
    """A question as it is asked, with its answers shuffled."""

    level: int
    text: str
    answers: tuple[str, ...]
    right: int
    """An index into `answers`."""


def quiz_dice(seed: int | None) -> Dice:
    return Dice.seeded("trivia", fresh_seed() if seed is None else seed)


class Quiz:
    def __init__(self, questions: QuestionLevels, dice: Dice) -> None:
        self._questions, self._dice = questions, dice
        self.levels = len(questions)
        self.points = 0
        self.missed = False
        self.card = self._draw()
        """The question to answer, or the last one once the game is over."""

    @property
    def won(self) -> bool:
        return self.points == self.levels

    @property
    def over(self) -> bool:
        return self.missed or self.won

    def answer(self, index: int) -> bool:
        """Whether that answer is right. If it is, the next question is drawn."""
        if self.over:
            raise ValueError("the game is over")  # Not translated: a bug.
        answers = self.card.answers
        # Compared by text, so that a repeat of the right answer in the file also counts.
        if answers[index] != answers[self.card.right]:
            self.missed = True
            return False
        self.points += 1
        if not self.won:
            self.card = self._draw()
        return True

    def _draw(self) -> Card:
        question = self._dice.pick(self._questions[self.points])
        rest = [question.right, *question.wrong]
        answers = tuple(rest.pop(self._dice.between(0, len(rest) - 1)) for _ in range(len(rest)))
        return Card(self.points, question.text, answers, answers.index(question.right))
