"""The bot wins every bundled room from each entrance, on the difficulty with the fewest hearts."""

import pytest

from game.dungeon.analysis.course import courses
from game.dungeon.analysis.proof import prove_room
from tests.campaign.ways import CAMPAIGN


@pytest.mark.slow
def test_every_room_is_proved_from_each_entrance():
    proofs = {n: prove_room(course) for n, course in courses(CAMPAIGN, "classic").items()}
    assert proofs.keys() == CAMPAIGN.levels.keys()
    assert {n: proof.reason for n, proof in proofs.items() if proof.verdict != "proved"} == {}
    # The Geode's button is by its door, so that nobody has to try for its vessel.
    assert [n for n, proof in proofs.items() if proof.skip] == [63]
