"""One who only dashes and walks gets further than a walker, but pays for nearly every room."""

from dataclasses import replace
from statistics import fmean

import pytest

from game.content.tiles import Pickup
from game.dungeon.analysis.challenges.attempt import Attempt
from game.dungeon.analysis.challenges.challenge import Challenges
from game.dungeon.rules.world import World
from game.level.campaign.loading import load_campaign
from game.level.generate.generator import generate_room
from game.storage.paths import bundled
from tests.support.players import Dasher, Reflex, Walker, hearts_lost, knowing
from tests.support.rooms import campaign, grid, keys, world_of


def shod(world):
    here = world.checkpoint
    world.enter(replace(here, inventory=here.inventory.plus(Pickup.BOOTS)))
    return world


def generated():
    for n in range(8, 32):
        yield World(campaign({n: generate_room(n, n)}), n, number=n), n + 1


def bundled_fights():
    """The first rooms with three hunters or more, where nothing has to be opened."""
    rooms = load_campaign(bundled("levels"))
    challenges = Challenges(rooms)
    fights = (
        challenges[number]
        for number, level in rooms.levels.items()
        if sum(row.hunts for row in level.room.enemies.values()) >= 3
        and not level.room.find("BARS", "GATE", "CRATE", "LOCK", "SWITCH")
    )
    for fight in list(fights)[:24]:
        yield Attempt(fight, 0, "normal"), fight.room.exits[fight.goals[0]]


def losses(rooms, player):
    return [min(5, hearts_lost(shod(world), player(target))) for world, target in rooms()]


@pytest.mark.slow
@pytest.mark.parametrize("rooms", [bundled_fights, generated])
def test_dashing_blindly_costs_about_half_of_all_health_in_each_room(rooms):
    dasher, walker, reflex, knower = (losses(rooms, p) for p in (Dasher, Walker, Reflex, knowing))
    assert fmean(walker) > fmean(dasher) >= 2
    assert fmean(dasher) >= 2 * fmean(knower)
    assert dasher.count(0) <= min(reflex.count(0), len(dasher) / 5)


def test_the_infame_kills_one_who_dashes_in_circles():
    world = shod(world_of(grid(B2="P", R8="L2")))
    while world.ticks < 3600 and not world.dead:
        x, y = world.player.at
        sides = {"down": x < 2 and y < 8, "right": y >= 8 and x < 18, "up": x >= 18 and y > 2}
        side = next((name for name, is_due in sides.items() if is_due), "left")
        world.step(keys(side)._replace(dash=world.ticks % 2 == 0))
    assert world.dead
