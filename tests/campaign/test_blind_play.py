"""The button needs no kills, so walking through without looking has to cost something."""

import pytest

from game.dungeon.rules.world import World
from tests.campaign.blind import HELD, NEVER, RATES, dash, rate_blind
from tests.campaign.ways import (
    BENCHMARK,
    CAMPAIGN,
    COURSES,
    LESSONS,
    PART_ONE,
    RELEASED,
    RISKY_WAY,
    SAFE_WAY,
)
from tests.support.sampling import sampled

SEEDS = range(3)
GENTLE = (4, 14)
WALKED = [n for n in PART_ONE if not COURSES[n].room.find("HEARTH", "CRATE", "BOOTS", "SWITCH")]
"""The rooms with a fight, that a blind player can cross."""


@pytest.mark.slow
@pytest.mark.parametrize("swing_every", RATES)
def test_no_steady_rate_of_swinging_wins_the_released_rooms(swing_every):
    won, hearts_lost = rate_blind(BENCHMARK, SEEDS, [swing_every])
    assert won <= 0.65 and hearts_lost >= 2.5


@pytest.mark.parametrize("rooms", [RELEASED, COURSES], ids=["as released", "now"])
def test_the_pincers_kill_one_who_holds_space(rooms):
    assert rate_blind([rooms[16]], SEEDS, [HELD])[0] == 0


@pytest.mark.slow
@pytest.mark.parametrize("number", [*LESSONS.values(), 4, 16])
def test_ignoring_a_lesson_costs_a_heart_and_a_half(number):
    assert rate_blind([COURSES[number]], range(2), RATES)[1] >= 1.5


@pytest.mark.parametrize("number", sampled(WALKED, quick=[1]))
def test_one_who_never_swings_pays_in_every_fight(number):
    assert rate_blind([COURSES[number]], SEEDS, [NEVER])[1] >= (0.5 if number in GENTLE else 2)


@pytest.mark.slow
@pytest.mark.parametrize("way", [SAFE_WAY, RISKY_WAY])
@pytest.mark.parametrize("style", [(True, NEVER), *((False, rate) for rate in RATES)])
def test_blind_play_never_gets_as_far_as_the_well_on_one_life(way, style):
    world = World(CAMPAIGN, 0)
    for target in way[1 : way.index(13) + 1]:
        list(dash(world, target, *style))
    assert world.dead
