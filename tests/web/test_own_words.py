"""A designer's own words and pictures, in the page."""

import pytest

from tests.support.declaring import FIGURE
from tests.support.rooms import save, valid
from tests.web.players import Player

MANIFEST = """title = "Den"
player.picture = "art/a.png"
enemies.WOLF = { like = "K3", name = "Wolf {0}", hint = "Mind {move} %s", boss = true }
"""


@pytest.mark.slow
def test_a_hint_and_a_boss_are_shown_as_they_were_written(tmp_path, publish, visit):
    save(tmp_path, {0: valid(0, J9="WOLF")})
    (tmp_path / "campaign.toml").write_text(MANIFEST)
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "a.png").write_bytes(FIGURE)
    player = Player(visit(publish(tmp_path)))
    player.sees("Den")
    player.press("Enter")
    player.sees("Mind {move} %s")
    player.press("Enter")
    player.sees("Wolf {0}")
    assert not player.ask("bool(screen.world.campaign.content.faults)")
