"""Boots and the dash."""

import pytest

from game.dungeon.rules import events
from game.dungeon.rules.tuning import DASH_REST
from tests.support.rooms import enemy, room, run, until


def booted(picture="", **drawing):
    world = room(f"BOOTS P {picture}", **drawing)
    until(world, lambda: world.player.inventory, "left")
    world.player.x, world.player.facing = 2.5, (1, 0)
    return world


def dash(world, way="right"):
    happened = run(world, f"{way}+dash", ticks=1)
    while world.player.dash:
        happened += run(world, ticks=1)
    return happened


def test_without_boots_the_button_does_nothing():
    world = room("P")
    assert run(world, "dash", ticks=5) == [] and world.player.at == (1.5, 1.5)


@pytest.mark.parametrize(("way", "gain"), [("right", (2, 0)), ("down+right", (1.414, 1.414))])
def test_it_goes_two_tiles(way, gain):
    world = booted()
    dash(world, way)
    assert (world.player.x - 2.5, world.player.y - 1.5) == pytest.approx(gain, abs=0.01)


def test_with_no_way_held_it_goes_where_the_player_faces():
    world = booted()
    dash(world, "")
    assert world.player.at == pytest.approx((4.5, 1.5))


def dashes(happened):
    return sum(isinstance(event, events.Dashed) for event in happened)


def test_holding_the_button_dashes_once_and_a_press_just_too_early_waits():
    assert dashes(run(booted(), "dash", seconds=3)) == 1
    world = booted()
    dash(world)
    assert not dashes(run(world, "dash", ticks=1) + run(world, ticks=DASH_REST - 6))
    assert dashes(run(world, "dash", ticks=1) + run(world, ticks=6)) == 1


@pytest.mark.parametrize("offset", [-0.3, 0, 0.125])
@pytest.mark.parametrize("tile", ["PIT", "F", "SPIKES"])
def test_it_passes_one_cell_but_never_two(tile, offset):
    outcomes = []
    for width in (1, 2):
        world = booted(f"{tile} " * width + ". .", rest="W")
        until(world, lambda world=world: world.room_state.tick % 120 == 76)
        world.player.x += offset
        dash(world)
        unharmed = world.player.health == 10 and not world.player.burn
        outcomes.append(unharmed and world.player.x > 4)
        assert not world.room_state.plan.under(*world.player.at).bottomless
    assert outcomes == [True, False]


@pytest.mark.parametrize("picture", ["PIT W", "PIT LOCK", "PIT PIT", ". . PIT ."])
def test_a_dash_that_cannot_land_stops_short(picture):
    world = booted(picture, rest="W")
    dash(world)
    assert world.player.x < 3 + picture.split().index("PIT")


def test_a_diagonal_dash_crosses_no_pit():
    world = booted("PIT .\nW PIT PIT .\nW . . .", rest="W")
    dash(world, "right+down")
    assert world.player.cell == (2, 1)


def test_sludge_shortens_it():
    world = booted("M M M")
    world.player.x = 3.1
    dash(world)
    assert world.player.x == pytest.approx(3.9)


def test_it_passes_an_enemy_unhurt():
    world = booted(". . . . . . . . K2", rest="W")
    until(world, lambda: enemy(world).x - world.player.x < 1.1)
    dash(world)
    assert world.player.x > enemy(world).x and world.player.health == 10


def test_it_passes_an_arrow():
    world = booted(". . . . . . . ARCHER", rest="W")
    arrows = lambda: world.room_state.arrows  # noqa: E731
    until(world, lambda: arrows() and arrows()[0].at[0] - world.player.x < 1.2)
    dash(world)
    assert world.player.health == 10 and arrows()[0].at[0] < world.player.x
