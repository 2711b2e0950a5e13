from editor.analysis.room_results import BotResult
from game.dungeon.bot.proof import Proof
from game.level.campaign import load_campaign
from tests.cli.test_packs import FILES, contents, under, zipped
from tests.support.rooms import cell, save, valid


def test_share_lists_what_a_friend_would_run_into_and_goes_there(user, tmp_path, monkeypatch):
    editor = user.edit(save(tmp_path, {0: valid(0, J5="."), 1: valid(1)}))
    user.click("Share")
    assert "Level 0 Nothing opens the exits" in user.reads() and "no title" in user.reads()
    assert "The bot has 1 still to play" in user.reads()
    gave_up = BotResult(Proof("unproved", "It gave up."))
    monkeypatch.setattr(editor.analysis.rooms, "of", lambda *_: gave_up)
    assert "Level 1 Unproved. It gave up." in user.reads() and "2 rooms, 0 proved" in user.reads()
    assert "Share anyway..." in user.reads()
    user.click("Unproved.")
    assert editor.session.workspace.number == 1 and not editor.dialog


def test_sharing_saves_first_and_asks_before_it_replaces(user, tmp_path):
    user.edit(save(tmp_path / "mine", {0: valid(0)}))
    (pack := tmp_path / "mine.infame").write_bytes(b"old")
    user.drag("E7")
    user.press("Ctrl+Shift+S")
    user.click("Save and share")
    user.press("Enter")
    assert "Replace the file?" in user.reads() and pack.read_bytes() == b"old"
    user.press("Enter")
    assert load_campaign(pack).levels[0].room[cell("E7")] == "W"


def test_a_pack_opens_as_a_copy_that_replaces_nothing(user, tmp_path):
    editor = user.edit(mine := save(tmp_path / "caves", {0: valid(0, E7="W")}))
    pack, before = zipped(tmp_path / "caves.zip", under("caves/")), contents(mine)
    editor.on_file_drop(0, 0, [str(pack)])
    user.type(str(mine))
    user.press("Enter")
    assert "already holds a campaign" in user.reads() and contents(mine) == before
    user.press("Esc")
    user.answer("Ctrl+O", str(pack))
    user.press("Enter")
    assert contents(editor.session.workspace.folder) == contents(tmp_path / "caves-2") == FILES
    pack.write_bytes(b"PK")
    user.answer("Ctrl+O", str(pack))
    assert "It is damaged" in user.reads()
