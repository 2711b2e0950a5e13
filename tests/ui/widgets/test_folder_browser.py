import sys
from pathlib import Path

import pytest

from game.ui.widgets import folder_browser
from game.ui.widgets.folder_browser import FolderBrowser
from tests.support.rooms import save, valid


def names(paths):
    return [path.name for path in paths]


def test_it_lists_what_is_wanted_in_natural_order(tmp_path):
    for name in ("part 10", "Part 2", ".hidden", "odd.csv"):
        (tmp_path / name).mkdir()
    for name in ("level_10.csv", "level_9.CSV", "notes.txt"):
        (tmp_path / name).touch()
    browser = FolderBrowser(tmp_path / "not" / "made yet", ".csv")
    assert (browser.folder, browser.parent) == (tmp_path, tmp_path.parent)
    assert names(browser.folders) == ["odd.csv", "Part 2", "part 10"]
    assert names(browser.files) == ["level_9.CSV", "level_10.csv"]


def test_a_typed_path_is_entered_only_if_it_is_a_folder(tmp_path):
    (tmp_path / "inner").mkdir()
    browser = FolderBrowser(tmp_path)
    assert not browser.enter_typed("absent") and browser.folder == tmp_path
    assert browser.enter_typed(" inner/../inner ") and browser.folder == tmp_path / "inner"
    browser.enter(tmp_path / "gone")
    assert "cannot be opened" in browser.error and browser.parent == tmp_path


@pytest.mark.parametrize("quotes", ['""', "''", "“”"])
def test_a_path_may_be_in_quotes(tmp_path, quotes):
    inner = tmp_path / "Ada's rooms"
    assert FolderBrowser(tmp_path).resolve(f" {quotes[0]}{inner}{quotes[1]} ") == inner


def test_quotes_that_are_part_of_a_name_stay(tmp_path):
    (tmp_path / "'old'").mkdir()
    assert FolderBrowser(tmp_path).resolve("'old'") == tmp_path / "'old'"


def test_the_top_of_a_drive_leads_to_the_others(user, tmp_path, monkeypatch):
    top, other = Path(tmp_path.anchor), save(tmp_path / "other drive", {0: valid(0)})
    monkeypatch.setattr(folder_browser, "drives", lambda: [top, other])
    assert other not in FolderBrowser(top / tmp_path.parts[1]).folders
    editor = user.edit(save(tmp_path / "here", {0: valid(0)}))
    user.press("Ctrl+O")
    user.type(str(top))
    user.press("Tab", "Down", "Enter")
    assert editor.session.workspace.folder == other


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has drives")
def test_windows_drives_are_found_and_named(tmp_path):
    tops = folder_browser.drives()
    assert Path(tmp_path.anchor) in tops and "C:\\" in map(folder_browser.name_of, tops)
