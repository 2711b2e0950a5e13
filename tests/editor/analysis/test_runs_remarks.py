import pytest

from editor.analysis.runs_remarks import remarks
from game.dungeon.analysis.rating import PlayerRating
from game.dungeon.analysis.trials import Trial, Wound
from tests.support.rooms import save
from tests.support.runs import BURN, CROSS, ROOMS, Friend, summary_of

UNHURT = Trial(True, 270, ())
BURNT = Trial(False, 270, (Wound("F", None),) * 10)


@pytest.mark.parametrize(
    ("played", "novice", "said"),
    [
        ([CROSS], UNHURT, []),
        (["wait:810 right"], UNHURT, ["People take 4 times as long here as the novice."]),
        ([CROSS], BURNT, ["People die in 0% of tries, the novice in 100%."]),
        ([BURN], BURNT, []),
        (
            [BURN],
            UNHURT,
            [
                "1 player stopped here, though the novice gets through.",
                "People die in 100% of tries, the novice in 0%.",
                "People lose far more than the novice to the fire.",
            ],
        ),
    ],
)
def test_a_remark_is_made_only_where_they_disagree(home, tmp_path, played, novice, said):
    folder = save(tmp_path / "mine", ROOMS)
    sent = Friend(home, folder).play(CROSS, *played).send(tmp_path / "a.runs")
    assert remarks(summary_of(folder, sent).room(1), PlayerRating((novice,) * 4)) == said
