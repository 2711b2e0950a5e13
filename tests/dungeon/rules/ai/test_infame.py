import math

import pytest
from pytest import approx

from game.dungeon.rules.fire import ignite
from tests.support.fine_grid import least_cost
from tests.support.rooms import enemy, room, run, scattered, trail, until, world_of
from tests.support.sweeps import sweep


def hunt(world):
    """Whether the Infame stepped on fire, and the ticks that it took to reach the player."""
    infame = enemy(world, "L2")
    for tick in range(1, 1200):
        run(world, ticks=1)
        if world.room_state.plan.under(*infame.at).code == "F":
            return True, tick + until(world, lambda: infame.meets(world.player))
        if infame.meets(world.player):
            return False, tick
    return False, None


def fire_wall(column, rows):
    return {f"{column}{row}": "F" for row in rows}


def test_runs_at_one_and_a_half_times_the_players_speed_at_any_angle():
    world = room(B2="P", R8="L2")
    points = trail(world, enemy(world), seconds=1)
    assert math.dist(points[0], points[-1]) == approx(6)
    angle = math.degrees(math.atan2(points[0][1] - points[-1][1], points[0][0] - points[-1][0]))
    assert 17 < angle < 22


@pytest.mark.parametrize("seed", sweep(range(30), range(5)))
def test_travel_time_is_within_five_percent_of_a_fine_grid(seed):
    layout = scattered(seed, ["L2"], M=(0.15, 0.3, 0.45, 0.6, 0.75)[seed % 5], W=0.08 * (seed % 3))
    best = least_cost(layout, layout.find("L2")[0], layout.find("P")[0]) / 6 * 60
    assert best < math.inf
    world = world_of(layout)
    run(world, ticks=45)
    ignite(world.player)  # Or it would stop to feint.
    world.player.burn = world.player.dose = 9999
    _, ticks = hunt(world)
    assert 0.95 * best - 2 <= ticks <= 1.05 * best + 1


def test_goes_round_a_pool_but_wades_a_river():
    pool = room(C5="P", Q5="L2", **{f"{x}{y}": "M" for x in "IJK" for y in (4, 5, 6)})
    river = room(C2="P", Q2="L2", **{f"J{y}": "M" for y in range(2, 9)})
    for world, wades in ((pool, False), (river, True)):
        points = trail(world, enemy(world), seconds=3)
        assert any(world.room_state.plan.under(*point).code == "M" for point in points) == wades
        assert world.player.health < 10


def test_catches_a_player_who_runs():
    world = room(E5="P", B5="L2")
    until(world, lambda: world.player.health < 10, "right", seconds=1.5)


def test_goes_round_far_fire_when_that_costs_under_half_a_second():
    assert hunt(room(B5="P", S5="L2", **fire_wall("P", range(3, 8))))[0] is False


def test_goes_through_far_fire_when_going_round_costs_over_half_a_second():
    assert hunt(room(B2="P", Q2="L2", **fire_wall("P", range(2, 8))))[0] is True


def test_goes_through_fire_when_there_is_no_way_round():
    world = room("P . . . . . . . . . . . . . F . L2", rest="W")
    assert hunt(world) == (True, approx(153, abs=1))


@pytest.mark.parametrize(("health", "crosses"), [(12.5, True), (10, False)])
def test_goes_through_fire_only_if_it_would_arrive_alive(health, crosses):
    world = room("P . . . . . . . . . . . . . F . L2", rest="W")
    enemy(world).health = health  # The run from the flames takes four doses.
    assert hunt(world)[0] is crosses
    assert crosses or enemy(world).x == approx(16.2, abs=0.05)


def test_fetches_fire_and_hands_it_over():
    world = room(C5="P", Q5="L2", H3="F")
    assert hunt(world)[0] is True
    assert world.player.burn and not enemy(world).burn


def test_goes_round_the_player_for_fire_behind_them():
    world = room(H5="P", Q5="L2", F5="F")
    until(world, lambda: world.player.burn, seconds=3)


@pytest.mark.parametrize(
    "cells",
    [
        pytest.param({"C2": "P", "I2": "L2", "F9": "F"}, id="the detour adds over a second"),
        pytest.param({"C5": "P", "S5": "L2", "O4": "F"}, id="delivery takes over 1.5 s"),
    ],
)
def test_leaves_fire_alone_when(cells):
    assert hunt(room(**cells))[0] is False


def test_does_not_fetch_fire_for_a_player_who_is_burning():
    world = room(C5="P", Q5="L2", H3="F")
    ignite(world.player)
    assert hunt(world)[0] is False


def test_walled_off_it_waits_at_the_nearest_point():
    world = room(C5="P", R8="L2", **{f"H{row}": "W" for row in range(2, 10)})
    run(world, seconds=4)
    assert enemy(world).at == approx((8.38, 4.5))


@pytest.mark.parametrize("seed", sweep(range(60), range(12)))
def test_never_dithers_and_never_dies_of_its_own_plan(seed):
    layout = scattered(seed, ["L2"], W=0.12, M=0.1, F=(0.03, 0.1, 0.25)[seed % 3])
    world = world_of(layout)
    run(world, ticks=45)
    infame = enemy(world)
    until(world, lambda: world.player.health < 10, seconds=8)
    assert infame.health > 0


@pytest.mark.parametrize(("spawn_cell", "crosses"), [("Q3", False), ("Q2", True)])
def test_the_shortcut_must_gain_half_a_second(spawn_cell, crosses):
    """Going round costs 0.46 s from Q3, and 0.63 s from Q2."""
    assert hunt(room(B2="P", **{spawn_cell: "L2"}, **fire_wall("P", range(2, 6))))[0] is crosses


@pytest.mark.parametrize(("health", "fetches"), [(7.5, True), (5, False)])
def test_fetches_fire_from_over_a_second_away_only_if_it_would_live(health, fetches):
    world = room(C5="P", S5="L2", L3="F")
    enemy(world).health = health
    assert hunt(world)[0] is fetches


@pytest.mark.parametrize("spawn_cell", ["N5", "O5", "P5", "Q5", "R5", "S5"])
def test_does_not_brush_the_player_on_its_way_to_the_fire(spawn_cell):
    assert hunt(room(C5="P", B5="F", **{spawn_cell: "L2"}))[0] is True
