"""Reads `domande.txt`.

Each question is six non-blank lines. Blank lines cannot be relied on to separate questions, and an
answer may be a number. Blank lines and question marks are used only to locate a mistake.
"""

from itertools import count
from pathlib import Path
from typing import NamedTuple

from game.core.words import mark, tr
from game.trivia.files import TriviaError, excerpt, read_lines, whole_number

_LINES = 6
_TOO_SHORT = mark(
    'The question "{text}" has only {count} of its 6 lines. It needs the text, the level, the '
    "right answer and three wrong ones."
)
_TOO_LONG = mark(
    '"{text}" is a seventh line of the question at line {start}. Keep only the right answer and '
    "three wrong ones."
)
_BAD_LEVEL = mark(
    'The level "{text}" is not a number. Write a whole number, 0 or more, on the line after the '
    "question's text."
)


class Question(NamedTuple):
    text: str
    right: str
    wrong: tuple[str, ...]


QuestionLevels = tuple[tuple[Question, ...], ...]
"""The questions of each level, from level 0 up. No level is empty."""


def read_questions(path: Path) -> QuestionLevels:
    """Raises `TriviaError`."""
    source = _QuestionLines(path)
    levels: dict[int, list[Question]] = {}
    first_lines: dict[int, int] = {}
    for start in range(0, len(source.lines), _LINES):
        level = source.level_of(start)
        text, _, right, *wrong = source.lines[start : start + _LINES]
        if level not in levels:
            levels[level], first_lines[level] = [], source.numbers[start + 1]
        levels[level].append(Question(text, right, tuple(wrong)))
    if not levels:
        fault = tr(
            "It holds no questions. Write six lines for each: the text, the level, the right "
            "answer and three wrong ones."
        )
        raise TriviaError(path, fault)
    if max(levels) >= len(levels):
        gap = next(level for level in count() if level not in levels)
        above = min(level for level in levels if level > gap)
        fault = tr(
            "No question has level {level}, though line {line} has level {above}. Add one, or "
            "renumber the levels so that they run from 0 without gaps.",
            level=gap,
            above=above,
            line=first_lines[above],
        )
        raise TriviaError(path, fault)
    return tuple(tuple(levels[level]) for level in range(len(levels)))


class _QuestionLines:
    """The lines that are not blank, each with its number in the file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        lines = read_lines(path)
        self.numbers = [number for number, line in enumerate(lines, 1) if line]
        self.lines = [line for line in lines if line]

    def level_of(self, start: int) -> int:
        """The level of the question at `start`. Raises `TriviaError` if it is malformed."""
        level = self._number(start + 1)
        if level is None:
            raise self._without_level(start)
        end = self._next_question_within(start) or len(self.lines)
        if end - start < _LINES:
            raise self._fault(_TOO_SHORT, start, count=end - start)
        return level

    def _without_level(self, start: int) -> TriviaError:
        question_follows = self._may_start(start + 1) and self._after_blank(start + 1)
        alone = question_follows or start + 1 == len(self.lines)
        surplus = alone or any(map(self._surely_starts, range(start + 1, start + 4)))
        if start and surplus and not self._after_blank(start) and self.lines[start][-1] != "?":
            return self._fault(_TOO_LONG, start, start=self.numbers[start - _LINES])
        if alone:
            return self._fault(_TOO_SHORT, start, count=1)
        return self._fault(_BAD_LEVEL, start + 1)

    def _next_question_within(self, start: int) -> int | None:
        end = min(start + _LINES, len(self.lines))
        inside = range(start + 2, end)
        if end == len(self.lines) or self._may_start(end):
            # Six lines fit, so a question starts earlier only if it has a blank line and a "?".
            asking = (at for at in inside if self.lines[at][-1] == "?")
            return next(
                (at for at in asking if self._after_blank(at) and self._may_start(at)), None
            )
        if self._after_blank(end):
            return None  # The fault is the next question's.
        openings = [at for at in inside if self._may_start(at)]
        likeliest = [at for at in openings if self._surely_starts(at)]
        if not likeliest and not any(map(self._surely_starts, range(end, end + 3))):
            # With no other clue, a number where the next question should start is its level.
            likeliest = [at for at in openings[-1:] if self._number(end) is not None]
        return next(iter(likeliest), None)

    def _may_start(self, at: int) -> bool:
        """Whether line `at` is text with a number below it, as at the start of a question."""
        return self._number(at + 1) is not None and self._number(at) is None

    def _surely_starts(self, at: int) -> bool:
        return self._may_start(at) and (self._after_blank(at) or self.lines[at][-1] == "?")

    def _after_blank(self, at: int) -> bool:
        return at > 0 and self.numbers[at] > self.numbers[at - 1] + 1

    def _number(self, at: int) -> int | None:
        return whole_number(self.lines[at]) if at < len(self.lines) else None

    def _fault(self, fault: str, at: int, /, **details: object) -> TriviaError:
        text = excerpt(self.lines[at])
        return TriviaError(self._path, tr(fault, text=text, **details), self.numbers[at])
