"""A room that can no longer be solved is told at once, and never falsely."""

import random

import pytest

from game.dungeon.analysis.course import course
from game.dungeon.analysis.search import Budget, Search
from game.dungeon.analysis.stranding import Stranded, stranded
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.world import World
from game.level.campaign.loading import load_campaign
from game.storage.paths import bundled
from tests.support.puzzles import puzzle
from tests.support.rooms import campaign, enemy, grid, mashing, room, run, until, valid

OUT = {"A2": 1, "rest": "W"}


def slay(world, kind):
    enemy(world, kind).health = 0
    run(world, ticks=1)


def test_slaying_the_only_enemy_that_can_light_the_brazier():
    world = room("P GATE B\nW W W\nBRAZIER F . K3", **OUT)
    assert stranded(world) is None
    slay(world, "K3")
    assert stranded(world) is Stranded.BY_A_MISTAKE
    world.retry()
    assert stranded(world) is None


def test_slaying_the_archer_that_has_to_shoot_the_last_guard():
    world = room("P . . ARCHER PIT K\nBARS\nB", **OUT, awake=False)
    assert stranded(world) is None
    slay(world, "ARCHER")
    assert stranded(world) is Stranded.BY_A_MISTAKE


def test_boots_would_get_the_player_to_that_guard():
    assert stranded(room("P BOOTS PIT K\nBARS\nB", **OUT)) is None


def test_spending_the_only_key_on_the_wrong_lock():
    world = room("P KEY LOCK GEM\nLOCK\nB", **OUT)
    until(world, lambda: world.player.inventory, "right")
    assert stranded(world) is None
    run(world, "right", seconds=1)
    assert stranded(world) is Stranded.BY_A_MISTAKE


def test_stepping_off_a_block_on_the_side_with_no_switch():
    world = room("P BLUE . RED BLUE B\nW SWITCH", **OUT)
    until(world, lambda: world.player.x > 2.45, "right")
    run(world, "down+attack", ticks=30)
    run(world, ticks=30)
    assert stranded(world) is None
    run(world, "right", seconds=1)
    assert stranded(world) is Stranded.BY_A_MISTAKE


@pytest.mark.parametrize("picture", ["P KEY LOCK . LOCK B", "P PIT B", "P B KING", "P CRATE B W F"])
def test_a_room_that_never_could_be_solved_is_told_apart(picture):
    assert stranded(room(picture, **OUT)) is Stranded.FROM_THE_START


@pytest.mark.parametrize(
    "picture",
    [
        "P CRACK B",
        "P KEY LOCK KEY LOCK B\nLOCK",
        "P F CRATE CRATE B\nW W W BRAZIER",
        "P RED B\nPIT\nARCHER SWITCH",
        "P BARS B\nW\nK SPIKES",
        "P CRATE B\nPIT\nF G",
        "P B F KING",
    ],
)
def test_a_far_fetched_solution_counts(picture):
    assert stranded(room(picture, **OUT, awake=False)) is None


@pytest.mark.parametrize(("next_door", "verdict"), [("M", Stranded.BY_A_MISTAKE), ("F", None)])
def test_losing_the_way_on_counts_unless_fire_could_be_fetched(next_door, verdict):
    pen = grid(". B GATE .\nW CRATE W\nW F . K3", A2=0, F2=2, rest="W", B3="BRAZIER", B4="W")
    world = World(campaign({0: valid(0, D5="B", J5=next_door), 1: pen, 2: valid(2)}), 0)
    world.enter(world._leave_by(world.room_state.room.find("1")[0]))
    assert world.number == 1 and stranded(world) is None
    slay(world, "K3")
    assert stranded(world) is verdict


def wander(world, seed, ticks):
    """Yields after every half second of random keys, which no harm cuts short."""
    number = world.number
    for tick, controls in enumerate(mashing(seed, ticks, attack=0.4)):
        world.step(controls._replace(dash=tick % 50 == 0))
        world.player.health = world.player.full_health
        if world.number != number:
            return
        if tick % 30 == 0:
            yield


def check_by_wandering(level, seed, ticks):
    """Enemies drop dead at random too. Returns whether the player was ever told."""
    planned = course(level, "easy")
    crossing, dice = planned.crossings[0], random.Random(seed)
    world, told = planned.start(crossing, seed), None
    at_first = stranded(world)
    for _ in wander(world, seed, ticks):
        state = world.room_state
        if state.enemies and dice.random() < 0.25 and not told:
            dice.choice(state.enemies).health = 0
            world.step(Controls())
        verdict = stranded(world)
        assert verdict or not told, "it was stranded, and then was not"
        if verdict and not (told or at_first):
            assert Search(world.copy(), crossing.target, Budget(3000)).find() is None
        told = verdict
    assert not (told and world.number != level.number), "it was stranded, and then got out"
    return bool(told and not at_first)


@pytest.mark.parametrize("count", [2, pytest.param(40, marks=pytest.mark.slow)])
def test_no_wanderer_in_a_random_puzzle_is_told_falsely(count):
    for seed in range(count):
        level = campaign({1: puzzle(seed)}).levels[1]
        planned = course(level, "normal")
        assert stranded(planned.start(planned.crossings[0], 0)) is None
        check_by_wandering(level, seed, 600)


@pytest.mark.slow
def test_no_wanderer_in_a_bundled_puzzle_is_told_falsely_and_some_are_told():
    levels = load_campaign(bundled("levels")).levels.values()
    puzzles = [level for level in levels if level.room.find("GATE", "BARS", "CRATE", "SWITCH")]
    assert sum(check_by_wandering(level, level.number, 900) for level in puzzles) >= 3
