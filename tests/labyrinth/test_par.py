from functools import cache
from statistics import pstdev

import pytest

from game.labyrinth.generator import generate_maze
from game.labyrinth.par import par_run
from game.labyrinth.results import Result, total_of
from game.labyrinth.tuning import RUNNERS, SIZES
from tests.labyrinth.players import SIMPLE_PLAYERS, gatherer, straight
from tests.labyrinth.walks import NOON, drawn
from tests.support.sampling import sampled

MAZES = {"small": 10, "medium": 10, "large": 3}
each_size = pytest.mark.parametrize("size", sampled(SIZES, quick=["small"]))
both = pytest.mark.parametrize("runner", RUNNERS)


@cache
def pars(size, runner):
    return [par_run(generate_maze(size, 5000 + n), runner) for n in range(MAZES[size])]


@each_size
@both
def test_par_wins_the_prize_beats_running_straight_and_yields_to_no_simple_player(size, runner):
    for par in pars(size, runner):
        totals = {name: total_of(play(par.maze, runner)) for name, play in SIMPLE_PLAYERS.items()}
        assert par.won and par.has_prize_coins, par.maze.seed
        assert total_of(par) <= min(totals.values()), (par.maze.seed, totals)
        assert total_of(par) < totals["straight"] - 1000, par.maze.seed


@each_size
def test_coins_pay_even_fonzie_when_he_fetches_them_all_with_no_plan(size):
    mazes = [par.maze for par in pars(size, "fonzie")]
    wins = sum(total_of(gatherer(m, "fonzie")) < total_of(straight(m, "fonzie")) for m in mazes)
    assert wins >= 0.9 * len(mazes)


@pytest.mark.slow
@both
def test_equally_good_runs_of_different_mazes_score_alike(runner):
    results = [Result.of(par, "Ada", NOON, total_of(par)) for par in pars("medium", runner)]
    slower = [result._replace(time=result.time * 6 // 5) for result in results]
    assert {result.score for result in results} == {0}
    assert pstdev(r.score for r in slower) < pstdev(r.total for r in slower) / 3


def ring(thing, depth):
    """Going round `thing` takes twice `depth` more steps than going through it."""
    return drawn(f"SCC.{thing}.E", *["##.##.#"] * (depth - 1), "##....#")


@pytest.mark.parametrize(
    ("thing", "runner", "depth", "crosses"),
    [
        ("G", "fonzie", 2, True),
        ("G", "linda", 12, False),
        ("b", "linda", 3, False),
        ("b", "linda", 6, True),
        ("*", "fonzie", 7, False),
        ("*", "fonzie", 9, True),
    ],
)
def test_par_takes_a_shortcut_only_where_it_pays(thing, runner, depth, crosses):
    par = par_run(ring(thing, depth), runner)
    assert par.won and bool(par.things) != crosses


def test_par_gets_linda_past_a_guard_with_a_spell():
    par = par_run(drawn("i####", "S.G.E", *[".##.#"] * 3, "....#"), "linda")
    assert par.won and par.ticks == 6 * 8


def test_par_spends_the_sword_once_and_on_the_better_guard():
    maze = drawn("S.G...G.E", ".##.#.#.#", "....#.#.#", "#####.#.#", "#####...#")
    par = par_run(maze, "fonzie")
    assert par.won and set(par.things) == {(2, 0)}


@pytest.mark.parametrize(("runner", "coins"), [("fonzie", 10), ("linda", 11)])
def test_par_leaves_a_coin_that_costs_more_than_its_second(runner, coins):
    par = par_run(drawn("SC..E", "##.##", "##.##", "##c##"), runner)
    assert par.coins == coins
