"""Campaigns from other people, whose files are links to the user's own."""

import base64

import pytest

from editor.files.folders import copy_campaign
from editor.model.workspace import Workspace
from game.level import read_room
from game.level.campaign.loading import load_campaign
from tests.support.programs import link
from tests.support.rooms import grid, save, valid

SECRET = b"name,password\nme,hunter2\n"


@pytest.fixture
def folder(tmp_path):
    return save(tmp_path.resolve() / "received", {1: valid(1)})


@pytest.fixture
def private(tmp_path):
    path = tmp_path.resolve() / "private" / "notes.txt"
    path.parent.mkdir()
    path.write_bytes(SECRET)
    return path


def leaks(*folders):
    files = [path for folder in folders for path in folder.rglob("*") if not path.is_symlink()]
    held = b"".join(path.read_bytes() for path in files if path.is_file())
    return b"hunter2" in held or base64.b64encode(SECRET) in held


def test_a_backup_is_not_made_through_a_link(user, folder, private):
    (folder / "level_0.csv").write_text("the sender's text")
    link(folder / "level_0.csv.bak", private.with_name("made.txt"))
    user.edit(folder)
    user.press("Ctrl+S")
    assert list(private.parent.iterdir()) == [private]
    assert (folder / "level_0.csv.1.bak").read_text() == "the sender's text"


@pytest.mark.parametrize("name", ["notes.txt", "missing.txt"])
def test_a_link_to_what_is_no_room_can_only_be_replaced(user, folder, private, name):
    link(folder / "level_0.csv", private.with_name(name))
    user.edit(folder)
    user.drag("C3")
    user.press("Ctrl+S")
    assert str(private.with_name(name)) in user.screen.dialog.text
    assert "Overwrite" not in user.reads() and (folder / "level_0.csv").is_symlink()
    user.press("Enter")
    assert read_room(folder / "level_0.csv") == grid(C3="W") and not leaks(folder)
    assert [path.read_bytes() for path in private.parent.iterdir()] == [SECRET]


@pytest.mark.parametrize(
    ("answer", "here", "there"),
    [("Replace the link", "W", "."), ("Overwrite that file", "W", "W"), ("Cancel", ".", ".")],
)
def test_a_link_to_a_room_elsewhere_asks_once(user, folder, tmp_path, answer, here, there):
    target = save(tmp_path / "other", {0: valid(0)}) / "level_0.csv"
    link(folder / "level_0.csv", target)
    user.edit(folder)
    user.drag("C3")
    user.press("Ctrl+S")
    assert read_room(target) == valid(0)
    user.click(answer)
    assert read_room(folder / "level_0.csv") == valid(0, C3=here)
    assert read_room(target) == valid(0, C3=there)
    user.drag("D3")
    user.press("Ctrl+S")
    assert bool(user.screen.dialog) == (answer == "Cancel")


def test_naming_a_room_does_not_touch_another_programs_settings(user, folder, private):
    private.write_bytes(settings := b'token = "hunter2"\n')
    link(folder / "campaign.toml", private)
    user.edit(folder)
    user.answer("F2", "Cave")
    assert "Overwrite" not in user.reads()
    user.click("Replace the link")
    assert load_campaign(folder).name_of(1) == "Cave"
    assert private.read_bytes() == settings and not leaks(folder)


@pytest.mark.parametrize("keys", [("Shift+F2", "7"), ("Ctrl+Delete", "")])
def test_renumbering_and_deleting_copy_nothing_private(user, folder, private, home, keys):
    link(folder / "level_0.csv", private)
    workspace = user.edit(folder).session.workspace
    user.press(keys[0])
    user.type(keys[1])
    user.press(*["Enter"] * (1 + len(keys[1])))
    user.wait(1)
    assert 0 not in workspace.documents and not (folder / "level_0.csv").is_symlink()
    assert private.read_bytes() == SECRET and not leaks(folder, home)


def test_a_copy_of_the_campaign_holds_nothing_private(folder, private, tmp_path):
    link(folder / "level_0.csv", private)
    private.with_name("tool.toml").write_text('title = "Kept"\ntoken = "hunter2"\n')
    link(folder / "campaign.toml", private.with_name("tool.toml"))
    copy = copy_campaign(Workspace(folder), tmp_path / "copy")
    assert copy.stored.manifest.title == "Kept" and not leaks(copy.folder)
