"""Plays the quiz in a terminal."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from game.core.words import tr
from game.storage.preferences.nickname import clean_nickname
from game.trivia.console import Console
from game.trivia.questions import QuestionLevels
from game.trivia.quiz import Quiz, quiz_dice
from game.trivia.session import QuizSession
from game.trivia.setup import Setup

_NUMBERS = ("1", "2", "3", "4")
# Ctrl+C, `kill`, and the terminal's window closing, which Windows has no signal for.
_STOPS = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def play_in_terminal(setup: Setup, levels: QuestionLevels, console: Console) -> QuizSession | None:
    """Play one game and store its score, however it ends. None if no nickname was entered."""
    quiz = Quiz(levels, quiz_dice(setup.seed))
    session = None
    with _stopping_once() as disarm:
        try:
            session = QuizSession(setup, _ask_nickname(console), quiz)
            while not quiz.over:
                _ask_question(console, quiz)
            disarm()
        except (EOFError, KeyboardInterrupt):
            disarm()
        if session:
            console.say(session.total)
            session.store()
    return session


def _ask_nickname(console: Console) -> str:
    while True:
        typed = console.ask(tr("Enter your nickname: "))
        try:
            return clean_nickname(typed)
        except ValueError:
            console.say(tr("A nickname is 1 to 32 printable characters."))


def _ask_question(console: Console, quiz: Quiz) -> None:
    card = quiz.card
    if card.level:
        console.say()
    console.say(tr("Level {level}) {text}", level=card.level, text=card.text))
    for number, answer in zip(_NUMBERS, card.answers, strict=True):
        console.say(f"{number}. {answer}")
    while (reply := console.ask(tr("Enter your answer: ")).strip()) not in _NUMBERS:
        console.say(tr("Answer with a number from 1 to 4."))
    right = quiz.answer(_NUMBERS.index(reply))
    wrong = tr("Wrong answer! The correct answer was: {number}", number=_NUMBERS[card.right])
    console.say(tr("Correct answer!") if right else wrong)


@contextmanager
def _stopping_once() -> Iterator[Callable[[], None]]:
    """The first signal raises `KeyboardInterrupt`. The rest are ignored, so the score saves."""
    armed = True

    def disarm() -> None:
        nonlocal armed
        armed = False

    def stop(number: int, frame: FrameType | None) -> None:
        if armed:
            disarm()
            raise KeyboardInterrupt

    before = {number: signal.signal(number, stop) for number in _STOPS}
    try:
        yield disarm
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
