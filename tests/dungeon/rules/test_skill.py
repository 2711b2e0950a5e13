"""The laziest ways to fight cost something, and every heavy blow is signalled."""

import pytest

from game.dungeon.rules.bodies import Stance
from game.dungeon.rules.events import Hurt
from tests.support.rooms import enemy, mashing, room, run, scattered, until, world_of
from tests.support.sweeps import sweep

RING = {f"{x}{y}": "W" for x in "CDEFGHIJKLMNOPQR" for y in range(3, 9)}


def test_holding_space_through_a_pincer_costs_a_heart_or_more():
    world = room(B9="B2", H9="P", O9="K2", S9="B", awake=False, **RING)
    run(world, "right+attack", ticks=600)
    assert world.player.health <= 8


@pytest.mark.parametrize("spawn_cell", ["F5", "H5", "K5", "N5", "O5", "P5", "Q5", "R5", "S5"])
def test_standing_and_swinging_at_the_infame_costs_a_heart_or_more(spawn_cell):
    world = room(D5="P", awake=False, **{spawn_cell: "L2"})
    run(world, "right", ticks=1)
    run(world, "attack", seconds=6)
    assert world.player.health <= 8


def test_the_infame_cannot_be_pinned_to_a_wall():
    world = room("P L2", rest="W")
    assert any(isinstance(event, Hurt) for event in run(world, "right+attack", seconds=2))


def test_the_infame_springs_back_from_its_own_blow():
    world = room(D5="P", N5="L2")
    until(world, lambda: world.player.health == 8)
    until(world, lambda: not enemy(world).stun_ticks, seconds=0.2)
    assert enemy(world).x - world.player.x > 2


@pytest.mark.parametrize("seed", sweep(range(20), range(3)))
def test_a_dive_or_a_charge_is_signalled_for_four_tenths_of_a_second(seed):
    world = world_of(scattered(seed, ["B2", "L2"], W=0.1, M=0.1))
    signalled = {}
    warnings = (Stance.WINDING_UP, Stance.DIVING, Stance.CHARGING)
    for controls in mashing(seed, 900):
        world.player.health = 10
        attacking = {e.id for e in world.room_state.enemies if e.stance in warnings[1:]}
        for event in world.step(controls):
            if isinstance(event, Hurt):
                for by in attacking.intersection(event.by):
                    assert sum(tick > world.ticks - 60 for tick in signalled[by]) >= 24
        for each in world.room_state.enemies:
            if each.stance in warnings:
                signalled.setdefault(each.id, []).append(world.ticks)
    assert signalled


def test_a_slime_squashes_down_before_it_hops_again():
    world = room(B2="P", P7="L")
    until(world, lambda: enemy(world).stance is Stance.CROUCHING)
    assert until(world, lambda: enemy(world).stance is Stance.HOPPING) >= 9
