from dataclasses import replace

import pytest

from game.content.content import BUILT_IN
from game.dungeon.replay.files import read_replay, write_replay
from game.dungeon.replay.replay import record
from game.dungeon.rules.controls import Controls, each_tick, parse_steps
from game.dungeon.rules.endless import EndlessWorld
from game.dungeon.rules.versions import CURRENT, DIFFICULTIES, RULES
from game.dungeon.rules.world import World
from tests.support.rooms import campaign, valid


def hurt(world, **more):
    world.enter(replace(world.checkpoint, health=1, **more))
    return world


def world_on(difficulty, rules=CURRENT):
    return World(campaign({0: valid(0, D5="KEY"), 1: valid(1)}), 0, difficulty, rules=rules)


def stored_and_read(world, inputs, folder):
    write_replay(record(world, each_tick(parse_steps(inputs))), folder / "a.replay")
    return read_replay(folder / "a.replay")


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_restart_gives_just_what_a_death_does_and_gives_up_as_much(difficulty):
    restarted = hurt(world_on(difficulty), burn=100, dose=50)
    for _ in range(30):
        restarted.step(Controls(right=True))
    assert restarted.player.inventory
    retried = restarted.copy()
    restarted.step(Controls(restart=True))
    retried.retry()
    assert restarted.checkpoint == retried.checkpoint and not restarted.player.inventory
    assert (restarted.player.health, restarted.deaths) == (restarted.player.full_health, 0)


def test_a_restart_heals_nothing_under_the_older_rules():
    world = hurt(world_on("normal", RULES[2]))
    world.step(Controls(restart=True))
    assert world.player.health == 1


def test_a_restart_heals_nothing_with_one_life_nor_in_its_replay(tmp_path):
    replay = stored_and_read(hurt(EndlessWorld(1, "normal", BUILT_IN)), "restart:1", tmp_path)
    assert replay.outcome.health == replay.rerun().outcome.health == 1
    assert stored_and_read(EndlessWorld(1, "normal"), "wait:1", tmp_path).resumed.one_life


def test_one_life_lasts_from_room_to_room():
    world = hurt(world_on("normal"), one_life=True)
    while world.number == 0:
        world.step(Controls(right=True))
    world.step(Controls(restart=True))
    assert world.player.health == 1


def test_the_difficulty_goes_down_a_step_at_a_time_and_the_replay_follows(tmp_path):
    world, seen = world_on("classic"), []
    for _ in range(3):
        world.step(Controls(easier=True))
        seen.append((world.difficulty, world.player.health))
    assert seen == [("normal", 10), ("easy", 14), ("easy", 14)]
    replay = stored_and_read(world_on("classic"), "right:20 easier:1 right:300", tmp_path)
    assert (replay.difficulty, replay.outcome.health, replay.outcome.room) == ("classic", 10, 1)
    assert replay.agrees_with(replay.rerun())
