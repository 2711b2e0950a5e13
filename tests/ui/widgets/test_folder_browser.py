from game.ui.widgets.folder_browser import FolderBrowser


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
