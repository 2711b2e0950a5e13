import math

import pytest

from game.dungeon.analysis.challenges.challenge import Challenges
from game.dungeon.analysis.challenges.par import ParSearch
from game.level.campaign.loading import load_campaign
from game.storage.paths import bundled
from tests.dungeon.analysis.challenges.survey import medals_by_replay

ERRAND = 66
"""Its answer is to be handed fire by the Infame, whose touch hurts. Par must excuse that blow."""


@pytest.mark.parametrize("every", [50, pytest.param(1, marks=pytest.mark.slow)])
def test_replays_win_every_bundled_medal_and_no_needless_blow_is_excused(every):
    campaign = load_campaign(bundled("levels"))
    challenges = Challenges(campaign)
    for number in list(campaign.levels)[::every]:
        search = ParSearch(challenges[number], "normal")
        search.work(math.inf)
        assert all(medals_by_replay(challenges[number], search, "normal")), f"level {number}"
        assert search.par.harm.blows <= (number == ERRAND), f"level {number}"
