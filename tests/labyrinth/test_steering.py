import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.labyrinth.run import Run
from game.labyrinth.steering import Steering
from game.labyrinth.tuning import RUNNERS
from tests.labyrinth.walks import drawn

CORRIDOR = "S" + "." * 60 + "E"
SIDE_TURNING = ("S......E", "###.####", "###.####")
both = pytest.mark.parametrize("runner", RUNNERS)


class Player:
    def __init__(self, *rows, runner="linda"):
        self.run = Run(drawn(*rows), runner)
        self.steering, self.held, self.heard = Steering(self.run), set(), []

    def hold(self, way, ticks=0):
        self.held.add(way)
        self.steering.press(way)
        return self.wait(ticks)

    def tap(self, way, ticks=0):
        self.hold(way, ticks).held.discard(way)
        return self

    def wait(self, ticks=100):
        for _ in range(ticks):
            self.heard += [event.name for event in self.steering.tick(self.held)]
        return self


@both
@pytest.mark.parametrize("ticks", [0, 1, 8])
def test_a_tap_is_one_step(runner, ticks):
    assert Player(CORRIDOR, runner=runner).tap("right", ticks).wait().run.cell == (1, 0)


@both
def test_a_held_key_runs_with_no_pause_between_steps(runner):
    player = Player(CORRIDOR, runner=runner).hold("right", 10 * RUNNERS[runner].step_ticks)
    assert player.run.cell == (10, 0)


@both
@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12)), max_size=18))
def test_no_tapping_gets_ahead_of_holding(runner, rhythm):
    tapper, holder = (
        Player(CORRIDOR, runner=runner),
        Player(CORRIDOR, runner=runner).hold("right"),
    )
    for down, up in rhythm:
        tapper.tap("right", down).wait(up)
        assert tapper.run.cell <= holder.wait(down + up).run.cell


def test_quick_taps_are_taken_in_order():
    player = Player("S.#", "#.E").tap("right").tap("down").tap("right")
    assert player.wait(24).run.won


def test_a_flurry_of_taps_runs_on_for_three_steps_at_most():
    player = Player(CORRIDOR)
    for _ in range(20):
        player.tap("right")
    assert player.wait().run.cell == (3, 0)


@pytest.mark.parametrize(("tick", "cell"), [(2, (7, 0)), (5, (3, 1)), (23, (3, 1)), (25, (7, 0))])
def test_a_turn_tapped_a_little_early_is_taken_at_the_opening(tick, cell):
    assert Player(*SIDE_TURNING).hold("right", tick).tap("down").wait().run.cell == cell


def test_a_turn_that_is_held_waits_for_its_opening_and_loses_no_time():
    player = Player(*SIDE_TURNING).hold("right", 1).hold("down", 5 * 8 - 1)
    assert player.run.cell == (3, 2) and "bump" not in player.heard


def test_a_wall_is_bumped_once_and_opposite_keys_do_not_pace_to_and_fro():
    player = Player(CORRIDOR).hold("left", 50)
    assert player.heard == ["bump"]
    player = Player(CORRIDOR).hold("right", 16).hold("left", 100)
    assert player.run.cell == (0, 0) and player.heard.count("step") == 4


def test_a_slide_drops_waiting_taps_but_not_a_held_key():
    assert Player("Sb..E").tap("right").tap("right").tap("right").wait().run.cell == (0, 0)
    assert Player("Sb..E").hold("right", 100).run.won
