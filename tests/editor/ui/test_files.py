import errno
import os

import pytest

from editor.files.recovery import find_unsaved
from game.level import read_room
from game.level.campaign.loading import load_campaign
from game.storage.paths import bundled
from tests.support.rooms import grid, save, valid

BUNDLED_ROOMS = len(load_campaign(bundled("levels")).levels)


@pytest.fixture
def folder(tmp_path):
    return save(tmp_path / "mine", {0: valid(0), 1: valid(1)})


@pytest.fixture
def session(user, folder):
    """With one unsaved wall at C3."""
    session = user.edit(folder).session
    user.drag("C3")
    return session


@pytest.mark.parametrize(
    ("answer", "quits", "cell"),
    [("Save", True, "W"), ("Discard", True, "."), ("Cancel", False, ".")],
)
def test_closing_with_unsaved_work_asks(user, session, folder, home, answer, quits, cell):
    user.wait(1)
    user.send("on_close")
    assert not user.quit
    user.click(answer)
    assert user.quit == quits and read_room(folder / "level_0.csv") == valid(0, C3=cell)
    assert len(list(home.glob("recovery/*.json"))) == (not quits)


def test_closing_with_nothing_unsaved_does_not_ask(user, session):
    user.press("Ctrl+Z")
    user.send("on_close")
    assert user.quit


def test_a_failed_save_says_why_and_offers_another_folder(
    user, session, folder, tmp_path, monkeypatch
):
    def replace(source, target, replace=os.replace):
        if folder in target.parents:
            raise PermissionError(errno.EACCES, "Permission denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", replace)
    user.press("Ctrl+S")
    assert "Permission denied" in user.reads() and "*" in user.window.title
    assert read_room(folder / "level_0.csv") == valid(0)
    user.answer("Enter", str(folder))
    assert "already holds a campaign" in user.reads()
    user.answer("Ctrl+A", str(tmp_path / "rescue"))
    rescued = load_campaign(tmp_path / "rescue").levels
    assert [level.room for level in rescued.values()] == [valid(0, C3="W"), valid(1)]
    user.press("Ctrl+Z")
    assert session.room == valid(0)


@pytest.mark.parametrize(
    ("answer", "kept", "undone"), [("Keep mine", "C3", "D4"), ("Load theirs", "D4", "C3")]
)
def test_an_outside_change_to_an_edited_room_asks(user, session, folder, answer, kept, undone):
    save(folder, {0: valid(0, D4="W")})
    user.wait(1.5)
    user.click(answer)
    user.press("Ctrl+S")
    assert read_room(folder / "level_0.csv") == session.room == valid(0, **{kept: "W"})
    user.press("Ctrl+Z")
    assert session.room == valid(0, **{undone: "W"})


def test_a_question_put_off_comes_back_only_on_saving(user, session, folder):
    save(folder, {0: valid(0, D4="W")})
    user.wait(1.5)
    user.press("Esc")
    user.wait(2)
    assert user.screen.dialog is None
    user.press("Ctrl+S")
    assert "has changed" in user.reads() and read_room(folder / "level_0.csv") == valid(0, D4="W")


@pytest.mark.parametrize(
    ("answer", "restored", "left"), [("Restore", 1, 0), ("Discard", 0, 0), ("Ask next", 0, 1)]
)
def test_the_next_start_offers_unsaved_edits_back(
    user, session, folder, tmp_path, answer, restored, left
):
    user.wait(2)
    user.screen.files.recovery._lock.release()  # As the system does for a killed process.
    assert user.edit(tmp_path / "elsewhere").dialog is None
    again = user.edit(tmp_path / "elsewhere", recover_any_folder=True).session
    user.click(answer)
    assert (again.room == valid(0, C3="W")) == restored and len(find_unsaved()[0]) == left
    assert read_room(folder / "level_0.csv") == valid(0)


def test_the_browser_opens_by_click_and_remembers_folders(user, folder, tmp_path):
    other = save(tmp_path / "other", {3: valid(3)})
    session = user.edit(folder).session
    user.press("Ctrl+O")
    for words in ("Up one folder", "other", "level_3.csv"):
        user.click(words)
    assert session.workspace.current.path == other / "level_3.csv"
    user.press("Ctrl+O")
    user.drag(
        next(s.rect.centre for s in user.reads() and user.screen.hotspots if s.tip == str(folder))
    )
    user.press("Enter")
    assert session.workspace.folder == folder


def test_a_dropped_file_opens_after_asking(user, session, folder, tmp_path):
    user.send("on_file_drop", 0, 0, [str(folder / "level_1.csv")])
    assert session.workspace.number == 1 and user.screen.dialog is None
    user.send("on_file_drop", 0, 0, [str(save(tmp_path / "other", {3: valid(3)}) / "level_3.csv")])
    user.click("Discard")
    assert session.room == valid(3)
    (tmp_path / "notes.txt").write_text("hello")
    user.send("on_file_drop", 0, 0, [str(tmp_path / "notes.txt")])
    assert "not a .csv level file" in session.message.text


