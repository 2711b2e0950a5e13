import pytest

from game.labyrinth.results import Result
from game.labyrinth.run import Run
from game.labyrinth.tuning import DUEL_TICKS, RUNNERS, SLIDE_TICKS
from tests.labyrinth.walks import NOON, drawn, step, walked

both = pytest.mark.parametrize("runner", RUNNERS)


@both
@pytest.mark.parametrize(("maze", "coins"), [("Sc.E", 1), ("SC.E", 10)])
def test_treasure_pays_once(runner, maze, coins):
    run = walked(maze, "rrlr", runner)
    assert run.coins == coins and not run.things


@both
@pytest.mark.parametrize(
    ("maze", "left"), [("S.C*E", 6), ("Sccccc*E", 1), ("Scccc*E", 0), ("Sccc*E", 0), ("S*E", 0)]
)
def test_a_bomb_takes_four_coins_or_all_there_are(runner, maze, left):
    run = walked(maze, "r" * maze.index("*"), runner)
    assert run.coins == left and not run.things and not run.over


@both
@pytest.mark.parametrize(("before", "lands"), [(0, 0), (2, 0), (4, 0), (5, 1), (8, 4)])
def test_a_banana_slides_five_back_but_not_past_the_start(runner, before, lands):
    run = walked("S" + "." * before + "bE", "r" * (before + 1), runner)
    assert run.cell == (lands, 0) and not run.things
    slid = before + 1 - lands
    assert run.ticks == (before + 1) * RUNNERS[runner].step_ticks + slid * SLIDE_TICKS


def test_a_slide_follows_the_way_taken_round_corners_and_through_doubling_back():
    maze = drawn("S..#E", "##..b")
    assert walked(maze, "rrdrr").cell == (0, 0)
    assert walked(maze, "rrdrlrr").cell == (2, 0)


def test_a_second_slide_goes_on_back_along_what_is_left_of_the_way():
    run = walked(drawn("S.......bE", "###b######"), "r" * 8 + "d")
    assert run.trail == [(0, 0)]


@both
@pytest.mark.parametrize("hazard", "b*G")
def test_a_slide_triggers_nothing_that_it_crosses_or_ends_on(runner, hazard):
    run = walked(f"SCi..{hazard}.{hazard}..bE", "r" * 10, runner)
    assert run.cell == (5, 0) and run.coins == 10 and not run.over
    assert set(run.things) == {(5, 0), (7, 0)} and run.sword == (runner == "fonzie")


@both
@pytest.mark.parametrize("hazard", "b*G")
def test_a_spell_covers_the_fifth_step_and_not_the_sixth(runner, hazard):
    run = walked(f"SCi{hazard * 6}E", "r" * 7, runner)
    assert (run.cell, run.coins, run.immunity, len(run.things)) == ((7, 0), 10, 0, 6)
    assert not run.over and run.sword == (runner == "fonzie")
    assert step(run, "right")[-1] in ("banana", "bomb", "guard", "duel")
    assert (8, 0) not in run.things


def test_a_spell_lets_treasure_be_taken_and_a_second_starts_the_count_again():
    run = walked("SicCi.E", "rrrr")
    assert (run.coins, run.immunity) == (11, 5)


def test_neither_standing_nor_a_wall_uses_up_a_spell():
    run = walked("Si.E", "ruu")
    for _ in range(100):
        run.tick()
    assert run.immunity == 5


def test_a_guard_that_was_passed_is_as_deadly_on_the_way_back():
    assert walked("SiG....E", "rrrrllr").immunity == 0
    assert walked("SiG....E", "rrrrrlll").lost


def test_a_guard_ends_lindas_run():
    run = walked("ScG.E", "rrrr")
    assert run.lost and not run.won and run.cell == (2, 0) and run.ticks == 16


def test_fonzie_beats_one_guard_and_falls_to_the_next():
    run = walked("SG.GE", "rrlr", "fonzie")
    assert not run.over and set(run.things) == {(3, 0)} and run.ticks == 4 * 16 + DUEL_TICKS
    assert step(run, "right") == ["step", "guard"] and run.lost


def test_linda_covers_two_cells_to_fonzies_one_and_triggers_both():
    runs = [Run(drawn("Scc.cC.c.E"), runner) for runner in ("fonzie", "linda")]
    for _ in range(4 * 16):
        for run in runs:
            run.tick("right")
    assert [(run.cell.x, run.coins) for run in runs] == [(4, 3), (8, 14)]


def test_the_clock_runs_from_the_first_step_to_the_exit():
    run = Run(drawn("S.E"), "linda")
    assert step(run, None) == [] and step(run, "up") == ["bump"] and run.ticks == 0
    step(run, "right")
    for _ in range(10):
        run.tick()
    assert step(run, "right") == ["step", "exit"] and run.won
    assert step(run, "left") == [] and run.ticks == 8 + 10 + 8


@pytest.mark.parametrize(
    ("maze", "prize"),
    [
        ("SCccEcccc", True),  # Exactly three quarters, a chest counted in.
        ("SCcEccccc", False),
        ("SccccccEC", False),  # What is left in a chest counts too.
        ("SCccEccccc", False),  # Twelve of seventeen: three quarters is not rounded down.
        ("SCcccEcccc", True),
        ("SC*E", False),  # It is what the runner finishes with.
    ],
)
def test_the_prize_takes_three_seconds_off(maze, prize):
    result = Result.of(walked(maze, "r" * 9), "Ada", NOON, 0)
    assert result.won and result.prize == prize
    assert result.final_time == result.time - 300 * prize


def test_a_lost_run_has_no_prize():
    result = Result.of(walked("SCGE", "rr"), "Ada", NOON, 0)
    assert (result.won, result.prize, result.coins, result.time) == (False, False, 10, 27)
