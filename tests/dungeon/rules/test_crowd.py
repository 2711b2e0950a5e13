"""Beyond the nearest ten, smart skeletons follow as a crowd."""

import math
from dataclasses import replace
from itertools import combinations

import pytest

from game.dungeon.rules.arrows import Arrow
from game.dungeon.rules.events import FirePassed, Slain
from game.dungeon.rules.fire import ignite
from game.dungeon.rules.geometry import centre
from game.dungeon.rules.movement import cells_under
from game.dungeon.rules.tuning import GRACE, NUDGE
from game.dungeon.rules.versions import CURRENT
from tests.support.rooms import grid, keys, mashing, room, run, scattered, world_of
from tests.support.sweeps import sweep

NO_CROWD = replace(CURRENT, crowd_front=None)
HORDE = {f"{x}{y}": "K3" for x in "LMNOPQRS" for y in range(3, 8)}
BLOCKS = {"W": 0.06, "M": 0.05, "F": 0.03, "PIT": 0.02, "RED": 0.05, "BLUE": 0.05}


def live_through(world, inputs):
    """Yields the enemies after each tick."""
    for controls in inputs:
        world.player.health = 10
        world.step(controls)
        yield world.room_state.enemies


def states(world, inputs):
    return [[(e.at, e.health, e.stance) for e in now] for now in live_through(world, inputs)]


def wait(world, seconds):
    *_, enemies = live_through(world, [keys()] * round(60 * seconds))
    return sorted(enemies, key=lambda each: math.dist(each.at, world.player.at))


@pytest.mark.parametrize("seed", sweep(range(10), range(1)))
@pytest.mark.parametrize("count", [10, 16])
def test_only_more_than_ten_make_a_crowd(seed, count):
    layout = scattered(seed, ["K3"] * count + ["K", "K2"], W=0.08, M=0.05, F=0.03)
    inputs = mashing(seed, 200, attack=0.2)
    runs = (states(world_of(layout, rules=rules), inputs) for rules in (CURRENT, NO_CROWD))
    assert (next(runs) == next(runs)) == (count <= 10)


def test_a_crowd_files_through_a_gap_and_closes_round_the_player():
    world = room(E5="P", **HORDE, **{f"J{y}": "W" for y in range(2, 10) if y not in (7, 8)})
    crowd = wait(world, 14)
    assert math.dist(crowd[-1].at, world.player.at) < 5
    assert len(world.player.among(crowd)) >= 3
    assert min(math.dist(a.at, b.at) for a, b in combinations(crowd, 2)) > 0.45


def test_a_crowd_with_no_way_in_comes_as_near_as_it_can():
    world = room(C5="P", **HORDE, **{f"E{y}": "M" for y in range(2, 10)})
    assert all(5 < each.x < 10.5 for each in wait(world, 8))


@pytest.mark.parametrize("seed", sweep(range(10), range(1)))
def test_nobody_meets_a_trap_or_a_wall_or_outruns_its_speed_while_blocks_move(seed):
    layout = scattered(seed, ["K3"] * 40 + ["SWITCH"], **BLOCKS)
    world = world_of(layout)
    state, before = world.room_state, {}
    for tick, crowd in enumerate(live_through(world, mashing(seed, 400))):
        if tick % 70 == 60:
            state.arrows.append(Arrow(centre(layout.find("SWITCH")[0]), (1, 0), 0, 0, "ARCHER"))
        for each in crowd:
            assert layout[each.cell] not in ("M", "F")
            assert cells_under(each.at) <= state.plan.floor
            assert not each.overlaps(world.player)
            assert math.dist(each.at, before.get(each.id, each.at)) < each.type.speed + NUDGE + 1e-6
        before = {each.id: each.at for each in crowd}


def test_the_last_of_a_crowd_is_knocked_back_and_then_follows_again():
    world = room(B5="P", **HORDE)
    last = wait(world, 1.5)[-1]
    x = last.x
    last.knock_back((1.0, 0.0))
    wait(world, 0.4)
    assert last.x == pytest.approx(x + 1.3, abs=0.1)
    wait(world, 2)
    assert last.x < x


def test_fire_passes_through_the_back_of_a_crowd_and_hurts_it():
    world = room(B5="P", **HORDE, **{f"D{y}": "W" for y in range(2, 10)})
    crowd = wait(world, 7)
    ignite(crowd[-1])
    assert sum(isinstance(event, FirePassed) for event in run(world, seconds=3)) >= 3
    assert sum(each.health < 10 for each in crowd[10:]) >= 2


def test_the_sword_wears_a_whole_crowd_down():
    world, slain = (
        room("P . . . .", rest="W", **{f"{x}{y}": "K3" for x in "GHIJKL" for y in "234"}),
        0,
    )
    for _ in range(25 * 60):
        world.player.health = 10
        events = world.step(keys("attack" if world.player.facing == (1, 0) else "right"))
        slain += sum(isinstance(event, Slain) for event in events)
    assert slain == 18


def test_a_copy_goes_on_as_the_world_does_and_leaves_it_alone():
    world, twin = (world_of(grid(H5="P", **HORDE)) for _ in range(2))
    start, rest = mashing(1, GRACE + 40, attack=0.5), mashing(2, 100, attack=0.5)
    assert states(world, start) == states(twin, start)
    assert states(world.copy(), rest) == states(twin, rest) == states(world, rest)
