import os
import signal
import subprocess
import sys

import pytest

from game.trivia.questions import read_questions
from game.trivia.quiz import Quiz, quiz_dice
from tests.support.desktop import eventually, game
from tests.trivia.sheets import sheet, write

TRIVIA = ("trivia", "--lang", "en", "--seed", 3)
GOLD = (255, 201, 60)


def row_is_marked(program, place):
    """Whether that row of the table has the player's golden frame."""
    return program.screenshot().convert("RGB").getpixel((640, 149 + 44 * (place - 1))) == GOLD


@pytest.mark.slow
def test_a_quiz_is_played_and_found_in_the_table_after_a_restart(tmp_path):
    quiz = Quiz(read_questions(write(tmp_path / "domande.txt", sheet(2))), quiz_dice(3))
    scores = write(tmp_path / "punti.txt", "Cy 1\nBo 5\n")
    first = quiz.card.right
    quiz.answer(first)
    with game(*TRIVIA, cwd=tmp_path) as infame:
        infame.keys("Return", "A", "d", "a", "Return")
        for level, right in enumerate((first, quiz.card.right)):
            infame.wait_for_title(f"Level {level}")
            infame.keys(right + 1)
        infame.wait_for_title("You scored 2 points!")
    assert scores.read_text() == "Bo 5\nAda 2\nCy 1\n"
    with game(*TRIVIA, cwd=tmp_path) as infame:
        infame.keys("Up", "Return")
        infame.wait_for_title("Scores")
        eventually(lambda: row_is_marked(infame, 2), "Ada in second place")
        infame.keys("Escape", "Down", "Return", "Return")
        infame.wait_for_title("Level 0")
        infame.keys(first + 1)
        infame.wait_for_title("Level 1")
        infame.process.send_signal(signal.SIGTERM)
        infame.process.wait(60)
    assert scores.read_text() == "Bo 5\nAda 3\nCy 1\n"


@pytest.mark.slow
def test_with_no_display_the_terminal_is_suggested(tmp_path):
    if sys.platform != "linux":
        pytest.skip("only X11 can be without a display")
    hidden = ("DISPLAY", "ARCADE_HEADLESS")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-m", "game", "trivia"]
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert result.returncode == 1 and result.stderr.endswith("Or play here, with --terminal.\n")
