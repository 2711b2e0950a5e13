"""The bot wins every bundled room from each entrance, and the whole campaign on one life."""

import pytest

from game.dungeon.rules.versions import DIFFICULTIES
from tests.campaign.ways import CAMPAIGN

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_every_room_and_the_whole_campaign_are_proved(bundled_proofs, difficulty):
    report = bundled_proofs(difficulty)
    assert [row["number"] for row in report["levels"]] == list(CAMPAIGN.levels)
    rows = [*report["levels"], report["campaign"]]
    assert [row for row in rows if row["verdict"] != "proved"] == []
