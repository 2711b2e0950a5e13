import hashlib
from collections import Counter
from functools import cache

import pytest

from game.labyrinth.generator import generate_maze
from game.labyrinth.maze import Thing
from game.labyrinth.run import Run
from game.labyrinth.tuning import LEAST_SHORTCUT, RULES_VERSION, RUNNERS, SIZES
from tests.labyrinth.walks import finish, routes, step, win_the_prize

SEEDS = {"small": 70, "medium": 30, "large": 8}
each_size = pytest.mark.parametrize("size", SIZES)
both = pytest.mark.parametrize("runner", RUNNERS)


@cache
def mazes(size):
    return [generate_maze(size, seed) for seed in (-1, 10**30, *range(SEEDS[size]))]


def guards(maze):
    return [cell for cell, thing in maze.things.items() if thing is Thing.GUARD]


def unguarded_step(run, way):
    step(run, way)
    assert run.cell not in guards(run.maze), run.maze.seed


@each_size
@both
def test_the_exit_is_reached_without_meeting_a_guard(size, runner):
    for maze in mazes(size):
        assert finish(Run(maze, runner), unguarded_step).won, maze.seed


@each_size
@both
def test_the_prize_is_won_without_meeting_a_guard(size, runner):
    for maze in mazes(size):
        run = win_the_prize(Run(maze, runner), unguarded_step)
        assert run.won and 4 * run.coins >= 3 * maze.coins, maze.seed


@each_size
def test_each_guard_stands_on_a_shortcut_that_pays_fonzie_for_the_duel(size):
    for maze in mazes(size):
        safe = len(routes(Run(maze, "fonzie"), guards(maze))[maze.exit])
        for guard in guards(maze):
            run = Run(maze, "fonzie")
            run.things = dict.fromkeys(guards(maze), Thing.GUARD)
            ways = routes(run, set(run.things) - {guard})[maze.exit]
            for way in ways:
                step(run, way)
            assert run.won and not run.sword and len(ways) <= safe - LEAST_SHORTCUT, maze.seed
            assert run.ticks < safe * RUNNERS["fonzie"].step_ticks


@each_size
def test_a_maze_has_its_loops_and_all_its_things(size):
    wanted = SIZES[size]
    for maze in mazes(size):
        assert len(maze.passages) == wanted.columns * wanted.rows
        gaps = sum(map(len, maze.passages.values())) // 2
        assert gaps - len(maze.passages) + 1 == wanted.loops + wanted.guards
        counts = Counter(f"{thing.value}s" for thing in maze.things.values())
        assert counts == {name: getattr(wanted, name) for name in wanted._fields[3:]}, maze.seed
        assert maze.start not in maze.things and maze.exit not in maze.things


@each_size
def test_seeds_give_different_mazes(size):
    assert len(set(map(fingerprint, mazes(size)))) == len(mazes(size))


def fingerprint(maze):
    cells = [
        (*cell, sorted(map(tuple, ways)), cell in maze.things and maze.things[cell].value)
        for cell, ways in sorted(maze.passages.items())
    ]
    return hashlib.sha256(repr((*maze.start, *maze.exit, cells)).encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    ("size", "seed", "pinned"),
    [
        ("small", 1, "f57f8cb60a91"),
        ("small", -5, "16247c561217"),
        ("medium", 482113, "f7d26bb8b791"),
        ("large", 7, "a245953b0032"),
    ],
)
def test_a_seed_is_the_same_maze_everywhere(size, seed, pinned):
    """If a change here is meant, raise the rules' version."""
    assert (RULES_VERSION, fingerprint(generate_maze(size, seed))) == (1, pinned)