@pytest.mark.parametrize(
    ("answer", "rooms"), [("Empty", 1), ("The Infame's Cellars", BUNDLED_ROOMS)]
)
def test_a_new_campaign_is_empty_or_a_copy(user, folder, tmp_path, answer, rooms):
    user.edit(folder)
    user.click("Campaign")
    user.click("New campaign")
    user.click(answer)
    user.answer("Ctrl+A", str(tmp_path / "new one"))
    user.press("Ctrl+S")
    assert len(load_campaign(tmp_path / "new one").levels) == rooms


def test_name_title_final_renumber_delete_and_restore(user, session, folder):
    user.press("PageDown")
    user.answer("F2", "Città")
    user.press("Ctrl+T")
    user.type("Mine")
    user.answer("Tab", "1")
    user.answer("Shift+F2", "7")
    manifest = load_campaign(folder).manifest
    assert (manifest.title, manifest.final, manifest.names) == ("Mine", 7, {7: "Città"})
    user.press("Ctrl+Delete")
    assert list(load_campaign(folder).levels) == [0]
    user.press("Ctrl+R")
    user.click("Level 7   Città")
    assert load_campaign(folder).manifest == manifest and session.room == valid(1)


def test_duplicate_and_roll(user, session):
    user.press("Ctrl+D")
    assert session.workspace.number == 2 and session.room == valid(0, C3="W", C5=".")
    user.press("Ctrl+G")
    first = session.room
    user.press("Ctrl+G")
    assert session.room != first and session.workspace.current.level.problems == []


def test_a_room_goes_to_tiled_and_back(user, session, folder):
    user.press("Ctrl+E", "Enter", "Ctrl+E", "Enter")
    assert "already exists" in user.reads()
    user.press("Enter", "Ctrl+Z", "Ctrl+I")
    user.click("level_0.tmx")
    assert session.room == valid(0, C3="W")
    (folder / "bad.tmx").write_text("<html/>")
    user.send("on_file_drop", 0, 0, [str(folder / "bad.tmx")])
    assert "Not imported" in user.reads()


def test_the_map_marks_rooms_and_a_click_makes_a_missing_one(user, tmp_path):
    rooms = {0: valid(0, F10=5), 1: valid(1, T5=6), 3: grid(), 6: valid(6)}
    session = user.edit(save(tmp_path, rooms)).session
    user.press("Tab")
    assert all(word in user.reads().split() for word in ("missing", "invalid", "orphan", "final"))
    user.click("will be generated")
    assert user.screen.map is None and session.workspace.number == 5
    assert session.room == grid(F1=0, T5=6)


def test_undo_straight_after_a_deletion_brings_the_room_back(user, session, folder):
    user.press("PageDown", "Ctrl+Delete", "Ctrl+Z")
    assert session.workspace.number == 1 and read_room(folder / "level_1.csv") == valid(1)
    assert session.workspace.documents[0].room == valid(0, C3="W")


def test_a_new_blank_room_is_unsaved_work(user, folder):
    user.edit(folder)
    user.press("Ctrl+N", "Ctrl+Q")
    assert "unsaved changes to level_2.csv" in user.reads()


def test_an_unsaved_name_alone_is_asked_about_and_recovered(user, tmp_path):
    user.edit(tmp_path / "new")
    user.answer("F2", "Gate")
    user.press("Ctrl+Q")
    assert "unsaved changes to campaign.toml" in user.reads()
    user.screen.files.recovery._lock.release()
    user.edit(tmp_path / "new")
    user.press("Enter", "Ctrl+S")
    assert load_campaign(tmp_path / "new").name_of(0) == "Gate"


def test_of_two_recoveries_the_later_ends_on_top(user, folder, home):
    for when, name in enumerate(("C3", "D4")):
        recovery = user.edit(folder).files.recovery
        user.press("Esc")
        user.drag(name)
        user.wait(1)
        recovery._lock.release()
        os.utime(recovery._path, (when, when))
    session = user.edit(folder).session
    user.press("Enter", "Enter")
    assert session.room == valid(0, D4="W")
    assert {0: valid(0, C3="W")} in [step.rooms for step in session.workspace.history.past]


@pytest.mark.skipif(os.name != "posix", reason="needs links, and a working folder that can go")
def test_odd_paths_get_a_message(user, session, tmp_path, monkeypatch):
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    (tmp_path / "gone").rmdir()
    user.answer("Ctrl+E", str(tmp_path / "loop" / "room.tmx"))
    assert user.screen.dialog and user.reads()
    user.press("Esc", "Esc")
    user.answer("Ctrl+O", str(tmp_path / "loop"))
    assert "does not exist" in user.reads()


def test_a_names_control_codes_reach_neither_the_clipboard_nor_the_title(user, folder):
    (folder / "campaign.toml").write_text('[names]\n0 = "a\\nb\\u001bc"')
    user.edit(folder)
    user.press("F2", "Ctrl+C")
    user.window.set_title("level_\udcff\0.csv")
    assert (user.clipboard, user.window.host.caption) == ("a b c", "level_  .csv")
