import math
from itertools import combinations

import pytest

from game.dungeon.rules.events import FirePassed
from game.dungeon.rules.fire import ignite
from game.dungeon.rules.geometry import main_side
from tests.support.rooms import enemy, mashing, room, run, scattered, until, world_of
from tests.support.sweeps import sweep


def endure(world, seconds):
    events = []
    for _ in range(round(seconds * 60)):
        world.player.health = 10
        events += run(world, ticks=1)
    return events


def least_gap(world):
    return min(math.dist(a.at, b.at) for a, b in combinations(world.room_state.enemies, 2))


@pytest.mark.parametrize("kind", ["K2", "K3"])
def test_a_file_of_hunters_spreads_round_the_player(kind):
    world = room(F5="P", **{f"{column}5": kind for column in "LMNOP"})
    endure(world, 8)
    sides = {main_side(e.x - 5.5, e.y - 4.5) for e in world.player.among(world.room_state.enemies)}
    assert len(sides) >= 2 and least_gap(world) > 0.6


@pytest.mark.parametrize("kind", ["K2", "K3"])
def test_a_horde_can_be_counted(kind):
    world = room(D5="P", **{f"{x}{y}": kind for x in "JKLMNOPQ" for y in range(3, 8)})
    endure(world, 7)
    assert least_gap(world) > 0.5


def test_chasers_held_by_a_wall_can_be_counted_and_fire_hurts_them():
    walls = {f"H{row}": "W" for row in range(2, 10)}
    world = room(C5="P", K3="K2", K5="K2", K7="K2", M5="K2", **walls)
    run(world, seconds=4)
    assert least_gap(world) > 0.6
    crowd = world.room_state.enemies[:]
    ignite(crowd[1])
    passes = [event for event in run(world, seconds=3) if isinstance(event, FirePassed)]
    assert 2 <= len(passes) <= 6
    assert sum(10 - each.health for each in crowd) >= 5 * 2.5
    assert sum(each.health < 10 for each in crowd) >= 2


def test_a_chaser_stuck_in_a_bend_does_not_shut_it_to_a_smart_skeleton():
    world = room("P W . . K2\n. W . W K3\n. . . W W", rest="W")
    smart = enemy(world, "K3")
    until(world, lambda: math.dist(smart.at, world.player.at) < 1.6, seconds=8)


def test_the_infame_keeps_its_speed_through_a_crowd():
    world = room(C5="P", S5="L2", **{f"{x}{y}": "K" for x in "JKL" for y in (4, 5, 6)})
    infame = enemy(world, "L2")
    assert until(world, lambda: infame.x < 6.5) == pytest.approx(12 / 6 * 60, abs=1)


@pytest.mark.parametrize("seed", sweep(range(12), range(2)))
def test_no_crowd_pushes_a_smart_skeleton_onto_a_trap(seed):
    layout = scattered(seed, ["K3"] * 8 + ["L2"], W=0.1, M=0.2)
    world = world_of(layout)
    smart = [each for each in world.room_state.enemies if each.kind == "K3"]
    for controls in mashing(seed, 500):
        world.player.health = 10
        world.step(controls)
        assert not any(layout[each.cell] in ("M", "W") for each in smart)
