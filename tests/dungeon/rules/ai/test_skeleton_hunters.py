import math
from itertools import pairwise

import pytest
from pytest import approx

from game.level.reachability import flood, open_cells
from tests.support.fine_grid import least_cost
from tests.support.rooms import enemy, mashing, room, run, scattered, trail, until, world_of
from tests.support.sweeps import sweep


def test_chaser_always_heads_straight_for_the_player():
    world = room(C3="P", R8="K2")
    chaser = enemy(world)
    for held in ["down"] * 40 + ["right"] * 40 + ["up"] * 40:
        x, y = chaser.at
        run(world, held, ticks=1)
        wanted = math.atan2(world.player.y - y, world.player.x - x)
        assert math.atan2(chaser.y - y, chaser.x - x) == approx(wanted)


def test_chaser_gets_stuck_behind_a_wall():
    world = room(C5="P", H5="W", M5="K2")
    run(world, seconds=10)
    assert enemy(world).at == (8.375, 4.5)


@pytest.mark.parametrize(("kind", "burnt"), [("K2", True), ("K3", False)])
def test_only_the_chaser_walks_into_fire(kind, burnt):
    world = room(f"P . F . {kind}")
    assert (
        any(int(x) == 3 and int(y) == 1 for x, y in trail(world, enemy(world), seconds=3)) == burnt
    )
    assert world.player.health < 10


def test_smart_skeleton_threads_one_tile_corridors():
    world = room(
        """
        P W . . . W K3
        . W . W . W .
        . . . W . . .
    """,
        rest="W",
    )
    assert until(world, lambda: world.player.health < 10) < 14 / 3.25 * 60


@pytest.mark.parametrize("barrier", ["W", "F", "M"])
def test_smart_skeleton_with_no_clean_way_comes_as_near_as_it_can_and_waits(barrier):
    world = room(C5="P", R8="K3", **{f"H{row}": barrier for row in range(2, 10)})
    run(world, seconds=6)
    waiting = enemy(world).at
    assert waiting == approx((8.3, 4.5), abs=0.1)
    run(world, seconds=2)
    assert enemy(world).at == waiting
    run(world, "down", seconds=0.75)
    run(world, seconds=2)
    assert enemy(world).y == approx(world.player.y)


@pytest.mark.parametrize("barrier", ["W", "F", "M"])
def test_smart_skeleton_does_not_take_a_diagonal_gap(barrier):
    world = room(f"P . {barrier}\n. . {barrier}\n{barrier} {barrier} K3")
    run(world, seconds=3)
    assert enemy(world).cell == (3, 3) and world.player.health == 10


def test_smart_skeleton_reaches_a_player_on_the_edge_of_sludge():
    world = room("P M . . . K3")
    run(world, "right", ticks=26)
    until(world, lambda: world.player.health < 10, seconds=3)
    assert world.player.cell == (2, 1)


def test_smart_skeleton_knocked_onto_a_trap_leaves_it_by_the_shortest_way():
    world = room("P K3 M M M M M", B3="M", C3="M", D3="M", E3="M", F3="M")
    enemy(world).knock_back((1, 0))
    until(world, lambda: enemy(world).cell == (3, 1))
    until(world, lambda: enemy(world).cell == (2, 1), seconds=2)
    until(world, lambda: world.player.health < 10, seconds=2)


@pytest.mark.parametrize("seed", range(5, 13))
def test_smart_skeleton_takes_the_shortest_way(seed):
    layout = scattered(seed, ["K3"], W=0.22)
    best = least_cost(layout, layout.find("K3")[0], layout.find("P")[0])
    assert best < math.inf
    world = world_of(layout)
    run(world, ticks=45)
    walked = until(world, lambda: world.player.health < 10) * 3.25 / 60
    assert walked <= 1.02 * best + 0.25  # It ends by walking at the centre, not the nearest corner.


@pytest.mark.parametrize("seed", sweep(range(40), range(10)))
def test_smart_skeleton_never_steps_on_a_trap_or_pushes_a_wall(seed):
    layout = scattered(seed, ["K3"], W=0.15, M=0.08, F=0.03)
    world = world_of(layout)
    smart = enemy(world)
    clean = {cell for cell in open_cells(layout) if layout[cell] not in "MF" or not layout[cell]}
    for controls in mashing(seed, 400):
        world.player.burn = 0  # Trading fire would knock it back.
        world.player.health = 10
        world.step(controls)
        if smart.burn:
            return
        assert smart.cell in clean
    world.player.burn = 0
    points = trail(world, smart, seconds=14)
    if world.player.cell in flood([smart.cell], clean):
        assert smart.meets(world.player)
        # Scraping along a wall would show as short steps on the way.
        short = [a for a, b in pairwise(points[12:]) if 1e-9 < math.dist(a, b) < 0.7 * 3.25 / 60]
        assert len(short) <= 2
