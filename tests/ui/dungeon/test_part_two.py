"""What the release stored, opened in a bundled campaign that goes on beyond level 27."""

import re
import shutil

import pytest

from game.dungeon.analysis.search import Budget, Search
from game.dungeon.progress.stores.bests import best_time
from game.level.manifest import MANIFEST
from game.storage.paths import bundled
from game.ui.shell.title import TitleScreen
from tests.support.rooms import save, valid
from tests.support.stores import SAMPLES, latest_save

PART_ONE_TICKS = 11532


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Part one as it is, and a part two of two rooms."""
    folder = save(tmp_path / "levels", {28: valid(28, E2="W"), 29: valid(29)})
    for number in range(28):
        shutil.copy(bundled("levels") / f"level_{number}.csv", folder)
    own = (bundled("levels") / MANIFEST).read_text(encoding="utf-8")
    declarations = own[re.search(r"^\[(tiles|enemies)\.", own, re.MULTILINE).start() :]
    (folder / MANIFEST).write_text(f"final = 29\n{declarations}", encoding="utf-8")
    monkeypatch.setattr("game.dungeon.progress.stores.saves.bundled_campaigns", lambda: [folder])
    monkeypatch.setattr("game.ui.shell.title.bundled", lambda _: folder)
    return folder


def go_on_to(user, number):
    world = user.screen.world
    for controls in Search(world.copy(), number, Budget(50_000)).find().inputs:
        for _ in user.play(controls):
            pass
    assert world.number == number


def test_a_save_in_the_last_room_goes_on_into_part_two_and_sets_no_time(user, folder, home):
    (home / "saves").mkdir()
    shutil.copy(SAMPLES / "save-1-last-room.json", home / "saves" / "bundled.json")
    TitleScreen(folder).show()
    user.click("Continue")
    assert (user.screen.world.number, user.screen.progress.ticks) == (27, 10713)
    go_on_to(user, 28)
    assert not user.screen.world.won and latest_save(print).checkpoint.number == 28
    go_on_to(user, 29)
    go_on_to(user, 30)
    assert user.screen.world.won and best_time("bundled", "normal", print).now is None


def test_a_winner_goes_on_from_where_they_won_and_their_time_is_kept_apart(user, folder, home):
    shutil.copy(SAMPLES / "bests-1-won.json", home / "bests.json")
    TitleScreen(folder).show()
    assert "You have won part one" in user.reads()
    user.click("Rooms and medals")
    user.press("End", "Left", "Left")
    assert user.screen.solo.number == 27
    user.press("Esc")
    user.click("Continue")
    assert (user.screen.world.number, user.screen.progress.ticks) == (28, PART_ONE_TICKS)
    go_on_to(user, 29)
    go_on_to(user, 30)
    best = best_time("bundled", "normal", print)
    assert user.screen.world.won and (best.now, best.under(1)) == (None, PART_ONE_TICKS)
    TitleScreen(folder).show()
    assert "Continue" not in user.reads()
    user.click("New campaign")
    assert "Best time -" in user.reads() and not user.misfits()
    user.click("Earlier records")
    assert "Part one Normal The rules changed 3:12" in user.reads() and not user.misfits()


def test_beginning_at_part_two_spares_a_save_until_a_room_is_left(user, folder, home):
    (home / "saves").mkdir()
    shutil.copy(SAMPLES / "save-1-last-room.json", home / "saves" / "bundled.json")
    TitleScreen(folder).show()
    user.click("New campaign")
    assert "part two" not in user.reads()
    shutil.copy(SAMPLES / "bests-1-won.json", home / "bests.json")
    user.press("Esc")
    user.click("New campaign")
    user.click("Begin at part two")
    user.wait(0.5)
    user.press("Esc")
    assert (user.screen.world.number, latest_save(print).checkpoint.number) == (28, 27)
