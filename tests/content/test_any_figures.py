"""The rules, the routes and the bot stay right across the whole range of every figure."""

from itertools import product
from pathlib import Path

import pytest

from game.content.content import BUILT_IN
from game.content.tiles import Mover
from game.dungeon.analysis.course import course
from game.dungeon.analysis.proof import prove_room
from game.level import Room
from game.level.formats.level_file import Level
from tests.support.declaring import random_content
from tests.support.rooms import grid, keys, mashing, scattered, valid, world_of
from tests.support.sweeps import sweep

EDGE = 0.375 - 1e-4
ENEMIES = [f"X{code}" for code in BUILT_IN.enemies]
GROUND = {"XM": 0.08, "XFLOOR": 0.08, "XF": 0.03, "XSPIKES": 0.02, "XPIT": 0.03}
THINGS = [f"X{code}" for code in BUILT_IN.tiles if code not in ("", "P")]


def noisy(seed, kinds, **odds):
    return Room.from_rows(scattered(seed, kinds, **odds).rows, random_content(seed))


def corners(body):
    return {(int(body.x + dx), int(body.y + dy)) for dx, dy in product((-EDGE, EDGE), repeat=2)}


@pytest.mark.parametrize("seed", sweep(range(40), (0, 1)))
def test_nobody_is_ever_in_a_wall(seed):
    odds = GROUND | dict.fromkeys(THINGS[3:], 0.006) | {"XW": (0.05, 0.25)[seed % 2]}
    world = world_of(noisy(seed, ENEMIES, **odds), seed)
    state = world.room_state
    for controls in mashing(seed, 500, attack=0.2):
        world.player.health = 10
        world.step(controls)
        for enemy in state.enemies:
            if enemy.health > 0 and not (enemy.aloft and enemy.type.phases):
                stopped = [state.plan.room.tile_at(cell).stops for cell in corners(enemy)]
                assert not any(stops & enemy.type.mover for stops in stopped), enemy
        assert not any(state.plan.room.tile_at(cell).stops for cell in corners(world.player))


@pytest.mark.parametrize("seed", sweep(range(40), (0, 1)))
def test_a_cautious_enemy_never_steps_on_a_trap(seed):
    layout = noisy(seed, ["XK3", "XKNIGHT", "XARCHER"], XW=0.1, **GROUND)
    world = world_of(layout, seed)
    thrown = set()  # Fire that is handed on throws an enemy, perhaps onto a trap.
    for controls in mashing(seed, 600):
        world.player.health = 10
        world.step(controls)
        thrown.update(enemy for enemy in world.room_state.enemies if enemy.stun_ticks)
        for enemy in set(world.room_state.enemies) - thrown:
            assert Mover.CAUTIOUS not in layout.tile_at(enemy.cell).shunned_by, enemy


@pytest.mark.parametrize("seed", sweep(range(40), (0, 1)))
def test_a_hunter_reaches_a_player_who_stands_behind_a_wall(seed):
    kind = ("XK3", "XL2", "XB2", "XKNIGHT", "XARCHER")[seed % 5]
    picture = f"P . XW . {kind}\n. . XW XM .\n. . XW . .\nXFLOOR . . XFLOOR ."
    world = world_of(grid(picture, "W", content=random_content(seed)), seed)
    full, ticks = world.player.health, 0
    while world.player.health == full and ticks < 60 * 60:
        world.step(keys())
        ticks += 1
    assert world.player.health < full


@pytest.mark.parametrize("seed", sweep(range(30), (2,)))
def test_the_bot_gets_past_any_one_enemy_and_over_any_ground(seed):
    slow = {f"M{y}": "XM" for y in range(2, 10)} | {"G4": "XF", "H6": "XFLOOR", "P3": "XSPIKES"}
    room = valid(content=random_content(seed), J9=ENEMIES[seed % len(ENEMIES)], **slow)
    planned = course(Level(Path(), 1, room), "normal")
    proof = prove_room(planned._replace(crossings=planned.crossings[:1]))
    assert proof.verdict == "proved"
