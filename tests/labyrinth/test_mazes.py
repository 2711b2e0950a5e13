import hashlib
from collections import Counter
from datetime import date
from functools import cache

import pytest

from game.core.dice import daily_seed
from game.labyrinth import tuning
from game.labyrinth.generator import generate_maze
from game.labyrinth.maze import OBSTACLES, Thing, distances
from game.labyrinth.par import par_run
from game.labyrinth.results import total_of
from game.labyrinth.rules import CURRENT
from game.labyrinth.run import Run
from game.labyrinth.tuning import RUNNERS, SIZES
from tests.labyrinth.walks import step, win_the_prize
from tests.support.sampling import sampled, slow

SEEDS = {"small": 40, "medium": 16, "large": 5}
each_size = pytest.mark.parametrize("size", sampled(SIZES, quick=["small"]))


@cache
def mazes(size):
    return [generate_maze(size, seed) for seed in (-1, 10**30, *range(SEEDS[size]))]


def clean_step(run, way):
    assert set(step(run, way)) <= {"step", "coin", "chest", "exit"}, run.maze.seed


def clean_steps(maze, cell):
    return distances(maze.passages, [cell], maze.cells_of(*OBSTACLES))


@each_size
def test_the_flag_and_every_coin_are_reached_without_meeting_an_obstacle(size):
    for maze in mazes(size):
        run = win_the_prize(Run(maze, "linda"), clean_step)
        assert run.won and run.coins == maze.coins, maze.seed


@each_size
def test_each_obstacle_stands_on_a_shortcut_that_is_worth_its_price_to_fonzie(size):
    pace = RUNNERS["fonzie"].step_ticks
    prices = {
        Thing.GUARD: tuning.DUEL_TICKS,
        Thing.BANANA: tuning.SLIDE_CELLS * (tuning.SLIDE_TICKS + pace),
        Thing.BOMB: tuning.BOMB_COINS * 60,
    }
    for maze in mazes(size):
        for cell in maze.cells_of(*OBSTACLES):
            (one, other), thing = maze.passages[cell], maze.things[cell]
            saved = clean_steps(maze, one)[other] - 2
            assert saved >= tuning.LEAST_SAVING[thing.value] and saved * pace > prices[thing]


@each_size
def test_half_the_chests_are_behind_an_obstacle_and_each_spell_can_cover_one(size):
    for maze in mazes(size):
        sides = {side for cell in maze.cells_of(*OBSTACLES) for side in maze.passages[cell]}
        assert 2 * len(sides.intersection(maze.cells_of(Thing.CHEST))) >= SIZES[size].chests
        covered = [clean_steps(maze, cell) for cell in maze.cells_of(Thing.BOMB, Thing.GUARD)]
        for spell in maze.cells_of(Thing.SPELL):
            assert min(steps[spell] for steps in covered) <= 5, maze.seed


@each_size
def test_a_maze_has_its_loops_and_all_its_things(size):
    wanted = SIZES[size]
    for maze in mazes(size):
        assert len(maze.passages) == wanted.columns * wanted.rows
        gaps = sum(map(len, maze.passages.values())) // 2
        assert gaps - len(maze.passages) + 1 == wanted.loops + len(maze.cells_of(*OBSTACLES))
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
    ("size", "seed", "pinned", "pars"),
    [
        ("small", 1, "1ade10629acc", [-3113, -4100]),
        ("small", -5, "cd74cd59f439", [-2788, -3900]),
        ("medium", 482113, "5d80d5725318", [-4653, -6188]),
        slow("large", 7, "5499a81c30f1", [-9560, -13700]),
    ],
)
def test_a_seed_is_the_same_maze_with_the_same_pars_everywhere(size, seed, pinned, pars):
    """If a change here is meant, add a row of rules."""
    maze = generate_maze(size, seed)
    assert (CURRENT.number, fingerprint(maze)) == (2, pinned)
    assert [total_of(par_run(maze, runner)) for runner in RUNNERS] == pars


def test_the_seed_of_a_day_is_its_date():
    assert daily_seed(date(2027, 3, 4)) == 20270304
