"""How far fire is said to go is how far the rules let a player carry it."""

import random

import pytest

from game.dungeon.bot.carrying import carry_for, step_along
from game.dungeon.bot.fire_range import LONGEST_CARRY, fire_range
from game.dungeon.rules.controls import Controls, each_tick, parse_steps
from game.dungeon.rules.geometry import centre, nearest_in, square
from tests.support.rooms import grid, mashing, scattered, world_of


def in_range(room):
    return {spot.name: ticks for spot, ticks in fire_range(room, room.find("F")).items()}


@pytest.mark.parametrize(("brazier", "is_lit"), [("O2", True), ("P2", False)])
def test_straight_along_a_corridor(brazier, is_lit):
    room = grid("F P" + " ." * 16, rest="W", **{brazier: "BRAZIER"})
    world = world_of(room)
    for controls in each_tick(parse_steps("left:9 right:200")):
        world.step(controls)
    assert bool(world.room_state.things.lit) == (brazier in in_range(room)) == is_lit


def test_diagonals_sludge_and_walls():
    hall = in_range(grid(B2="F"))
    assert hall["I9"] == pytest.approx(6 * 15 * 2**0.5) and "L9" in hall and "M9" not in hall
    assert max(in_range(grid("F" + " M" * 17, rest="W"))) == "G2"
    assert set(in_range(grid("F . W\n. W .", rest="W"))) == {"B2", "C2", "B3"}


def test_fire_goes_no_further_than_a_crate_that_must_be_touched():
    assert set(in_range(grid("F . CRATE . BRAZIER", rest="W"))) == {"B2", "C2", "D2"}


def lit_by_carrying(room, flame, brazier):
    """Whether the real rules light it, for a player who sets off from the flame's best edge."""
    world = world_of(room)
    state, player = world.room_state, world.player
    carry = carry_for(state, [brazier])
    if not (start := carry.best_start([flame])):
        return False
    player.x, player.y = nearest_in(square(centre(flame), 0.499), start[2])
    world.step(Controls())
    while player.burn and not world.dead:
        dx, dy = step_along(state.plan, player.at, carry)
        world.step(Controls(dy < 0, dy > 0, dx < 0, dx > 0))
    return brazier in state.things.lit


@pytest.mark.parametrize("count", [4, pytest.param(60, marks=pytest.mark.slow)])
def test_the_edge_of_the_range_is_within_three_ticks_of_the_rules(count):
    outcomes = []
    for seed in range(count):
        room = scattered(seed, ["F"], W=0.12, M=0.15, PIT=0.03)
        [flame] = room.find("F")
        far = [spot for spot, ticks in fire_range(room, [flame]).items() if ticks > 160]
        far = [spot for spot in far if room[spot] != "P"]
        for brazier in random.Random(seed).sample(far, min(3, len(far))):
            lit_room = room.put(brazier, "BRAZIER")
            if fire_range(lit_room, [flame]).get(brazier, 999) <= LONGEST_CARRY - 3:
                outcomes.append(lit_by_carrying(lit_room, flame, brazier))
    assert len(outcomes) > count and all(outcomes)


@pytest.mark.parametrize("seed", range(4))
def test_no_walk_outruns_the_range(seed):
    room = scattered(seed, [], W=0.08, M=0.1, F=0.05)
    reach, world, seen = fire_range(room, room.find("F")), world_of(room), set()
    for controls in mashing(seed, 3000):
        world.player.health = 10
        world.step(controls)
        if burn := world.player.burn:
            seen.add(world.player.cell)
            assert reach[world.player.cell] <= LONGEST_CARRY + 1 - burn + 2
    assert len(seen) > 10
