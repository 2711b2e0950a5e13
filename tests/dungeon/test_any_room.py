"""What must hold in every room that a designer can paint, whatever the player does."""

import hashlib
import math
import os
import subprocess
import sys

import pytest

from game.content.enemies import ENEMIES
from tests.support.rooms import mashing, scattered, world_of

EDGE = 0.375 - 1e-4


def noisy(seed):
    walls = (0.05, 0.2, 0.35, 0.5)[seed % 4]
    return scattered(seed, [*ENEMIES] * 2, W=walls, M=0.1, F=0.04, **{"7": 0.02})


def fingerprint(seed):
    world = world_of(noisy(seed), seed)
    digest = hashlib.sha256()
    for controls in mashing(seed, 500, attack=0.2):
        world.step(controls)
        bodies = (world.player, *world.room_state.enemies)
        digest.update(repr([(b.at, b.health, b.burn) for b in bodies]).encode())
    return digest.hexdigest()


@pytest.mark.parametrize("seed", range(32))
def test_nobody_enters_a_wall_walks_through_the_player_or_jumps(seed):
    layout = noisy(seed)
    world = world_of(layout, seed)
    for controls in mashing(seed, 600, attack=0.15):
        before = {body: body.at for body in (world.player, *world.room_state.enemies)}
        world.player.health = 10
        world.step(controls)
        for body, was in before.items():
            assert math.dist(was, body.at) <= (13 + 5) / 60 + 1e-9  # A knock-back and a nudge.
            excused = body is world.player or body.health <= 0 or body.aloft
            assert excused or not body.overlaps(world.player)
            for dx in (-EDGE, EDGE):
                for dy in (-EDGE, EDGE):
                    assert layout[int(body.x + dx), int(body.y + dy)] not in ("W", "7"), body


def test_equal_inputs_give_equal_runs_whatever_the_hash_seed_or_the_caches():
    here = [fingerprint(seed) for seed in (0, 1, 2, 1)]
    assert here[1] == here[3] and len(set(here)) == 3
    script = f"from {__name__} import fingerprint; print(*map(fingerprint, (2, 1, 0)))"
    for hash_seed in "12":
        environment = os.environ | {
            "PYTHONHASHSEED": hash_seed,
            "PYTHONPATH": os.pathsep.join(sys.path),
        }
        there = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
        assert there.split()[::-1] == here[:3]
