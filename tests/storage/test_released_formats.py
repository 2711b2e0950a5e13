"""One sample of each stored format. The samples never change: every release must open them."""

import shutil
from pathlib import Path

import pytest

from editor.files import steps, trash
from editor.files.recovery import find_unsaved
from editor.model.workspace import Workspace
from game.dungeon.progress.bests import best_depth, best_depth_of_the_day, best_gems, best_time
from game.dungeon.progress.campaign_progress import CampaignProgress
from game.dungeon.progress.contest import Contest
from game.dungeon.progress.hints import stored_hints
from game.dungeon.progress.medal_book import MedalBook
from game.dungeon.progress.saves import latest_save
from game.dungeon.replay.files import read_replay
from game.dungeon.room_state import Visit
from game.level.campaign import load_campaign
from game.storage.paths import bundled
from game.storage.recent import recent_folders
from game.storage.settings import USUAL_KEYS, Settings, stored_settings
from tests.support.rooms import campaign, valid

SAMPLES = Path(__file__).parents[1] / "fixtures" / "stored"


def place(sample, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / sample, path)


@pytest.fixture
def folder(tmp_path):
    place("level_0.csv", tmp_path / "level_0.csv")
    return tmp_path


def test_a_campaign(folder):
    place("campaign.toml", folder / "campaign.toml")
    loaded = load_campaign(folder)
    assert loaded.levels[0].room == valid(0)
    assert (loaded.manifest.title, loaded.final, loaded.name_of(1)) == ("Sample", 1, "Cave")


def test_a_journal(folder):
    place("journal-1.json", folder / ".infame-journal.json")
    assert {n: level.room for n, level in load_campaign(folder).levels.items()} == {5: valid(0)}


def test_a_recovery_file(folder, home):
    place("recovery-1.json", home / "recovery" / "sample.json")
    [unsaved_work], _ = find_unsaved()
    unsaved_work.restore(workspace := Workspace(folder))
    assert workspace.current.room == valid(0, C3="F") and not workspace.conflicts


def test_a_deleted_room(folder):
    workspace = Workspace(folder)
    place("deleted-1.json", trash._trash_folder(workspace) / "sample.json")
    steps.restore(workspace, *trash.deleted(workspace))
    assert (workspace.current.saved.room, workspace.current.room) == (valid(1), valid(1, C3="M"))
    assert workspace.stored.name_of(1) == "Cave"


def test_recent_folders(home):
    place("recent-1.json", home / "recent.json")
    assert recent_folders(print) == [Path()]


def test_a_replay():
    replay = read_replay(SAMPLES / "proof-1.replay")
    assert replay.rooms[1].room == valid(1) and replay.trail[0] == (0, 1, 1.5, 4.5)
    assert (replay.outcome.result, replay.outcome.room) == ("left", 2)


def test_a_save(home):
    place("save-1.json", home / "saves" / "bundled.json")
    rooms = campaign({0: valid(0, E5="K"), 1: valid(1)})
    progress = CampaignProgress.resumed(latest_save(print), rooms, print)
    world = progress.world
    assert (progress.folder, progress.ticks, world.difficulty) == (
        bundled("levels"),
        248,
        "classic",
    )
    assert (world.number, world.player.at, world.player.health) == (1, (1.5, 4.5), 6)
    assert world.checkpoint.visits[0] == Visit(valid(0, E5="K"), False, True, {(4, 4)})


def test_a_save_with_keys_gems_and_an_opened_lock(home):
    place("save-1-things.json", home / "saves" / "bundled.json")
    rooms = campaign({0: valid(0, D5="KEY", E5="KEY", F5="GEM", G5="LOCK"), 1: valid(1)})
    world = CampaignProgress.resumed(latest_save(print), rooms, print).world
    assert (world.number, world.player.keys, world.player.gems) == (1, 1, 1)
    assert world.checkpoint.visits[0].gone == {(3, 4), (4, 4), (5, 4), (6, 4)}


def test_settings(home):
    place("settings-1.json", home / "settings.json")
    keys = USUAL_KEYS | {"attack": ("SPACE", "J")}
    expected = Settings("classic", 3, 0, True, False, False, False, "Zoë", keys)
    assert stored_settings(print).read() == expected


def test_bests(home):
    place("bests-1.json", home / "bests.json")
    best = best_time(bundled("levels"), "normal", print)
    assert (best.under_old_rules, best.now) == (54000, None)
    best.offer(60000)
    best = best_time(bundled("levels"), "normal", print)
    assert (best.under_old_rules, best.now) == (54000, 60000)
    assert best_depth("classic", print).under_old_rules == 12


def test_bests_that_name_their_rules(home):
    place("bests-2.json", home / "bests.json")
    best = best_time(bundled("levels"), "normal", print)
    assert (best.under_old_rules, best.now, best_gems("easy", print).now) == (54000, 60000, 7)
    assert best_depth_of_the_day(20261229, "easy", print).now == 9


def test_hints(home):
    place("hints-1.json", home / "hints.json")
    assert stored_hints(print).read() == {"move", "K2"}


def test_medals_and_a_ghost(home):
    place("medals-1.json", home / "medals" / "bundled.json")
    place(
        "ghost-1.json",
        home / "ghosts" / "bundled" / "cb895e83c6246e62-fdf6538759260e7c-normal-2.json",
    )
    book = MedalBook(bundled("levels"), campaign({n: valid(n, E2="W" * n) for n in (0, 1)}), print)
    assert (book.reached(), book.most_gems, book.golden) == ({0, 1}, 3, True)
    contest = Contest(book, 1, "normal", print)
    assert contest.standing == ((263, (0, 0)), (360, (0, 0)))
    ghost = contest.stored_ghost.read()
    assert (ghost.ticks, ghost.place(0), ghost.place(60)) == (263, (1.5, 4.5), (5.5, 4.5))
