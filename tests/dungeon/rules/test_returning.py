"""Going back into a room gives as much time as the way in did, and no free kills."""

from dataclasses import replace

import pytest

from game.dungeon.rules.events import Hurt
from game.dungeon.rules.versions import CURRENT, RULES
from game.dungeon.rules.world import World
from game.level.generate.generator import generate_room
from game.level.reachability import entrances
from tests.support.rooms import GRACE, campaign, cell, enemy, grid, run
from tests.support.sweeps import sweep

ENOUGH = GRACE + 150


def entered(room, at, again=False, rules=CURRENT):
    world = World(campaign({1: room}), 0, number=1, playtest_at=at, rules=rules)
    here = world.checkpoint
    world.enter(replace(here, visits={1: replace(here.visits[1], opened=again)}))
    return world


def ticks_to_harm(world):
    hurt = (any(isinstance(e, Hurt) for e in run(world, ticks=1)) for _ in range(ENOUGH))
    return next((tick for tick, is_hurt in enumerate(hurt) if is_hurt), ENOUGH)


def guarded(kind, **cells):
    return grid(A5=0, T5=2, S9="B", R5=kind, **cells)


@pytest.mark.parametrize("kind", ["K", "G", "L", "K2", "K3", "B2", "L2", "KNIGHT"])
def test_the_guard_of_the_far_door_gives_as_much_time_on_the_way_back(kind):
    way_in = ticks_to_harm(entered(guarded(kind), cell("B5")))
    assert ticks_to_harm(entered(guarded(kind), cell("S5"), again=True)) >= way_in - 3


def test_it_is_so_after_really_leaving_and_coming_back():
    rooms = {0: grid(T5=1, A2=1, Q5="P", R5="B", S3="K3"), 1: grid(A5=0, T5=0, J2="B", S9="K")}
    world = World(campaign(rooms), 0)
    while world.number == 0:
        run(world, "right", ticks=1)
    while world.number == 1:
        world.room_state.opened = True
        run(world, "left", ticks=1)
    assert enemy(world).cell != enemy(world).spawn_cell == cell("S3")


def test_a_first_visit_and_the_older_rules_are_as_they_were():
    for world in (
        entered(guarded("K3"), cell("S5")),
        entered(guarded("K3"), cell("S5"), again=True, rules=RULES[2]),
    ):
        assert enemy(world).cell == cell("R5")


def test_stepping_out_and_in_gives_no_free_kill():
    world = entered(guarded("K3", R4="K3", R6="K2"), cell("S5"), again=True)
    cells = [each.cell for each in world.room_state.enemies]
    run(world, "left", ticks=GRACE)
    assert all(world.player.x - spot.x > 3 for spot in cells) and len(set(cells)) == 3
    run(world, ticks=2)
    assert not {each.at for each in world.room_state.enemies} & {
        (x + 0.5, y + 0.5) for x, y in cells
    }


@pytest.mark.parametrize("fence", ["PIT", "F", "W"])
def test_a_prisoner_stays_in_its_pen(fence):
    pen = dict.fromkeys(("R4", "R6", "Q5", "S5"), fence)
    world = entered(guarded("K3", **pen).put(cell("T4"), "2"), cell("S4"), again=True)
    assert enemy(world).cell == cell("R5")


@pytest.mark.parametrize("seed", sweep(range(40), range(3)))
def test_in_a_generated_room_no_door_is_an_ambush_on_the_way_back(seed):
    room = generate_room(10 + seed, seed)
    starts = [way.start_cell for way in entrances(room)]
    way_in = max(ticks_to_harm(entered(room, start)) for start in starts)
    for start in starts:
        assert ticks_to_harm(entered(room, start, again=True)) >= min(way_in, 2 * 60)
