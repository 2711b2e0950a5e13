import pytest

from game.ui.shell.title import TitleScreen
from tests.support.other_files import OTHER_FILES, ROOMS, zip_of
from tests.support.rooms import save, valid


@pytest.fixture
def folder(user, tmp_path, monkeypatch):
    monkeypatch.chdir(folder := save(tmp_path / "mine", {0: valid(0)}))
    TitleScreen(folder).show()
    return folder


@pytest.mark.parametrize("name", ["a.7z", "a.tmj", "page.infame"])
def test_a_dropped_file_is_named_for_what_it_is(user, folder, name):
    content, words = OTHER_FILES[name]
    (folder / name).write_bytes(content)
    user.send("on_file_drop", 0, 0, [str(folder / name)])
    assert words in user.reads() and isinstance(user.screen, TitleScreen)


def test_a_drop_with_no_file_is_ignored(user, folder):
    user.send("on_file_drop", 0, 0, [])
    assert isinstance(user.screen, TitleScreen)


def test_a_pack_with_no_suffix_opens_by_a_drop_and_by_browsing(user, folder):
    (folder / "download").write_bytes(zip_of(ROOMS))
    user.send("on_file_drop", 0, 0, [str(folder / "download")])
    assert "Rooms 3" in user.reads()
    TitleScreen(folder).show()
    for words in ("Open a", "Another", "download"):
        user.click(words)
    assert "Rooms 3" in user.reads()
