"""What must hold in every room that a designer can paint, whatever the player does."""

import hashlib
import math
import os
import subprocess
import sys
from itertools import product

import pytest

from game.content.tiles import Pickup
from game.dungeon.rules.bodies import Stance
from game.level.reachability import regions
from tests.support.content import ENEMIES
from tests.support.rooms import mashing, scattered, world_of
from tests.support.sweeps import sweep

EDGE = 0.375 - 1e-4
SOLID = ("W", "7", "LOCK", "CRATE", "BRAZIER", "GATE", "BARS")


def noisy(seed):
    walls = (0.05, 0.2, 0.35, 0.5)[seed % 4]
    if seed % 8 < 4:
        return scattered(seed, [*ENEMIES] * 2, W=walls, M=0.1, F=0.04, **{"7": 0.02})
    things = dict.fromkeys(("HEART", "GEM", "BRAZIER", "GATE", "BARS", "SPIKES", "SPIKES2"), 0.015)
    return scattered(
        seed, ENEMIES, W=walls / 4, F=0.05, KEY=0.1, LOCK=0.1, CRATE=0.1, PIT=0.04, **things
    )


def fingerprint(seed):
    world = world_of(noisy(seed), seed)
    digest = hashlib.sha256()
    for controls in mashing(seed, 300, attack=0.2):
        world.step(controls)
        bodies = (world.player, *world.room_state.enemies)
        digest.update(repr([(b.at, b.health, b.burn) for b in bodies]).encode())
        digest.update(
            repr((sorted(world.room_state.things.gone), world.room_state.arrows)).encode()
        )
    return digest.hexdigest()


@pytest.mark.parametrize("seed", sweep(range(32), (1, 2, 4, 7)))
def test_nobody_enters_anything_solid_walks_through_the_player_or_jumps(seed):
    layout = noisy(seed)
    world = world_of(layout, seed)
    for controls in mashing(seed, 600, attack=0.15):
        before = {body: body.at for body in (world.player, *world.room_state.enemies)}
        leaping = [body for body in before if body.aloft]
        world.player.health = 10
        world.step(controls)
        things = world.room_state.things
        for body, was in before.items():
            if body.health <= 0 or (body.kind == "KING" and (body.aloft or body in leaping)):
                continue
            assert math.dist(was, body.at) <= (13 + 5) / 60 + 1e-9  # A knock-back and a nudge.
            overhead = body.aloft or body.stance is Stance.DIVING  # A bat drops from above.
            assert body is world.player or overhead or not body.overlaps(world.player)
            solid = SOLID if body.kind in ("G", "B2") else (*SOLID, "PIT")
            for dx, dy in product((-EDGE, EDGE), repeat=2):
                assert things.value_at((int(body.x + dx), int(body.y + dy))) not in solid, body


@pytest.mark.parametrize("seed", sweep([seed for seed in range(32) if seed % 8 >= 4], (5, 6)))
def test_keys_are_conserved(seed):
    layout = noisy(seed)
    world, locks = world_of(layout, seed), regions(layout.find("LOCK"))
    for controls in mashing(seed, 600):
        world.player.health = 10
        world.step(controls)
        gone = world.room_state.things.gone
        opened = {locks[cell] for cell in gone if cell in locks}
        assert all(gone.issuperset(group) for group in opened)
        assert (
            0
            <= world.player.inventory[Pickup.KEY]
            == len(gone.intersection(layout.find("KEY"))) - len(opened)
        )


@pytest.mark.parametrize("hash_seed", sweep("12", "1"))
def test_equal_inputs_give_equal_runs_whatever_the_hash_seed_or_the_caches(hash_seed):
    here = [fingerprint(seed) for seed in (0, 4, 5, 4)]
    assert here[1] == here[3] and len(set(here)) == 3
    script = f"from {__name__} import fingerprint; print(*map(fingerprint, (5, 4, 0)))"
    environment = os.environ | {
        "PYTHONHASHSEED": hash_seed,
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    there = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert there.split()[::-1] == here[:3]
