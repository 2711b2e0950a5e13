import pytest
from click.testing import CliRunner

from editor.main import main
from game.tiled.writer import write_map
from tests.support.other_files import OTHER_FILES, ROOMS, zip_of
from tests.support.rooms import save, valid


@pytest.fixture
def session(user, tmp_path):
    user.edit(save(tmp_path / "mine", {0: valid(0)}))
    return user.screen.session


def test_a_dropped_map_is_imported_whatever_its_name(user, session, tmp_path):
    write_map(room := valid(7, C3="F"), tmp_path / "cave.tmx")
    path = (tmp_path / "cave.tmx").rename(tmp_path / "cave.txt")
    user.send("on_file_drop", 0, 0, [str(path)])
    assert session.room == room


def test_a_dropped_pack_is_copied_whatever_its_name(user, session, tmp_path):
    (tmp_path / "mill.tmx").write_bytes(zip_of(ROOMS))
    user.send("on_file_drop", 0, 0, [str(tmp_path / "mill.tmx")])
    user.press("Enter")
    assert "copy of mill.tmx" in user.screen.dialog.title


def test_another_kind_of_file_is_named_for_what_it_is(user, session, tmp_path):
    for name in ("a.7z", "world.ldtk"):
        content, words = OTHER_FILES[name]
        (tmp_path / name).write_bytes(content)
        user.send("on_file_drop", 0, 0, [str(tmp_path / name)])
        assert words in session.message.text
        assert words in CliRunner().invoke(main, [str(tmp_path / name)]).output
