"""Whether closing the editor must ask about an unsaved win."""

from pathlib import Path

import pytest

from editor.analysis.room_results import BotResult, RoomResults
from editor.model.wins import Wins
from game.content.content import BUILT_IN
from game.dungeon.analysis.course import course
from game.dungeon.analysis.proof import Proof
from game.dungeon.replay.replay import record
from game.dungeon.rules.controls import Controls
from game.level.formats.level_file import Level
from tests.editor.ui.quiet_rooms import quiet

ROOM = quiet()


@pytest.mark.parametrize(
    ("marked", "verdicts", "needed"),
    [
        (True, "normal:bot", False),
        (True, "easy:bot", True),
        (True, "easy:bot normal:bot", False),
        (True, "normal:designer easy:bot", True),
        (True, "classic:designer normal:bot", True),
        (False, "normal:bot classic:designer", True),
        (False, "easy:bot", False),
    ],
)
def test_a_win_on_normal_is_needed_until_the_bot_proves_all_that_it_may_prove(
    tmp_path, monkeypatch, marked, verdicts, needed
):
    monkeypatch.setattr(RoomResults, "rating_jobs", lambda *_: ())
    results, wins = RoomResults(), Wins(tmp_path, BUILT_IN)
    played = course(Level(Path(), 0, ROOM), "normal")
    win = record(played.start(played.crossings[0], 0), [Controls(right=True)] * 260)
    assert wins.add(played, win)
    if marked:
        wins.needed.add(ROOM)
    for difficulty, by in (verdict.split(":") for verdict in verdicts.split()):
        for job in results.jobs(played._replace(difficulty=difficulty), wins):
            job.keep(BotResult(Proof("proved", by=by)))
    assert (ROOM in wins.needed) == needed
