"""Switches, and the blocks that they raise and lower."""

import pytest

from game.content.tiles import Mover
from game.dungeon.rules import events
from game.dungeon.rules.bodies import Stance
from game.dungeon.rules.movement import cells_under
from game.dungeon.rules.versions import RULES
from game.dungeon.rules.world import World
from tests.support.content import ENEMIES
from tests.support.rooms import (
    campaign,
    cell,
    enemy,
    grid,
    mashing,
    room,
    run,
    scattered,
    until,
    valid,
    world_of,
)


def swing(world, side):
    return run(world, f"{side}+attack", ticks=1) + run(world, ticks=35)


def up(world):
    return {spot.name for spot in world.room_state.blocks.up}


def test_each_swing_swaps_the_blocks_once_even_at_two_switches():
    world = room("P SWITCH . RED BLUE\n. SWITCH")
    world.player.y += 0.4
    assert up(world) == {"E2"}
    happened = swing(world, "right")
    assert up(world) == {"F2"} and events.BlocksMoved((cell("F2"),), (cell("E2"),)) in happened
    swing(world, "right")
    assert up(world) == {"E2"}


@pytest.mark.parametrize("between", ["W", "PIT", "RED"])
def test_the_sword_does_not_reach_a_switch_past_another_tile(between):
    world = room(f"P {between} SWITCH BLUE")
    run(world, "right", ticks=20)
    assert not any(isinstance(event, events.Thrown) for event in swing(world, "right"))


def test_an_arrow_throws_a_switch():
    world = room("ARCHER . . . P SWITCH\n. . . . . RED")
    until(world, lambda: world.room_state.arrows)
    run(world, "down", seconds=1)
    assert not up(world)


def test_a_block_waits_for_the_player_to_leave_it():
    world = room("P BLUE BLUE .\nW SWITCH", rest="W")
    until(world, lambda: world.player.x > 2.45, "right")
    swing(world, "down")
    assert up(world) == {"D2"}
    run(world, "left", seconds=0.5)
    assert up(world) == {"C2", "D2"}


@pytest.mark.parametrize("kind", ["K2", "K3", "L2", "KNIGHT", "ARCHER", "B2"])
def test_a_block_that_the_player_holds_down_is_no_shelter(kind):
    world = room(C5="P", D5="BLUE", D6="SWITCH", R9="RED", R2="BLUE", N5=kind, awake=False)
    world.player.x += 1
    swing(world, "down")
    until(world, lambda: world.player.health < 10)


def test_a_block_cuts_off_a_chaser():
    world = room("SWITCH P . . BLUE . . . . . K2", rest="W")
    swing(world, "left")
    run(world, seconds=5)
    assert world.player.health == 10 and enemy(world).cell == cell("G2")


@pytest.mark.parametrize("kind", ["K3", "L2"])
def test_a_hunter_takes_the_other_way_at_once(kind):
    picture = f"SWITCH P . BLUE . . . . . . . . . . {kind}\nW W . W W W W W W W W W W W .\n"
    world = room(picture + "W W . RED . . . . . . . . . . .", rest="W")
    run(world, "left+attack", ticks=1)
    before = enemy(world).x
    run(world, ticks=3)
    assert enemy(world).x > before - 0.15
    until(world, lambda: enemy(world).cell.y == 3, seconds=2)
    until(world, lambda: world.player.health < 10)


def test_an_enemy_steps_off_a_block_which_then_rises():
    world = room("SWITCH P W BLUE . K", rest="W")
    enemy(world).x = 4.5
    swing(world, "left")
    assert not up(world)
    until(world, lambda: up(world), seconds=1)


def test_a_room_is_always_entered_with_its_switches_as_painted():
    rooms = {0: valid(0, C4="SWITCH", H2="RED", D5="B", J9="G"), 1: valid(1, C5="B")}
    world = World(campaign(rooms), 0)
    swing(world, "up")
    assert not up(world)
    until(world, lambda: world.number == 1, "right")
    until(world, lambda: world.room_state.opened, "right")
    until(world, lambda: world.number == 0, "left")
    assert up(world) == {"H2"}


def test_the_sword_breaks_joined_cracks_for_good():
    cracks = dict.fromkeys(("C4", "C3", "D3", "E2"), "CRACK")
    world = World(campaign({0: valid(0, D5="B", J9="G", **cracks), 1: valid(1, C5="B")}), 0)
    swing(world, "up")
    until(world, lambda: world.number == 1, "right")
    until(world, lambda: world.room_state.opened, "right")
    until(world, lambda: world.number == 0, "left")
    assert {name for name in cracks if cell(name) in world.room_state.plan.floor} == {
        "C4",
        "C3",
        "D3",
    }


def noisy_run(seed, ticks):
    """Yields a world of blocks, switches, cracks and pits after each tick of random keys."""
    odds = {"RED": 0.1, "BLUE": 0.15, "SWITCH": 0.1, "CRACK": 0.04, "PIT": 0.05, "BOOTS": 0.1}
    world = world_of(scattered(seed, ENEMIES, F=0.02, **odds), seed)
    for tick, controls in enumerate(mashing(seed, ticks, attack=0.5)):
        world.step(controls._replace(dash=tick % 23 == 0))
        world.player.health = 10
        for each in world.room_state.enemies:
            each.health = max(each.health, each.type.health)
        yield world


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(n, marks=pytest.mark.slow) for n in range(4, 24))]
)
def test_nobody_is_ever_inside_a_block_and_the_player_never_stays_on_a_pit(seed):
    for world in noisy_run(seed, 700):
        state = world.room_state
        for body in (state.player, *state.enemies):
            if body.stance is not Stance.LEAPING:
                assert cells_under(body.at) <= state.plan.open_to(Mover.FLYER), body
        assert state.player.dash or cells_under(state.player.at) <= state.plan.floor


def test_a_copy_goes_on_as_the_world_does():
    for tick, world in enumerate(noisy_run(5, 300)):
        if tick % 60 == 59:
            twins = [world.copy(), world.copy()]
            for twin in twins:
                for controls in mashing(tick, 60, attack=0.6):
                    twin.step(controls)
            first, second = ([e.at for e in twin.room_state.enemies] for twin in twins)
            assert first == second


def test_older_rules_play_the_new_words_as_floor():
    stripped = RULES[2].without_later_tiles(grid("P RED CRACK KEY"))
    assert stripped == grid("P . . KEY")
