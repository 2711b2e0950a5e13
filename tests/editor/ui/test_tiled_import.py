import json

import pytest

from tests.support.rooms import save, valid
from tests.tiled.maps import ROOM, dot, layer, tmj, tmx


@pytest.fixture
def folder(tmp_path):
    return save(tmp_path / "mine", {0: valid(0), 1: valid(1)})


@pytest.mark.parametrize("name", ["cellar.tmj", "cellar.json"])
def test_the_browser_offers_json_maps(user, folder, name):
    (folder / name).write_text(json.dumps(tmj()))
    session = user.edit(folder).session
    user.press("Ctrl+I")
    user.click(name)
    assert (session.workspace.number, session.room) == (2, ROOM)


def test_an_import_says_that_it_replaced_a_level(user, folder):
    (folder / "level_1.tmj").write_text(json.dumps(tmj()))
    session = user.edit(folder).session
    user.answer("Ctrl+I", str(folder / "level_1.tmj"))
    assert session.room == ROOM and "replaced level 1" in user.reads()
    user.answer("Ctrl+I", str(folder / "level_1.tmj"))
    assert "nothing changed" in user.reads()
    user.press("Ctrl+Z")
    assert session.room == valid(1)


def test_an_import_says_what_the_border_rule_replaced(user, folder):
    (folder / "cellar.tmx").write_text(tmx(layer(), dot(2, 0, 3)))
    session = user.edit(folder).session
    user.answer("Ctrl+I", str(folder / "cellar.tmx"))
    assert session.room == ROOM and "what was in A4" in user.reads()
