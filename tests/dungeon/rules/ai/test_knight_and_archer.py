import math

import pytest

from game.dungeon.rules.arrows import Arrow
from game.dungeon.rules.bodies import Stance
from game.dungeon.rules.events import ArrowCut, Blocked, Struck
from game.dungeon.rules.fire import ignite
from game.level.reachability import flood
from tests.support.rooms import enemy, room, run, scattered, trail, until, world_of


def test_the_knights_shield_stops_the_sword_from_the_front_and_it_is_pushed_back_unhurt():
    world = room("P . KNIGHT")
    knight = enemy(world)
    until(world, lambda: knight.x < 3)
    events = run(world, "right+attack", ticks=12)
    assert Blocked in map(type, events) and Struck not in map(type, events)
    assert knight.health == 20 and knight.x > 4


def test_the_knight_turns_slowly_enough_to_be_got_round():
    world = room(H5="P", K5="KNIGHT")
    knight, player = enemy(world), world.player
    until(world, lambda: player.y < 3.3, "up")
    until(world, lambda: player.x > knight.x - 0.3, "right")
    run(world, "down+attack", ticks=1)
    assert knight.health == 10


def test_the_knight_turns_a_quarter_at_a_time():
    world = room(C5="P", K5="KNIGHT")
    knight, world.player.x, world.player.y = enemy(world), 18.5, 4.6
    assert until(world, lambda: knight.facing != (-1, 0)) == 48 and knight.facing == (0, 1)
    assert until(world, lambda: knight.facing == (1, 0)) == 48


def test_the_knight_finds_its_way_and_burns():
    world = room("P W KNIGHT\n. F .\n. . .", rest="W")
    until(world, lambda: world.player.health == 8, seconds=6)
    world = room("P W KNIGHT", rest="W")
    enemy(world).health = 15
    ignite(enemy(world))
    until(world, lambda: world.kills, seconds=3.1)


@pytest.mark.parametrize("spawn_cell", ["K3", "P8", "G6", "J5", "H2"])
def test_the_archer_lines_up_at_a_distance_draws_and_shoots(spawn_cell):
    world = room(H5="P", **{spawn_cell: "ARCHER"})
    archer, player = enemy(world), world.player
    until(world, lambda: archer.stance is Stance.WINDING_UP, seconds=4)
    assert min(abs(archer.x - player.x), abs(archer.y - player.y)) < 0.53
    assert math.dist(archer.at, player.at) > 2.4
    assert until(world, lambda: world.room_state.arrows) == 42
    until(world, lambda: player.health == 9, seconds=2)


def test_one_who_steps_aside_while_it_draws_is_missed():
    world = room(H5="P", M5="ARCHER")
    run(world, seconds=0.4)
    run(world, "up", seconds=0.25)
    run(world, seconds=1.3)
    assert world.player.health == 10


def test_an_arrow_can_be_cut_down():
    world = room(H5="P", M5="ARCHER")
    until(world, lambda: any(arrow.at[0] < 9.3 for arrow in world.room_state.arrows))
    assert ArrowCut in map(type, run(world, "right+attack", ticks=20))
    assert world.player.health == 10


def test_an_arrow_takes_ten_from_an_enemy_and_crosses_pits():
    world = room("P PIT KNIGHT PIT . ARCHER", rest="W")
    until(world, lambda: enemy(world, "KNIGHT").health == 10, seconds=1.5)
    assert world.player.health == 10 and not world.room_state.arrows


@pytest.mark.parametrize("solid", ["W", "CRATE", "BRAZIER", "LOCK", "GATE", "BARS", "7"])
def test_an_arrow_stops_at_anything_solid(solid):
    world = room(f". {solid} P . . . ARCHER\n. . .", rest="W")
    until(world, lambda: world.room_state.arrows)
    furthest = 99
    while world.room_state.arrows:
        furthest = world.room_state.arrows[0].at[0]
        run(world, "down", ticks=1)
    assert 3 <= furthest < 3.2


def test_an_arrow_hits_nobody_across_a_gap_where_two_walls_meet():
    world = room("P W\nW . . .", S9="K")
    world.player.x = world.player.y = 1.625
    world.room_state.arrows.append(Arrow((3.0, 2.05), (-1, 0), 0.1, 9, "ARCHER"))
    run(world, seconds=0.5)
    assert world.player.health == 10 and not world.room_state.arrows


@pytest.mark.parametrize(("between", "burns"), [("F", True), ("PIT", False)])
def test_an_arrow_that_flies_over_fire_lights_the_player(between, burns):
    world = room(f"P . {between} PIT ARCHER", rest="W")
    until(world, lambda: world.player.health < 10)
    assert bool(world.player.burn) == burns


def test_the_archer_backs_off_but_can_be_caught():
    world = room(F5="P", H5="ARCHER")
    assert math.dist(trail(world, enemy(world), seconds=0.4)[-1], world.player.at) > 2.2
    world = room("P . ARCHER . . . . . .", rest="W")
    until(world, lambda: enemy(world).x - world.player.x < 1.6, "right", seconds=2)


@pytest.mark.parametrize("seed", range(20))
def test_in_any_room_an_archer_that_can_walk_to_the_player_gets_its_shot(seed):
    layout = scattered(seed, ["ARCHER"], W=0.15, PIT=0.05)
    world = world_of(layout)
    if world.player.cell in flood(layout.find("ARCHER"), world.room_state.plan.floor):
        until(world, lambda: world.player.health < 10, seconds=15)
