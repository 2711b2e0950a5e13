import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from game.cli.main import main
from game.trivia.questions import read_questions
from game.trivia.quiz import Quiz, quiz_dice
from tests.trivia.sheets import question, sheet, write

PLAY = ["trivia", "--terminal", "--seed", "5"]
SCORES = Path("punti.txt")
DIALOGUE = """\
Inserisci il tuo nickname: Marta
Livello 0) Riddle 0?
1. Never
2. No
3. Hardly
4. Yes 0
Inserisci la risposta: 4
Risposta corretta!

Livello 1) Riddle 1?
1. Hardly
2. Never
3. No
4. Yes 1
Inserisci la risposta: 1
Risposta sbagliata! La risposta corretta era: 4
Hai totalizzato 1 punto!
"""


@pytest.fixture(autouse=True)
def right(tmp_path, monkeypatch):
    """The number of each level's right answer, in a folder with three levels."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    quiz = Quiz(read_questions(write(Path("domande.txt"), sheet(3))), quiz_dice(5))
    numbers = []
    while not quiz.over:
        numbers.append(quiz.card.right + 1)
        quiz.answer(quiz.card.right)
    return numbers


def play(*replies, options=(), charset="utf-8"):
    typed = b"".join((r if isinstance(r, bytes) else str(r).encode()) + b"\n" for r in replies)
    runner = CliRunner(charset=charset)
    return runner.invoke(main, [*PLAY, *options], typed, catch_exceptions=False)


def start(*flags, stderr=subprocess.PIPE):
    """A real game, as far as its first prompt."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": stderr}
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    command = [sys.executable, *flags, "-m", "game", *PLAY]
    return subprocess.Popen(command, env=environment, text=True, bufsize=1, **pipes)


def reach_level_one(game, right):
    game.stdin.write(f"Ada\n{right[0]}\n")
    assert any(line.startswith("Level 1)") for line in game.stdout)


def test_the_italian_dialogue_line_for_line():
    result = play("Marta", 4, 1, options=["--lang", "it"])
    assert result.stdout == DIALOGUE
    assert (result.exit_code, result.stderr, SCORES.read_text()) == (0, "", "Marta 1\n")


def test_the_top_level_ends_the_game(right):
    result = play("Ada", *right, "never read")
    assert result.stdout.endswith("Correct answer!\nYou scored 3 points!\n")
    assert SCORES.read_text() == "Ada 3\n"


def test_anything_else_is_explained_and_costs_nothing(right):
    nicknames = ["", "  ", "x" * 33, "a\tb", "\x1b[2J", "x" * 10000]
    answers = ["", "0", "5", "one", "1 2", "12", "²", b"\xff\x81"]
    output = play(*nicknames, " Ada Lee ", *answers, f" {right[0]} \r").stdout
    assert output.count("A nickname is 1 to 32") == len(nicknames) and "\x1b" not in output
    assert output.count("a number from 1 to 4") == len(answers) and output.count("Level 0)") == 1
    assert SCORES.read_text() == "Ada Lee 1\n"


def test_the_end_of_input_saves_the_points_so_far(right):
    assert play().exit_code == 0 and not SCORES.exists()
    assert play("Bo", options=["--lang", "it"]).stdout.endswith(": \nHai totalizzato 0 punti!\n")
    assert play("Ada", *right[:2]).exit_code == 0
    assert SCORES.read_text() == "Ada 2\nBo 0\n"


@pytest.mark.parametrize(
    ("charset", "nickname", "shown"),
    [
        ("ascii", "Zoë".encode(), 'Piu "pi" o ??'),
        ("latin-1", b"Zo\xeb", 'Più "pi" o ??'),
        ("cp850", b"Zo\x89", 'Più "pi" o ??'),
        ("utf-8", "\ufeffZoë".encode(), "Più “pi” o π?"),
        ("utf-8", b"Zo\xeb", "Più “pi” o π?"),
    ],
)
def test_any_terminal_encoding_plays(charset, nickname, shown):
    write(Path("domande.txt"), question(0, "Più “pi” o π?"))
    assert f"Level 0) {shown}\n" in play(nickname, charset=charset).stdout
    assert SCORES.read_bytes() == "Zoë 0\n".encode()


@pytest.mark.parametrize("name", ["domande.txt", "punti.txt"])
def test_a_bad_file_is_refused_before_play(name):
    write(Path(name), "\nOops\n")
    result = play("Ada", 1)
    assert (result.exit_code, result.stdout, Path(name).read_text()) == (1, "", "\nOops\n")
    assert result.stderr.startswith(f"Error: {name}, line 2: ")
    assert f"{name}, riga 2: " in play(options=["--lang", "it"]).stderr


def test_a_score_that_cannot_be_stored_is_still_shown(right, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("game.trivia.scores.write_atomically", fail)
    result = play("Ada", right[0])
    assert result.exit_code == 1 and result.stdout.endswith("You scored 1 point!\n")
    assert "not saved. punti.txt: It cannot be written (No space left" in result.stderr


def test_elsewhere_the_bundled_questions_and_the_data_folder_are_used(home, monkeypatch):
    Path("domande.txt").unlink()
    monkeypatch.setenv("LC_ALL", "it_IT.UTF-8")
    monkeypatch.delenv("INFAME_LANG")
    assert "Livello 0)" in play("Ada").stdout
    assert (home / "punti.txt").read_text() == "Ada 0\n" and not SCORES.exists()


def test_wrong_usage():
    assert play(options=["--lang", "fr"]).exit_code == play(options=["--seed", "x"]).exit_code == 2


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGHUP"])
def test_being_stopped_saves_the_points_so_far(right, stop):
    with start() as game:
        reach_level_one(game, right)
        game.send_signal(signal.Signals[stop])
        assert game.stdout.read().endswith("You scored 1 point!\n")
        assert (game.wait(), game.stderr.read(), SCORES.read_text()) == (0, "", "Ada 1\n")


def test_a_closed_pipe_saves_the_points_and_arcade_is_never_imported(right):
    log = Path("imports.log")  # It would fill a pipe on Windows.
    with log.open("w") as stderr, start("-X", "importtime", stderr=stderr) as game:
        reach_level_one(game, right)
        game.stdout.close()
        game.stdin.write(f"{right[1] % 4 + 1}\n")
    errors = log.read_text()
    assert (game.returncode, SCORES.read_text()) == (0, "Ada 1\n")
    assert all(line.startswith("import time:") for line in errors.splitlines())
    assert "game.trivia" in errors and "arcade" not in errors and "pyglet" not in errors
