"""The bot wins the whole campaign on one life, and the rooms off its way, on every difficulty."""

import pytest

from game.dungeon.analysis.campaign_proof import prove_campaign
from game.dungeon.analysis.course import courses
from game.dungeon.analysis.proof import prove_room
from game.dungeon.rules.versions import DIFFICULTIES
from tests.campaign.ways import CAMPAIGN

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_the_campaign_is_won_and_the_rooms_off_its_way_are_proved(difficulty):
    proof = prove_campaign(CAMPAIGN, 0, difficulty)
    assert proof.verdict == "proved", proof.reason
    aside = [each for n, each in courses(CAMPAIGN, difficulty).items() if n not in proof.route]
    assert aside and [each.number for each in aside if prove_room(each).verdict != "proved"] == []
