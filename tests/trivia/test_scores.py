import subprocess
import sys
from pathlib import Path

import pytest

from game.trivia.files import TriviaError
from game.trivia.scores import add_points, place_of, read_scores
from tests.support.sampling import sampled
from tests.trivia.sheets import write

ADD = """
import os, sys
from pathlib import Path
from game.trivia.scores import add_points
path = Path(sys.argv[1])
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "punti.txt"


@pytest.mark.parametrize(
    ("before", "nickname", "points", "after"),
    [
        ("Ada 4\nBo 1\nCy 1\nDi 0\n", "Eva", 2, "Ada 4\nEva 2\nBo 1\nCy 1\nDi 0\n"),
        ("Cy 1\nBo 1\nDi 0\n", "Ada", 1, "Cy 1\nBo 1\nAda 1\nDi 0\n"),
        ("Cy 3\nBo 1\n", "Bo", 2, "Cy 3\nBo 3\n"),
        ("Cy 3\nBo 1\n", "bO", 3, "Bo 4\nCy 3\n"),
        ("Niccolo\u0300 1\n", "NICCOLÒ", 1, "Niccolo\u0300 2\n"),
        ("Agent 47 1\nAgent 5\n", "agent  47", 1, "Agent 5\nAgent 47 2\n"),
        ("\nBo 1\r\n\r\n Ada\t03 \nBO 4", "Cy", 0, "Bo 5\nAda 3\nCy 0\n"),
        ("Ada 9\nBo 10\n", "7", 2, "Bo 10\nAda 9\n7 2\n"),
        ("Zoë 1\n".encode("cp1252"), "zoë", 1, "Zoë 2\n"),
        ("Zoë 1\n".encode("utf-16"), "Bo", 1, "Zoë 1\nBo 1\n"),
        ("", "Bo", 0, "Bo 0\n"),
    ],
)
def test_points_are_added(file, before, nickname, points, after):
    table = add_points(write(file, before), nickname, points)
    assert file.read_bytes() == after.encode()
    assert table == read_scores(file) and place_of(nickname, table) is not None


def test_a_missing_file_is_an_empty_table_and_is_created(tmp_path):
    file = tmp_path / "new" / "punti.txt"
    assert read_scores(file) == [] and not file.parent.exists()
    add_points(file, "Ada", 1)
    assert file.read_text() == "Ada 1\n"


@pytest.mark.parametrize(
    "row", ["Ada", "12", "Ada four", "Ada 1.5", "Ada -1", "Ada;4", "Ada 1,000"]
)
def test_an_unreadable_row_is_refused_and_the_file_left_alone(file, row):
    text = f"Bo 1\n\n{row}\n"
    with pytest.raises(TriviaError, match=r"punti\.txt, line 3: .*Mend the row"):
        add_points(write(file, text), "Bo", 1)
    assert file.read_text() == text


@pytest.mark.parametrize("nickname", ["{\\rtf1", "<?xml <Workbook x", "1 2 3", "# {points}"])
def test_no_nickname_makes_the_file_unreadable(file, nickname):
    add_points(file, nickname, 1)
    assert read_scores(file) == [(nickname, 1)]


def test_no_game_takes_the_file_past_what_can_be_read(file, monkeypatch):
    add_points(write(file, f"Ada {'9' * 100}\n"), "Ada", 1)
    monkeypatch.setattr("game.trivia.scores.LONGEST_FILE", 106)
    with pytest.raises(TriviaError, match="32 MiB"):
        add_points(file, "Bo", 1)
    assert read_scores(file) == [("Ada", 10**100 - 1)]


@pytest.mark.parametrize("count", sampled([3, 20], quick=[3]))
def test_games_that_end_together_all_count(file, count):
    script = ADD + "print(flush=True); input(); add_points(path, 'All', 1)\n"
    script += "add_points(path, sys.argv[2], 2)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-c", script, file]
    games = [subprocess.Popen([*command, f"P{number}"], **pipes) for number in range(count)]
    for game in games:
        game.stdout.readline()
    for game in games:
        game.stdin.write(b"\n")
        game.stdin.flush()
    for game in games:
        game.communicate()
    assert dict(read_scores(file)) == {"All": count} | {f"P{number}": 2 for number in range(count)}


def test_a_kill_in_mid_write_loses_no_row_and_leaves_no_lock(file):
    script = ADD + "os.fsync = lambda _: os._exit(9); add_points(path, 'Bo', 1)"
    assert subprocess.run([sys.executable, "-c", script, write(file, "Ada 2\n")]).returncode == 9
    assert add_points(file, "Cy", 1) == [("Ada", 2), ("Cy", 1)]


def test_the_released_format_opens():
    table = read_scores(Path(__file__).parents[1] / "fixtures" / "stored" / "punti.txt")
    assert table == [("Zoë", 12), ("Anna Maria", 7), ("Agent 47", 7), ("Надя", 3), ("Bo", 0)]
