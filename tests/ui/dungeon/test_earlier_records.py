"""What was won under older rules, or in a room that has changed, is shown on a page of its own."""

import shutil

import pytest

from game.dungeon.analysis.challenges.attempt import HarmTaken, Score
from game.dungeon.progress.medal_book import MedalBook
from game.dungeon.rules.room_state import Visit
from game.level.campaign.loading import load_campaign
from game.storage.preferences.languages import speaking
from game.ui.dungeon.screens.endless import EndlessLobby
from game.ui.dungeon.screens.lobbies import CampaignLobby
from tests.support.rooms import save, valid
from tests.support.stores import SAMPLES


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = save(tmp_path / "levels", {n: valid(n, E2="W" * n) for n in (0, 1)})
    monkeypatch.setattr("game.dungeon.progress.stores.saves.bundled_campaigns", lambda: [folder])
    return folder


def lobby(user, folder):
    CampaignLobby(folder, print, print).show()
    return user.reads()


def test_the_records_of_both_releases_are_all_shown_and_count_for_nothing(user, folder, home):
    (home / "medals").mkdir()
    shutil.copy(SAMPLES / "medals-1.json", home / "medals" / "bundled.json")
    shutil.copy(SAMPLES / "bests-2.json", home / "bests.json")
    assert "Medals 0 of 6 Best time -" in lobby(user, folder) and not user.misfits()
    user.click("Earlier records")
    assert "Part one Normal The rules changed 15:00" in user.reads()
    assert "The whole campaign Normal The rules changed 16:40" in user.reads()
    assert "Level 1 Normal The rules changed 0:04.4" in user.reads() and not user.misfits()
    with speaking("it"):
        user.screen.refresh()
        assert "The" not in user.reads() and not user.misfits()
    EndlessLobby(print).show()
    assert not user.misfits()
    user.click("Earlier records")
    assert "Most gems Easy The rules changed 7" in user.reads()


def test_a_medal_moves_there_while_its_room_is_repainted(user, folder):
    book = MedalBook(folder, campaign := load_campaign(folder), print)
    book.note_run({1: Visit(campaign.levels[1].room)})
    book.note_try(1, "normal", Score(120, HarmTaken()), None)
    assert "Earlier records" not in lobby(user, folder)
    save(folder, {1: valid(1, E2="M")})
    assert "Medals 0 of 6" in lobby(user, folder)
    user.click("Earlier records")
    assert "Level 1 Normal The room changed 0:02.0" in user.reads()
    save(folder, {1: valid(1, E2="W")})
    assert "Earlier records" not in lobby(user, folder)
