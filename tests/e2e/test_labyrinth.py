import os
import subprocess
import sys

import pytest

from game.labyrinth.generator import generate_maze
from game.labyrinth.maze import OBSTACLES, toward
from game.labyrinth.run import Run
from tests.labyrinth.walks import places, routes
from tests.support.desktop import eventually, game

SEED = 54
COMMAND = [sys.executable, "-m", "game", "labyrinth"]
LINDAS_TOP = (213, 98, 221)
INK = (243, 231, 203)


def shows(program, colour, box):
    return colour in {each for _, each in program.screenshot().crop(box).getcolors(1 << 16)}


def wait_for_linda(program, cell):
    x, y = 80 + 80 * cell.x, 128 + 80 * cell.y  # The cell's middle, in a small maze.
    eventually(lambda: shows(program, LINDAS_TOP, (x - 8, y - 20, x + 8, y + 24)), cell)


@pytest.mark.slow
def test_a_maze_is_won_and_is_in_the_ranking_after_a_restart(tmp_path):
    run = Run(generate_maze("small", SEED), "linda")
    ways = routes(run, places(run, *OBSTACLES))[run.maze.exit]
    options = ("labyrinth", "--runner", "linda", "--size", "small", "--seed", SEED)
    with game(*options, cwd=tmp_path) as infame:
        infame.keys("A", "d", "a", "Return")
        infame.wait_for_title(f"Small maze {SEED}")
        cell = run.cell
        for first in range(0, len(ways), 3):  # Three taps can wait their turn.
            wait_for_linda(infame, cell)
            infame.keys(*(way.title() for way in ways[first : first + 3]))
            for way in ways[first : first + 3]:
                cell = toward(cell, way)
        infame.wait_for_title("Won")
    listing = subprocess.check_output([*COMMAND, "--ranking"], text=True).splitlines()[1].split()
    assert listing[:3] == ["small", "linda", "1"] and listing[-1] == "Ada"
    with game("labyrinth", "--runner", "linda", cwd=tmp_path) as infame:
        infame.keys("Down", "Down", "Return")
        infame.wait_for_title("Ranking")
        first_row = (60, 244, 1220, 272)
        eventually(lambda: shows(infame, INK, first_row), "the win in the table")
        infame.keys("Escape", "Escape")
        assert infame.process.wait(60) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can be without a display")
def test_with_no_display_the_command_says_so():
    blind = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "ARCADE_HEADLESS")}
    done = subprocess.run(COMMAND, env=blind, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and not done.stdout
