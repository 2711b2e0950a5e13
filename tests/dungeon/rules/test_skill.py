"""The laziest ways to fight cost something."""

import pytest

from game.dungeon.rules.bodies import Stance
from game.dungeon.rules.events import Hurt
from tests.support.rooms import enemy, room, run, until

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


def test_a_slime_squashes_down_before_it_hops_again():
    world = room(B2="P", P7="L")
    until(world, lambda: enemy(world).stance is Stance.CROUCHING)
    assert until(world, lambda: enemy(world).stance is Stance.HOPPING) >= 9
