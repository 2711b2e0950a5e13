import pytest

from game.dungeon.rules.bodies import Stance
from game.dungeon.rules.controls import each_tick, parse_steps
from game.dungeon.rules.events import Swung
from tests.support.rooms import enemy, room, run, until


@pytest.mark.parametrize("kind", ["K", "G", "L", "K2", "K3", "B2"])
def test_one_swing_slays_an_enemy_of_ten_health(kind):
    world = room(f"P\n{kind}", awake=False)
    assert enemy(world).health == 10
    run(world, "attack", ticks=1)
    assert world.room_state.enemies == [] and world.kills == 1


def test_does_ten_damage_once_a_swing_to_the_infames_twenty_five():
    world = room("P\nL2", rest="W")
    for health in (25, 15, 5):
        until(world, lambda: enemy(world).stance is Stance.WINDING_UP)
        assert enemy(world).health == health
        run(world, "attack", ticks=12)
    assert (world.kills, world.player.health) == (1, 10)


@pytest.mark.parametrize(
    ("spawn_cell", "hit"), [("J6", 1), ("J7", 0), ("J4", 0), ("I5", 0), ("L6", 0)]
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


@pytest.mark.parametrize(("delay", "hit"), [(5, 1), (6, 0)])
def test_the_blade_is_out_for_a_tenth_of_a_second(delay, hit):
    world = room(J5="P", J8="K", awake=False)
    run(world, "attack", ticks=1)
    run(world, ticks=delay - 1)
    enemy(world).y = 5.5
    run(world, ticks=1)
    assert world.kills == hit


@pytest.mark.parametrize(
    ("steps", "swings"),
    [
        pytest.param("attack:91", [0, 30, 60, 90], id="held"),
        pytest.param("attack:20 wait:60", [0], id="one slow tap"),
        pytest.param("attack:1 wait:9 attack:1 wait:70", [0, 30], id="a press while standing"),
        pytest.param("attack:1 wait:27 attack:1 wait:70", [0, 30], id="a press just too early"),
        pytest.param("attack:1 wait:2 attack:1 wait:70", [0], id="a key that bounces"),
    ],
)
def test_swings_are_half_a_second_apart_and_an_early_press_waits_its_turn(steps, swings):
    world, inputs = room("P"), each_tick(parse_steps(steps))
    assert [tick for tick, keys in enumerate(inputs) if Swung() in world.step(keys)] == swings


def test_the_player_stands_for_three_tenths_of_a_second_but_can_turn_once_the_blade_is_in():
    world = room(J5="P")
    run(world, "attack", ticks=1)
    run(world, ticks=5)
    run(world, "left", ticks=1)
    assert world.player.facing == (-1, 0)
    assert until(world, lambda: world.player.x < 9.5, "left") == 18 - 6


@pytest.mark.parametrize(
    ("steps", "slain"),
    [
        pytest.param("left+attack:1", {"I5"}, id="together"),
        pytest.param("attack:3 left:1", {"I5"}, id="the arrow a little late"),
        pytest.param("attack:5 left:1", set(), id="too late"),
        pytest.param("attack:1 left:1 right:1", {"I5"}, id="no second side after a hit"),
        pytest.param("attack:1 up:1 left:1", set(), id="only one turn"),
    ],
)
def test_the_player_can_turn_into_a_swing(steps, slain):
    world = room(J5="P", I5="K", K5="K", awake=False)
    for keys in each_tick(parse_steps(steps)):
        world.step(keys)
    assert {"I5", "K5"} - {each.spawn_cell.name for each in world.room_state.enemies} == slain


@pytest.mark.parametrize(
    ("across", "down", "hit"), [(0.65, 1.2, 1), (0.7, 1.2, 0), (1.05, 1.05, 1), (0.75, 0.4, 0)]
)
def test_the_blade_is_narrow_at_its_tip_and_sweeps_the_corners_close_by(across, down, hit):
    world = room(J5="P", J8="K", awake=False)
    enemy(world).x, enemy(world).y = 9.5 + across, 4.5 + down
    run(world, "attack", ticks=1)
    assert world.kills == hit


def test_the_infame_is_knocked_back_and_charges_again_at_once():
    world = room("P\n.\nL2")
    until(world, lambda: enemy(world).stance is Stance.WINDING_UP)
    before = enemy(world).y
    run(world, "attack", ticks=1)
    run(world, ticks=9)
    assert enemy(world).y - before > 2
    run(world, ticks=1)
    assert enemy(world).stance is Stance.CHARGING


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
    until(world, lambda: enemy(world).stance is Stance.WINDING_UP)
    run(world, "attack", ticks=1)
    run(world, ticks=9)
    assert enemy(world).y == 2.625
