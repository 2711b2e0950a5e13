"""Rules 1 give the very runs that their release gave, enemies included."""

import hashlib
import json
from dataclasses import replace
from pathlib import Path

import pytest

from game.dungeon.analysis.course import lending
from game.dungeon.replay.files import read_replay, write_replay
from game.dungeon.replay.replay import record
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.room_state import Visit
from game.dungeon.rules.versions import RULES
from game.dungeon.rules.world import World
from tests.support.made_up import MADE_UP
from tests.support.rooms import campaign, grid, mashing, scattered
from tests.support.sweeps import sweep

# The release itself gave these, so they are never worked out again.
DIGESTS = json.loads((Path(__file__).parents[2] / "fixtures" / "rules-1-runs.json").read_bytes())
KINDS = ["K", "K2", "K3", "G", "L", "L2", "B2"]


def start(layout, seed=0, difficulty="normal"):
    at = layout.find("P")[0]
    return World(campaign({0: layout}), seed, difficulty, playtest_at=at, rules=RULES[1])


@pytest.mark.parametrize("seed", sweep(range(len(DIGESTS)), (0, 1, 2, 3)))
def test_a_random_room_plays_as_it_did(seed):
    kinds = ["B2", "B2", "K2"] if seed % 3 == 0 else KINDS * 2
    layout = scattered(seed, kinds, W=(0.05, 0.2, 0.3, 0.4)[seed % 4], M=0.1, F=0.04)
    world, digest = start(layout, seed, ("normal", "classic")[seed % 2]), hashlib.sha256()
    for controls in [Controls()] * 300 + mashing(seed, 500, attack=0.3):
        if world.dead:
            world.retry()
        world.step(controls)
        bodies = (world.player, *world.room_state.enemies)
        digest.update(repr([(b.at, b.facing, float(b.health), b.burn) for b in bodies]).encode())
    assert digest.hexdigest()[:16] == DIGESTS[seed]


def test_a_word_that_was_no_token_yet_is_floor_in_an_old_playtest(tmp_path):
    played = record(start(grid("P wall2 . B")), [Controls(right=True)] * 60)
    write_replay(replace(played, rooms={0: Visit(grid("PIT LOCK . B"))}), tmp_path / "old.replay")
    old = read_replay(tmp_path / "old.replay")
    assert old.trail[-1].x > 5 and old.rerun().agrees_with(old)


def test_an_enemy_that_is_added_later_stays_out_of_an_old_playtest():
    world = start(grid("P . WASP . K", content=MADE_UP))
    assert [enemy.kind for enemy in world.room_state.enemies] == ["K"]


def test_a_later_tile_is_floor_too_in_an_old_playtest_that_began_with_a_key():
    world = start(grid("P wall2 . B"))
    world.enter(replace(world.checkpoint, inventory=lending(1, 0)))
    played = record(world, [Controls(right=True)] * 60)
    rooms = {0: Visit(grid("P CRACK . B"))}
    old = replace(played, rooms=rooms, resumed=replace(played.resumed, visits=rooms))
    assert old.trail[-1].x > 5 and old.rerun().agrees_with(old)
