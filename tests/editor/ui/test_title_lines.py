"""What a level file holds besides its grid outlasts every rewriting of it."""

import pytest

from game.level import read_room
from game.level.formats.csv_text import format_room
from tests.support.rooms import save, valid

TITLES = "The cellar, by Zoë\nSecond draft\n"


@pytest.fixture
def file(tmp_path):
    file = save(tmp_path / "mine", {1: valid(1)}) / "level_0.csv"
    file.write_text(TITLES + format_room(valid(0)), encoding="utf-8")
    return file


def test_saving_keeps_them(user, file):
    user.edit(file)
    user.drag("C8")
    user.press("Ctrl+S")
    assert file.read_text(encoding="utf-8") == TITLES + format_room(valid(0, C8="W"))


def test_those_of_a_file_with_another_separator_are_kept_as_cells(user, file):
    text = "sep=;\nCellar, top;by Zoë\n" + format_room(valid(0)).replace(",", ";")
    file.write_text(text, encoding="utf-16")
    user.edit(file)
    user.drag("C8")
    user.press("Ctrl+S")
    assert file.read_text(encoding="utf-8").startswith('"Cellar, top",by Zoë\n')
    assert read_room(file) == valid(0, C8="W")


@pytest.mark.parametrize("deleted", [False, True])
def test_renumbering_an_exit_keeps_them(user, file, deleted):
    user.edit(file)
    user.press("Ctrl+Delete" if deleted else "PageDown")
    user.answer("Shift+F2", "7")
    if deleted:
        user.press("Ctrl+R", "Enter")
    assert file.read_text(encoding="utf-8") == TITLES + format_room(valid(0, A5=7, T5=7))


def test_a_note_below_the_grid_is_kept_in_a_backup(user, file):
    file.write_text(text := format_room(valid(0)) + "Too easy so far\n")
    user.edit(file)
    user.drag("C8")
    user.press("Ctrl+S")
    assert file.with_suffix(".csv.bak").read_text() == text
