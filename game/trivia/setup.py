"""Which files a game uses."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from game.storage.paths import bundled, home
from game.storage.preferences.languages import language
from game.trivia.questions import QuestionLevels, read_questions
from game.trivia.scores import read_scores

_QUESTIONS = Path("domande.txt")
_SCORES = Path("punti.txt")


@dataclass(frozen=True)
class Setup:
    """What the user chose. Each file that was not chosen has its default."""

    chosen_questions: Path | None = None
    chosen_scores: Path | None = None
    seed: int | None = None
    local: bool = field(default_factory=lambda: os.path.lexists(_QUESTIONS))
    """Whether the current folder has questions. Checked once, so a game keeps the same files."""

    @property
    def own_questions(self) -> Path | None:
        return self.chosen_questions or (_QUESTIONS if self.local else None)

    @property
    def questions(self) -> Path:
        """The user's own, or the bundled ones: in English, unless the language in use has some."""
        folder = bundled("assets") / "questions"
        translated = folder / f"{language()}.txt"
        return self.own_questions or (translated if translated.exists() else folder / "en.txt")

    @property
    def scores(self) -> Path:
        return self.chosen_scores or (_SCORES if self.local else home() / _SCORES)

    def load(self) -> QuestionLevels:
        """Raises `TriviaError` for either file, so that a bad score file is found before play."""
        questions = read_questions(self.questions)
        read_scores(self.scores)
        return questions
