"""One sample of each stored format. The samples never change: every release must open them."""

import shutil
from pathlib import Path

import pytest

from editor import wastebasket
from editor.recovery import leftovers
from editor.workspace import Workspace
from game.level._campaign import load_campaign
from game.replay.files import read_replay
from game.storage.recent import recent_folders
from tests.support.rooms import valid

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
    campaign = load_campaign(folder)
    assert campaign.levels[0].room == valid(0)
    assert (campaign.manifest.title, campaign.final, campaign.name_of(1)) == ("Sample", 1, "Cave")


def test_a_journal(folder):
    place("journal-1.json", folder / ".infame-journal.json")
    assert {n: level.room for n, level in load_campaign(folder).levels.items()} == {5: valid(0)}


def test_a_recovery_file(folder, home):
    place("recovery-1.json", home / "recovery" / "sample.json")
    [leftover], _ = leftovers()
    leftover.restore(workspace := Workspace(folder))
    assert workspace.current.room == valid(0, C3="F") and not workspace.conflicts


def test_a_deleted_room(folder):
    workspace = Workspace(folder)
    place("deleted-1.json", wastebasket._basket(workspace) / "sample.json")
    wastebasket.restore(workspace, *wastebasket.deleted(workspace))
    assert (workspace.current.saved.room, workspace.current.room) == (valid(1), valid(1, C3="M"))
    assert workspace.stored.name_of(1) == "Cave"


def test_recent_folders(home):
    place("recent-1.json", home / "recent.json")
    assert recent_folders() == [Path()]


def test_a_replay():
    replay = read_replay(SAMPLES / "proof-1.replay")
    assert replay.rooms[1].room == valid(1) and replay.trail[0] == (0, 1, 1.5, 4.5)
    assert (replay.outcome.result, replay.outcome.room) == ("left", 2)
