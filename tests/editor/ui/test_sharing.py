from editor.analysis.room_results import BotResult
from editor.files.folders import credit_for, open_pack, remix
from game.content.content import BUILT_IN
from game.dungeon.analysis.proof import Proof
from game.level.campaign.loading import load_campaign
from game.level.manifest import Manifest
from game.ui.dungeon.screens.lobbies import CampaignLobby
from tests.cli.test_commands import infame
from tests.cli.test_packs import FILES, ROOMS, contents, under, zipped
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


def share(user):
    user.press("Ctrl+Shift+S", "Enter")


def test_sharing_saves_first_and_asks_before_it_replaces_its_own_pack(user, tmp_path):
    user.edit(save(tmp_path / "mine", {0: valid(0)}))
    share(user)
    user.press("Enter", "Enter")
    sent = (pack := tmp_path / "mine.infame").read_bytes()
    user.drag("E7")
    user.press("Ctrl+Shift+S")
    user.click("Save and share")
    user.press("Enter")
    assert "Replace the file?" in user.reads() and pack.read_bytes() == sent
    user.press("Enter")
    assert load_campaign(pack).levels[0].room[cell("E7")] == "W"


def test_a_remix_is_its_own_campaign_and_spares_the_pack_that_it_came_from(user, tmp_path):
    editor = user.edit(save(tmp_path / "other", {0: valid(0)}))
    infame("unpack", zipped(tmp_path / "a.zip", FILES), tmp_path / "theirs")
    infame("pack", tmp_path / "theirs", "-o", pack := tmp_path / "Città.infame")
    received = pack.read_bytes()
    editor.on_file_drop(0, 0, [str(pack)])
    assert "Città remix" in user.reads() and "credits Città (Zoë)" in user.reads()
    user.type("Città")
    user.press("Tab")
    user.type("Al")
    user.press("Enter", "Enter")
    assert "# mine" in (editor.session.workspace.folder / "campaign.toml").read_text("utf-8")
    share(user)
    user.type(str(pack))
    user.press("Enter")
    assert "is not a pack of this campaign" in user.reads()
    user.press("Esc", "Enter")
    remix = load_campaign(tmp_path / "Città-2.infame")
    assert pack.read_bytes() == received and remix.source.id != load_campaign(pack).source.id
    assert (remix.manifest.title, remix.manifest.author) == ("Città", "Al")
    CampaignLobby(tmp_path / "Città-2.infame", print, print).show()
    assert "by Al A remix of Città (Zoë)" in user.reads() and not user.misfits()


def test_a_pack_opens_as_a_copy_that_replaces_nothing(user, tmp_path):
    editor = user.edit(mine := save(tmp_path / "caves", {0: valid(0, E7="W")}))
    pack, before = zipped(tmp_path / "caves.zip", under("caves/")), contents(mine)
    editor.on_file_drop(0, 0, [str(pack)])
    user.press("Enter")
    user.type(str(mine))
    user.press("Enter")
    assert "already holds a campaign" in user.reads() and contents(mine) == before
    user.press("Esc")
    user.answer("Ctrl+O", str(pack))
    user.press("Enter", "Enter")
    assert editor.session.workspace.folder == tmp_path / "caves-2"
    assert contents(tmp_path / "caves-2").items() > ROOMS.items()
    pack.write_bytes(b"PK")
    user.answer("Ctrl+O", str(pack))
    assert "It is damaged" in user.reads()


def test_a_remix_keeps_earlier_credits_and_settings_that_cannot_be_read(tmp_path):
    assert credit_for(Manifest("B", remix_of="A (Al)"), tmp_path) == "B; A (Al)"
    pack = open_pack(zipped(tmp_path / "a.zip", ROOMS | {"campaign.toml": b'intro = "Once'}))
    made = remix(pack, tmp_path / "new", "Mine", "", "a", BUILT_IN)
    assert made.stored.manifest == Manifest("Mine", remix_of="a")
    assert b'# intro = "Once' in made.files.manifest_bytes
