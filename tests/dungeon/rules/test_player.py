import math

import pytest
from pytest import approx

from game.dungeon.rules.events import Died, ExitsOpened, Hurt
from tests.support.rooms import enemy, room, run, trail, until


@pytest.mark.parametrize("held", ["up", "down", "left", "right", "up+left", "down+right"])
def test_sixty_ticks_cover_four_tiles_in_any_direction(held):
    world = room(J5="P")
    start = world.player.at
    run(world, held, ticks=30)
    assert math.dist(start, world.player.at) == approx(2)


def test_opposite_keys_cancel():
    world = room(J5="P")
    run(world, "left+right", ticks=10)
    assert world.player.at == (9.5, 4.5)


def test_faces_down_at_first_and_keeps_its_facing_on_a_diagonal():
    world = room(J5="P")
    assert world.player.facing == (0, 1)
    run(world, "up", ticks=1)
    run(world, "up+left", ticks=1)
    assert world.player.facing == (0, -1)
    run(world, "left", ticks=1)
    assert world.player.facing == (-1, 0)


def test_stops_flush_with_a_wall_and_slides_along_it():
    world = room("P")
    run(world, "up+right", seconds=1)
    assert world.player.at == approx((1.5 + 4 * math.sqrt(0.5), 1.375))


@pytest.mark.parametrize("offset", [-0.6, -0.3, 0.3, 0.6])
def test_is_eased_into_a_one_tile_gap(offset):
    world = room("""
        . . W
        . . W
        P . .
        . . W
        . . W
    """)
    world.player.y += offset
    points = trail(world, world.player, "right", seconds=1)
    assert world.player.x > 4
    assert max(map(math.dist, points, points[1:])) <= 4 / 60 + 1e-9


def test_is_not_eased_round_a_pillar_met_head_on():
    world = room(C5="P", E5="W")
    run(world, "right", seconds=1)
    assert world.player.at == (3.625, 4.5)


@pytest.mark.parametrize("held", ["down+right", "down", "right"])
def test_cannot_squeeze_through_a_diagonal_gap(held):
    world = room("P W\nW .")
    run(world, held, seconds=1)
    assert world.player.cell == (1, 1)


@pytest.mark.parametrize(("difficulty", "halves"), [("easy", 14), ("normal", 10), ("classic", 6)])
def test_hearts(difficulty, halves):
    assert room("P", difficulty=difficulty).player.health == halves


@pytest.mark.parametrize("kind", ["K", "G", "L", "K2", "K3", "B2", "L2"])
def test_cannot_walk_through_an_enemy_in_a_corridor(kind):
    world = room(f"P . . {kind} . . .", rest="W")
    for _ in range(300):
        run(world, "right", ticks=1)
        assert enemy(world).x - world.player.x >= 0.75 - 1e-6
    assert world.player.health < 10


def test_may_always_move_away_from_an_enemy_even_inside_it():
    world = room(J5="P", K5="K", awake=False)
    enemy(world).x = world.player.x + 0.2
    run(world, "right", ticks=5)
    assert world.player.x == 9.5
    run(world, "left", ticks=15)
    assert world.player.x == approx(8.5)


def test_a_touch_costs_half_a_heart_every_48_ticks_and_moves_nobody():
    world = room("P . K2")
    until(world, lambda: world.player.health == 9)
    assert until(world, lambda: world.player.health == 8) == 48
    assert world.player.at == (1.5, 1.5)


def test_nobody_is_touched_across_a_diagonal_gap():
    world = room("P W\nW K2")
    run(world, "down+right", seconds=2)
    assert enemy(world).meets(world.player) and world.player.health == 10


@pytest.mark.parametrize("kind", ["K", "G", "L", "K2", "K3", "B2", "L2"])
def test_enemies_hold_still_and_are_harmless_for_three_quarters_of_a_second(kind):
    world = room(J5="P", K5=kind, awake=False)
    run(world, "right", ticks=45)
    assert enemy(world).at == (10.5, 4.5) and enemy(world).meets(world.player)
    assert world.player.health == 10
    run(world, "right", ticks=1)
    assert world.player.health == {"K3": 8, "B2": 8, "L2": 10}.get(kind, 9)  # It feints first.


@pytest.mark.parametrize("kind", ["K2", "K3", "B2", "L2"])
def test_on_easy_every_blow_costs_half_a_heart(kind):
    world = room(J5="P", J2=kind, difficulty="easy")
    until(world, lambda: world.player.health < 14)
    assert world.player.health == 13


def test_a_button_opens_every_exit_with_no_kill():
    world = room("P B", A2=1, T9=2, S8="K")
    run(world, "left", seconds=0.5)
    assert world.player.x == 1.375 and not world.room_state.opened
    assert run(world, "right", seconds=0.5).count(ExitsOpened()) == 1
    until(world, lambda: world.number == 1, "left")


def test_an_enemy_cannot_press_the_button():
    world = room("P . B . K2", rest="W")
    run(world, seconds=3)
    assert enemy(world).x < 3 and not world.room_state.opened


def test_a_staircase_stops_the_player_until_it_opens_and_enemies_always():
    shut = room("P 1 K2", rest="W")
    run(shut, "right", seconds=1)
    assert shut.player.x == 1.625
    opened = room("B P . 1 . K2", rest="W")
    run(opened, "left", seconds=2)
    assert opened.room_state.opened and enemy(opened).x == 5.375
    until(opened, lambda: opened.number == 1, "right")


def test_death_ends_the_run():
    world = room("P K2")
    events = run(world, seconds=20)
    assert sum(isinstance(event, Hurt) for event in events) == 10
    assert events[-1] == Died() and events.count(Died()) == 1
    assert run(world, "down", ticks=5) == [] and world.player.at == (1.5, 1.5)
