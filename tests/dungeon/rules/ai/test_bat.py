import math

import pytest

from game.dungeon.rules.bodies import Stance
from game.level.reachability import flood, open_cells
from tests.support.rooms import enemy, room, run, scattered, trail, until, world_of

RING = """
    . . . . . . . . . . . .
    . W W W W W W W W W W .
    . . . . . . . . . . . .
"""


def facing(world, side):
    run(world, side, ticks=1)
    return world


def bitten_from(world, held="", seconds=15):
    """The bat's offset from the player when it first hurts them."""
    bat = enemy(world, "B2")
    until(world, lambda: world.player.health < 10, held, seconds)
    return bat.x - world.player.x, bat.y - world.player.y


@pytest.mark.parametrize("spawn_cell", ["C5", "R5", "J2", "J9", "L5"])
@pytest.mark.parametrize(
    ("side", "way"), [("up", (0, -1)), ("down", (0, 1)), ("left", (-1, 0)), ("right", (1, 0))]
)
def test_comes_from_behind_and_keeps_clear_of_a_swinging_sword(spawn_cell, side, way):
    world = facing(room(J5="P", awake=False, **{spawn_cell: "B2"}), side)
    run(world, ticks=44)
    dx, dy = bitten_from(world, "attack")
    assert dx * way[0] + dy * way[1] == pytest.approx(-0.75)


def test_winds_up_in_plain_sight_then_dives_faster_than_the_player_runs():
    world = room(J6="P", J2="B2")
    bat = enemy(world)
    until(world, lambda: bat.stance is Stance.WINDING_UP)
    perch = bat.at
    assert until(world, lambda: bat.at != perch) >= 20
    before = bat.at
    run(world, ticks=1)
    assert bat.stance is Stance.DIVING and math.dist(before, bat.at) * 60 > 4


@pytest.mark.parametrize("stance", [Stance.WINDING_UP, Stance.DIVING])
def test_breaks_off_when_faced_and_circles_again(stance):
    world = room(J5="P", J2="B2")
    until(world, lambda: enemy(world).stance is stance)
    run(facing(world, "up"), seconds=0.5)
    assert world.player.health == 10
    assert bitten_from(world)[1] == pytest.approx(0.75)


def test_comes_from_the_side_when_the_players_back_is_to_a_wall():
    dx, dy = bitten_from(room(J2="P", J9="B2"))
    assert abs(dx) == pytest.approx(0.75) and abs(dy) < 0.4


def test_finds_its_way_round_walls_and_traps():
    world = room("""
        . . . . F . . B2
        . . . . F . W W
        . P . . M . . .
        . . . . W W W .
    """)
    points = trail(world, enemy(world), seconds=9)
    assert world.player.health < 10
    assert not any(world.room_state.plan.under(*point).code in ("F", "M") for point in points)


def test_crosses_a_trap_when_there_is_no_other_way():
    assert bitten_from(room("P . . . M . B2", rest="W"))[0] > 0


def test_faced_in_a_corridor_it_backs_out_of_reach_and_keeps_the_way_shut():
    world = room(RING, rest="W", D2="P", H2="B2")
    until(world, lambda: enemy(world).stance is Stance.DIVING)
    run(facing(world, "right"), seconds=1)
    run(world, "attack", seconds=2)
    assert world.player.health == 10
    assert enemy(world).cell.y == 1 and 1.7 < enemy(world).x - world.player.x < 2.5


@pytest.mark.parametrize("held", ["", "attack"])
@pytest.mark.parametrize("picture", [". . . P . . . B2", ". P . . . B2"])
def test_kept_in_front_it_flies_over_the_player_and_strikes_from_behind(picture, held):
    world = facing(room(picture, rest="W", awake=False), "right")
    assert bitten_from(world, held, seconds=6)[0] < 0


def test_it_drops_on_a_player_whose_back_is_to_a_dead_end():
    world = facing(room("P . . . B2", rest="W", awake=False), "right")
    assert bitten_from(world, seconds=6)[0] < 0
    assert until(world, lambda: world.player.x > 1.9, "right") < 30


