import pytest

from game.dungeon.rules.events import Departed, Won
from game.dungeon.rules.fire import ignite
from game.dungeon.rules.geometry import centre
from game.dungeon.rules.world import World
from game.level import check_room, generate_room
from tests.support.rooms import campaign, cell, grid, keys, run, until, valid


def leave(world, door):
    """Take an exit without the walk."""
    world.room_state.opened = True
    world.player.x, world.player.y = centre(cell(door))
    return world.step(keys())


def two_rooms(**options):
    return World(campaign({0: valid(0), 1: valid(1)}), seed=0, **options)


def test_walks_through_a_campaign_to_the_win_and_on_into_generated_rooms():
    world = two_rooms()
    assert world.player.at == (2.5, 4.5)
    until(world, lambda: world.number == 1, "right")
    assert world.player.at == (1.5, 4.5) and not world.room_state.opened and not world.won
    until(world, lambda: world.number == 2, "right")
    assert world.won and world.generated and world.notice is None
    assert world.room_state.plan.room == generate_room(2, seed=0, came_from=1)


def test_rooms_remember_and_health_and_fire_carry_over():
    world = World(campaign({0: valid(0, C6="K"), 1: valid(1)}), seed=0)
    run(world, "attack", ticks=1)
    world.player.health = 7
    ignite(world.player)
    assert leave(world, "T5") == [Departed(cell("T5"))]
    assert (world.player.health, world.player.burn, world.player.dose) == (7, 179, 29)
    leave(world, "A5")
    assert world.number == 0 and world.room_state.opened and world.player.at == (18.5, 4.5)
    assert [enemy.spawn_cell for enemy in world.room_state.enemies] == [cell("J9")]


def test_the_way_back_out_of_the_final_room_does_not_win():
    world = two_rooms()
    leave(world, "T5")
    assert Won() not in leave(world, "A5") and not world.won
    leave(world, "T5")
    assert Won() in leave(world, "T5")


@pytest.mark.parametrize("cells", [{"T5": 0}, {"S5": "W"}], ids=["all lead back", "walled off"])
def test_the_way_back_wins_when_there_is_no_other(cells):
    world = World(campaign({0: valid(0), 1: valid(1, **cells)}), seed=0)
    leave(world, "T5")
    assert Won() in leave(world, "A5")


def test_final_can_be_named():
    world = World(campaign({0: valid(0), 1: valid(1)}, final=0), seed=0)
    assert Won() in leave(world, "T5")


def test_a_generated_room_is_the_same_on_a_return_from_elsewhere():
    world = World(campaign({0: valid(0, T5=5), 6: valid(6)}), seed=3)
    leave(world, "T5")
    first = world.room_state.plan.room
    assert sorted(first.exits.values()) == [0, 6]
    leave(world, first.find("6")[0].name)
    leave(world, "A5")
    assert world.number == 5 and world.room_state.plan.room == first


def test_an_invalid_room_is_replaced_with_a_notice():
    world = World(campaign({0: valid(0), 1: valid(1, C4="Q", J5=".")}), seed=0)
    leave(world, "T5")
    assert world.generated and check_room(world.room_state.plan.room, 1) == []
    assert world.notice.startswith('level_1.csv is invalid, so this room is generated. C4: "Q"')
    assert world.notice.endswith("(and 1 more)")


def test_a_trial_plays_invalid_rooms_as_they_stand_unless_solid():
    rooms = {0: valid(0, A5=2), 1: grid(A5=0), 2: grid(rest="W")}
    world = World(campaign(rooms), seed=0, playtest_at=cell("E7"))
    assert world.player.at == (4.5, 6.5)
    leave(world, "T5")
    assert not world.generated and world.player.at == (1.5, 4.5)
    leave(world, "A5")
    leave(world, "A5")
    assert world.number == 2 and world.generated


@pytest.mark.parametrize("entered_with", [2, 9])
def test_retry_restores_the_entrance_and_all_health(entered_with):
    world = World(campaign({0: valid(0), 1: valid(1, B6="K", M5="F")}), seed=0)
    world.player.health = entered_with
    ignite(world.player)
    leave(world, "T5")
    run(world, "attack", ticks=1)
    until(world, lambda: world.player.x > 12.2 or world.dead, "right")
    until(world, lambda: world.dead)
    world.retry()
    assert (world.player.health, world.player.burn) == (10, 0)
    assert world.number == 1 and world.player.at == (1.5, 4.5) and not world.room_state.opened
    assert (len(world.room_state.enemies), world.kills, world.deaths) == (2, 0, 1)
