import pytest

from game.dungeon.events import Swung
from tests.support.rooms import enemy, room, run, until


@pytest.mark.parametrize("kind", ["K", "G", "L", "K2", "K3", "B2"])
def test_one_swing_slays_an_enemy_of_ten_health(kind):
    world = room(f"P\n{kind}", awake=False)
    assert enemy(world).health == 10
    run(world, "attack", ticks=1)
    assert world.room_state.enemies == [] and world.kills == 1


def test_does_ten_damage_once_a_swing_to_the_infames_twenty_five():
    world = room("P\nL2", awake=False)
    assert enemy(world).health == 25
    run(world, "attack", ticks=21)
    assert enemy(world).health == 15
    run(world, "attack", ticks=1)
    assert enemy(world).health == 5


@pytest.mark.parametrize(
    ("spawn_cell", "hit"), [("J6", 1), ("J7", 0), ("J4", 0), ("I5", 0), ("K6", 0)]
)
def test_reaches_only_about_a_tile_ahead(spawn_cell, hit):
    world = room(J5="P", awake=False, **{spawn_cell: "K"})
    run(world, "attack", ticks=12)
    assert world.kills == hit


def test_hits_one_that_overlaps_the_player_from_behind():
    world = room(J5="P", J4="K", awake=False)
    enemy(world).y += 0.6
    run(world, "attack", ticks=1)
    assert world.kills == 1


def test_does_not_reach_through_a_diagonal_gap():
    world = room("P W\nW K2")
    run(world, "down+right+attack", seconds=2)
    assert world.kills == 0


@pytest.mark.parametrize(("delay", "hit"), [(11, 1), (12, 0)])
def test_a_swing_lasts_a_fifth_of_a_second(delay, hit):
    world = room(J5="P", J8="K", awake=False)
    run(world, "attack", ticks=1)
    run(world, ticks=delay - 1)
    enemy(world).y = 5.5
    run(world, ticks=1)
    assert world.kills == hit


def test_swings_are_at_least_035_seconds_apart():
    world = room("P")
    swings = [tick for tick in range(64) if Swung() in run(world, "attack", ticks=1)]
    assert swings == [0, 21, 42, 63]


def test_a_survivor_is_knocked_back_and_stunned():
    world = room("P\n.\nL2")
    until(world, lambda: enemy(world).y < 3)
    before = enemy(world).y
    run(world, "attack", ticks=1)
    run(world, ticks=12)
    landed = enemy(world).y
    assert landed - before > 1
    run(world, ticks=15)
    assert enemy(world).y == landed
    until(world, lambda: enemy(world).y < landed, seconds=0.5)


def test_one_slain_enemy_in_four_drops_a_heart():
    drops = 0
    for seed in range(400):
        world = room("P\nK", awake=False, seed=seed)
        run(world, "attack", ticks=1)
        drops += len(world.room_state.hearts)
    assert 80 <= drops <= 120


@pytest.mark.parametrize(("before", "after", "left"), [(5, 7, 0), (9, 10, 0), (10, 10, 1)])
def test_a_heart_heals_and_waits_for_one_who_needs_it(before, after, left):
    world = room("P")
    world.player.health = before
    world.room_state.hearts.append((2.5, 1.5))
    run(world, "right", seconds=0.5)
    assert (world.player.health, len(world.room_state.hearts)) == (after, left)


def test_a_knock_back_stops_at_an_open_exit():
    world = room("P\nL2\n1", rest="W")
    world.room_state.opened = True
    run(world, "attack", ticks=1)
    run(world, ticks=12)
    assert enemy(world).y == 2.625