@pytest.mark.parametrize("stance", [Stance.WINDING_UP, Stance.DIVING])
def test_faced_as_it_attacks_it_hangs_still_long_enough_to_be_slain(stance):
    world = room(J5="P", J2="B2")
    until(world, lambda: enemy(world).stance is stance)
    run(world, "up", ticks=1)
    run(world, ticks=15)
    run(world, "up", ticks=22)
    run(world, "attack", ticks=1)
    assert world.kills == 1 and world.player.health == 10


def test_cannot_be_herded_out_of_a_corridor():
    walls = {f"{column}{row}": "W" for column in "BCDEFGH" for row in (4, 6)}
    world = room(B5="P", E5="B2", **walls)
    run(world, "right", seconds=5)
    assert enemy(world).cell == (7, 4) and world.player.x < 7


def test_takes_the_other_way_into_a_corridor_to_get_behind():
    world = facing(room(RING, rest="W", F2="P", K2="B2", awake=False), "right")
    assert bitten_from(world)[0] < 0


@pytest.mark.parametrize("side", ["left", "right", "down"])
def test_takes_the_other_way_in_to_close_a_chasers_trap(side):
    world = facing(room(RING, rest="W", F2="P", K2="K2", L2="B2", awake=False), side)
    bat, chaser, player = enemy(world, "B2"), enemy(world, "K2"), world.player
    until(world, lambda: bat.cell.y == 1 and player.x - 3 < bat.x < player.x, seconds=9)
    assert player.x < chaser.x and not bat.aloft


def flee(world, seconds):
    """Run for whichever tile the nearest enemy is furthest from, and never swing."""
    floor = set(open_cells(world.room_state.plan.room))
    for _ in range(seconds * 10):
        danger = flood([e.cell for e in world.room_state.enemies], floor)
        x, y = world.player.cell
        ways = {
            "": (x, y),
            "left": (x - 1, y),
            "right": (x + 1, y),
            "up": (x, y - 1),
            "down": (x, y + 1),
        }
        run(world, max(ways, key=lambda way: danger.get(ways[way], -1)), ticks=6)


@pytest.mark.parametrize("runner", ["flees", "left", "right"])
@pytest.mark.parametrize(
    "cells",
    [
        pytest.param({"picture": "B2 . . . . P . . . . K2"}, id="either side"),
        pytest.param({"picture": RING, "F2": "P", "K2": "K2", "L2": "B2"}, id="ring"),
    ],
)
def test_the_pincer_kills_a_player_who_only_runs(cells, runner):
    world = room(rest="W", **cells)
    if runner == "flees":
        flee(world, seconds=40)
    else:
        run(world, runner, seconds=40)
    assert world.dead


@pytest.mark.parametrize("seed", range(60))
def test_in_any_room_it_bites_if_it_can_reach_the_player_and_never_from_the_front(seed):
    layout = scattered(seed, ["B2"], W=(0.1, 0.2, 0.3)[seed % 3], M=0.08)
    world = world_of(layout)
    bat = enemy(world)
    if world.player.cell in flood([bat.cell], set(open_cells(layout))):
        dx, dy = bitten_from(world, seconds=30)
        assert dy <= 0.6 * math.hypot(dx, dy)
    else:
        run(world, seconds=20)
        initial_sprite = bat.at
        run(world, seconds=1)
        assert bat.at == initial_sprite


def test_the_pincer_kills_a_player_who_laps_an_open_room():
    world = room(B2="P", F2="K2", G2="B2")
    for held, ticks in [("down", 105), ("right", 255), ("up", 105), ("left", 255)] * 5:
        run(world, held, ticks=ticks)
    assert world.dead


def test_faced_from_the_start_it_holds_its_end_of_a_pincer():
    world = facing(room(RING, rest="W", C2="K2", H2="P", L2="B2", awake=False), "right")
    points = trail(world, enemy(world, "B2"), seconds=4)
    assert all(x > world.player.x and int(y) == 1 for x, y in points)


HALL_AND_CORRIDOR = {f"{x}{y}": "W" for x in "JKLMNOPQRS" for y in range(2, 10) if y != 5}


@pytest.mark.parametrize(
    ("player", "bat"), [("H5", "N5"), ("I5", "N5"), ("B7", "G9"), ("B4", "F2")]
)
def test_never_flies_into_a_swinging_sword(player, bat):
    world = facing(room(awake=False, **HALL_AND_CORRIDOR | {player: "P", bat: "B2"}), "right")
    run(world, "attack", seconds=8)
    assert world.kills == 0
