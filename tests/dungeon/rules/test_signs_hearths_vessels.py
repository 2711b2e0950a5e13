from dataclasses import replace

from game.content.content import BUILT_IN
from game.content.tiles import Pickup
from game.dungeon.rules import events
from game.dungeon.rules.tuning import MOST_VESSELS
from game.dungeon.rules.world import World
from game.level import check_room
from tests.support.rooms import campaign, cell, enemy, room, run, until, valid


def test_a_sign_is_read_once_for_each_walk_into_it():
    world, read = room("P SIGN"), events.Read(cell("C2"), "SIGN")
    assert run(world, "right", seconds=1) == [read]
    assert run(world, "down", ticks=1) + run(world, seconds=1) == []
    assert run(world, "right", seconds=1) == [read]


def test_a_hearth_restores_all_health():
    world = room("P . HEARTH")
    world.player.health = 1
    assert run(world, "right", seconds=1) == [events.Rested(cell("D2"), "HEARTH")]
    assert world.player.health == 10


def test_a_room_with_a_hearth_needs_no_enemy_and_no_button_and_is_then_open():
    village = valid(0, J5=".", J9="HEARTH")
    assert check_room(village, 0) == check_room(valid(J5=".", J9="HEARTH"), 1) == []
    world = World(campaign({0: village, 1: valid()}), 0)
    until(world, lambda: world.number == 1, "right")


def test_a_button_or_a_boss_still_keeps_the_exits_of_such_a_room_shut():
    assert not room("P HEARTH B").room_state.opened
    world = room("P HEARTH . F . . . KING")
    assert not world.room_state.opened
    enemy(world).health = 0
    assert events.ExitsOpened() in run(world, ticks=1)


def test_a_vessel_adds_a_heart_that_outlasts_the_room_and_a_death():
    world = World(campaign({0: valid(0, D5="VESSEL", J9="G"), 1: valid()}), 0)
    world.player.health = 3
    until(world, lambda: world.player.health > 3, "right")
    assert (world.player.health, world.player.full_health) == (12, 12)
    world.player.health = 4
    until(world, lambda: world.number == 1, "right")
    world.retry()
    assert (world.player.health, world.player.full_health) == (12, 12)


def test_vessels_past_the_limit_only_fill_the_hearts():
    world = room("P" + " VESSEL" * (MOST_VESSELS + 2))
    run(world, "right", seconds=5)
    assert world.player.full_health == 10 + 2 * MOST_VESSELS
    assert not world.room_state.things.left(Pickup.VESSEL)


def test_a_pickup_with_a_price_takes_gems_which_still_count_as_found():
    wares = replace(BUILT_IN.tiles["VESSEL"], code="WARES", price=2)
    world = room("P GEM WARES GEM WARES GEM WARES", rest="W", content=BUILT_IN.plus(wares))
    run(world, "right", seconds=3)
    held = world.player.inventory
    assert (held[Pickup.VESSEL], held[Pickup.GEM], held.purse) == (1, 3, 1)
    assert world.room_state.things.gone >= {cell("F2")}
