"""The rated players, who never search, can put an enemy to work."""

from pathlib import Path

import pytest

from game.dungeon.analysis.course import course
from game.dungeon.analysis.rating import rate_player
from game.dungeon.bot.players import REGULAR
from game.level.formats.level_file import Level
from tests.support.rooms import grid

ROOMS = {
    "an arrow over a flame lights a brazier": """
        ARCHER PIT PIT . . . . . . . . . . W
        . F PIT . . . . . . . PIT BRAZIER W W
        W W W . . . . . . . . . . W
        . . . . . . . . . . . . . GATE B . . .
    """,
    "an arrow slays a prisoner": """
        W W W . . . . . . . . PIT K3 BARS .
        W W W . . . . . . . . W W W .
        W W W . . . ARCHER . W W W W W W .
        . . . . . . . . . . . . . BARS B . . .
    """,
    "a chaser is led round a corner and through a flame": """
        . . . . . . . . . . . . . W
        . . W W W W W W W . . . . W
        . . W BRAZIER . F . . W . . . . W
        . . W W W W W K2 GATE . . . . GATE B . . .
    """,
    "a chaser is led onto spikes": """
        . . . . . . . . . . . . . W
        . . W W W W W W W . . . . W
        . . W SPIKES . . . . W . . . . W
        . . W W W W W K2 BARS . . . . BARS B . . .
    """,
    "a bat behind crates is burnt free, to be slain": """
        W W W . . . F CRATE B2 W . . . W
        W W W . . . . W W W . . . W
        W W W . . . . . . . . . . W
        . . . . . . . . . . . . . BARS B . . .
    """,
    "the Infame brings fire from too far away": """
        BRAZIER . . . . . . . . . . . . . . . F L2
        . . W W W W W W W W W W W W W W W W
        . . W W W W W W W W W W W W W W W W
        . . . . . . . . . . . . . GATE B . . .
    """,
}


@pytest.mark.parametrize("picture", ROOMS.values(), ids=ROOMS)
def test_an_enemy_is_put_to_work(picture):
    whole = course(Level(Path(), 1, grid(picture, rest="W", A5=0, T5=2)), "normal")
    assert rate_player(whole, REGULAR, range(4)).clear_rate == 1
