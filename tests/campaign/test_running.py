"""The button needs no kills, so running straight through has to cost something."""

from statistics import mean

import pytest

from game.dungeon.world import World
from tests.campaign.runner import dash, hearts_lost
from tests.campaign.ways import CAMPAIGN, COURSES, RISKY_WAY, SAFE_WAY

SEEDS = range(3)
GENTLE = (0, 14, 17, 25)


@pytest.mark.parametrize("number", COURSES)
def test_a_runner_pays_in_every_room(number):
    lost = mean(hearts_lost(COURSES[number], seed) for seed in SEEDS)
    assert lost >= (0.5 if number in GENTLE else 2)


@pytest.mark.parametrize("swerve", [False, True])
@pytest.mark.parametrize("way", [SAFE_WAY, RISKY_WAY])
def test_a_runner_is_dead_before_the_first_fork_is_behind_them(way, swerve):
    for seed in SEEDS:
        world = World(CAMPAIGN, seed)
        for target in way[1 : way.index(10) + 1]:
            list(dash(world, target, swerve))
        assert world.dead


def test_the_finale_cannot_be_run_even_by_swerving():
    assert all(hearts_lost(COURSES[CAMPAIGN.final], seed, swerve=True) >= 4 for seed in SEEDS)
