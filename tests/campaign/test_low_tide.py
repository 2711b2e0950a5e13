"""The second bundled campaign can be won, but not lazily, and is fair to a slow player."""

import pytest

from game.core.dice import Dice
from game.dungeon.analysis.campaign_proof import prove_campaign
from game.dungeon.analysis.course import courses
from game.dungeon.analysis.playing import play_out
from game.dungeon.analysis.proof import prove_room
from game.dungeon.bot.bot import Bot
from game.dungeon.bot.players import NOVICE, REGULAR
from game.dungeon.bot.style import PlayStyle
from game.dungeon.rules.versions import DIFFICULTIES
from game.level.campaign.checks import check_campaign
from game.level.campaign.loading import load_campaign
from game.storage.paths import bundled
from tests.support.dash_skips import find_dash_skip
from tests.support.players import LATE, Dasher, Reflex, Timer, Walker

FOLDER = bundled("assets") / "campaigns" / "low-tide"
CAMPAIGN = load_campaign(FOLDER)
COURSES = courses(CAMPAIGN, "normal")
BOSS = 7
ONWARD = {1: 2, 2: 3, 3: 4, 5: 6, 6: 7, BOSS: 0}
"""Where each room with enemies leads."""
LAZY = {
    "walker": Walker,
    "dasher": Dasher,
    "reflex": Reflex,
    "late reflex": lambda target: Reflex(target, LATE),
    "holds Space": Timer,
    "aims": lambda target: Timer(target, 45, aims=True),
}


def play(number, player, seed=0):
    course = COURSES[number]
    world = course.start(next(c for c in course.crossings if c.target == ONWARD[number]), seed)
    play_out(world, player)
    return world


def test_it_has_no_error_and_no_warning():
    assert check_campaign(CAMPAIGN) == []
    assert [each for level in CAMPAIGN.levels.values() for each in level.problems] == []


def test_the_lifebelt_can_be_paid_for_by_the_time_that_the_shop_is_reached():
    shells = sum(len(CAMPAIGN.levels[number].room.find("GEM")) for number in range(4))
    assert shells >= CAMPAIGN.content.tiles["LIFEBELT"].price


@pytest.mark.parametrize("lazy", LAZY)
def test_the_boss_kills_a_lazy_player(lazy):
    assert play(BOSS, LAZY[lazy](ONWARD[BOSS])).dead


@pytest.mark.slow
@pytest.mark.parametrize("number", ONWARD)
@pytest.mark.parametrize("lazy", [Walker, Dasher])
def test_no_room_can_be_run_through(number, lazy):
    assert play(number, lazy(ONWARD[number])).number == number


@pytest.mark.slow
@pytest.mark.parametrize("number", ONWARD)
@pytest.mark.parametrize(("skill", "least"), [(NOVICE, 3), (REGULAR, 5)])
def test_each_room_is_fair_to_a_player_who_sees_late(number, skill, least):
    def wins(seed):
        dice = Dice.seeded(seed)
        bot = Bot(ONWARD[number], PlayStyle.drawn(dice), dice, skill)
        return play(number, bot, seed).number != number

    assert sum(map(wins, range(6))) >= least


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_every_room_and_the_whole_campaign_are_proved_with_no_skip(difficulty):
    for number, course in courses(CAMPAIGN, difficulty).items():
        proof = prove_room(course)
        assert (number, proof.verdict, proof.skip) == (number, "proved", None)
    assert prove_campaign(CAMPAIGN, 0, difficulty).verdict == "proved"


@pytest.mark.slow
def test_a_dash_skips_no_puzzle():
    assert [number for number, course in COURSES.items() if find_dash_skip(course)] == []
