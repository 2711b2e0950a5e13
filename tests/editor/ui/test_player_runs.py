"""Friends' runs, dropped on the editor."""

import gc
import json
import shutil

import pytest

from editor.analysis import player_runs
from editor.files import folders
from game.core.words import tr
from game.dungeon.rules.world import World
from game.level.campaign.loading import load_campaign
from game.level.formats.packs import read_pack
from game.web.zips import unzipped
from game.workers import WorkerLostError, WorkerPool
from tests.cli.test_commands import infame
from tests.editor.ui.conftest import poll_here
from tests.support.own_campaign import PICTURES, YETI, edited, write_moor
from tests.support.programs import link
from tests.support.rooms import grid, save
from tests.support.runs import BURN, CROSS, ROOMS, Friend, drop, settle, skulls


@pytest.fixture
def folder(tmp_path):
    return save(tmp_path / "mine", ROOMS)


@pytest.fixture
def sent(folder, tmp_path):
    ada = Friend(tmp_path / "ada", folder).play(CROSS, BURN)
    bo = Friend(tmp_path / "bo", folder, 2).play(CROSS, CROSS, CROSS)
    return [ada.send(tmp_path / "ada.runs", "Ada", "Too {hot}"), bo.replay(tmp_path / "bo.replay")]


@pytest.fixture
def editor(user, folder, monkeypatch):
    monkeypatch.setattr(WorkerPool, "poll", poll_here)
    return user.edit(folder / "level_1.csv")


def test_a_room_and_the_map_show_what_people_did(user, editor, sent):
    assert "Runs" not in user.reads()
    drop(user, *sent, sent[0])
    assert skulls(user) == ["C6"] and "REACHED BY 2 OF 2" in user.reads()
    assert all(text in user.reads() for text in ("Ada", "50%", "2.5", "got through"))
    assert sorted(path.name for path in editor.analysis.runs.kept) == ["ada.runs", "bo.runs"]
    user.press("Tab", "PageDown")
    assert all(text in user.reads() for text in ("2 players", "Won.", "Too {hot}"))
    user.click("Stopped in level 1.")
    assert editor.session.workspace.number == 1
    user.press("Tab", "Shift+P")
    assert not skulls(user) and "No problems" in user.reads()


def test_any_try_can_be_watched_and_all_as_ghosts(user, editor, sent):
    drop(user, *sent)
    user.click("died")
    user.press("End")
    assert "Died in level 1" in user.reads() and user.screen.replay_player.world.dead
    user.press("Esc")
    user.click("Ghosts")
    user.wait(1)
    assert "2 still in" in user.reads() and user.find("Ada")[0] < user.find("bo")[0]
    user.press("End")
    assert "0 still in" in user.reads()
    user.press("Esc")
    assert user.screen is editor


def test_tries_are_set_apart_by_an_edit_and_follow_a_renumbering(user, editor, sent):
    drop(user, *sent)
    user.answer("Shift+F2", "7")
    settle(user)
    assert editor.session.workspace.number == 7 and skulls(user) == ["C6"]
    user.drag("H2")
    settle(user)
    assert not skulls(user) and "2 before it changed:" in user.reads()
    assert "No problems" in user.reads()
    user.click("died")
    assert user.screen.replay_player.world.room_state.room == ROOMS[1]
    user.press("Esc", "Ctrl+Z")
    settle(user)
    assert skulls(user) == ["C6"]


def test_they_are_kept_and_not_played_again_until_removed(user, editor, sent, folder, monkeypatch):
    drop(user, *sent)
    monkeypatch.setattr(player_runs, "play", lambda _: pytest.fail("it was played again"))
    user.edit(folder / "level_1.csv")
    settle(user)
    assert skulls(user) == ["C6"]
    user.press("Ctrl+Shift+U", "Delete", "Esc")
    assert len(list(folder.glob("runs/*"))) == 2
    user.press("Delete", "Enter", "Esc")
    settle(user)
    assert not skulls(user) and "REACHED BY 1 OF 1" in user.reads() and sent[0].exists()
    user.screen.files.open(save(folder.with_name("other"), ROOMS))
    settle(user)
    assert "Runs" not in user.reads()


@pytest.mark.slow
def test_stored_results_that_were_changed_are_played_again(user, editor, sent, folder, home):
    user.answer("Ctrl+O", str(sent[0]))
    settle(user)
    (stored,) = home.glob("played/*")
    stored.write_text(stored.read_text().replace('"died"', '"cleared"'))
    user.edit(folder / "level_1.csv")
    settle(user)
    assert skulls(user) == ["C6"]


def test_a_playtest_is_no_players_try(user, editor, home):
    user.press("F5")
    user.wait(0.2)
    user.send("on_deactivate")
    assert "Paused" in user.reads() and "Send my runs" not in user.reads()
    assert not (home / "tries").exists()


def test_bad_files_are_named_and_the_rest_are_read(user, editor, sent, tmp_path):
    (cut := tmp_path / "cut.runs").write_bytes(sent[0].read_bytes()[:-99])
    other = save(tmp_path / "other", {0: grid(T2=1, T3=1, D8="P", E8="B", F2="K")})
    foreign = Friend(tmp_path / "cy", other).play("up:5").send(tmp_path / "cy.runs")
    drop(user, cut, sent[0], foreign)
    assert "Read 1 file of runs. 2 were left out. cut.runs: It is damaged" in user.reads()
    user.press("Ctrl+Shift+U")
    assert "cy.runs: It is from another campaign." in user.reads()
    assert [path.name for path in editor.analysis.runs.kept] == ["ada.runs"]


@pytest.mark.slow
def test_a_worker_that_dies_costs_only_its_file(user, editor, sent, monkeypatch):
    faults = [WorkerLostError("It stopped.")]

    def poll(pool, wanted):
        if next(iter(wanted := list(wanted)), None) and faults:
            raise faults.pop()
        return poll_here(pool, wanted)

    monkeypatch.setattr(WorkerPool, "poll", poll)
    drop(user, *sent)
    assert "Read 1 file of runs. ada.runs: It stopped." in user.reads()


@pytest.mark.slow
def test_a_folder_of_them_can_be_opened_but_none_is_written_through_a_link(
    user, editor, sent, folder, tmp_path
):
    (private := tmp_path / "private").mkdir()
    linked = link(folder / "runs", private)
    drop(user, sent[0])
    assert "is a link" in user.reads() and not list(private.iterdir())
    linked.unlink()
    user.press("Shift+P")
    user.answer("Ctrl+O", str(tmp_path))
    settle(user)
    assert "ada.runs" in user.reads() and "bo.runs" in user.reads()


@pytest.mark.slow
def test_painting_goes_on_while_a_real_worker_reads(user, folder, sent):
    editor = user.edit(folder / "level_1.csv")
    user.send("on_file_drop", 0, 0, [str(sent[0])])
    user.reads()
    user.wait(0.1)
    user.drag("H2")
    assert "Reading runs: 0%" in user.reads() and editor.session.room != ROOMS[1]
    user.press("Ctrl+Z")
    settle(user)
    assert skulls(user) == ["C6"] and not editor.analysis.runs.worker.busy


def test_no_pack_link_page_or_remix_holds_them(user, editor, sent, folder, tmp_path, monkeypatch):
    monkeypatch.setattr("game.web.site.runtime_files", lambda _: {"game.bin": b"the game"})

    def shared():
        infame("web", folder, "-o", tmp_path / "page.html", "--force")
        address = infame("link", folder, "--player", "https://example.com/").stdout
        pack = folders.packed(editor.session.workspace)[0]
        return unzipped(pack), address, (tmp_path / "page.html").read_bytes()

    before = shared()
    drop(user, *sent)
    assert shared() == before and "#play" in before[1]
    by_hand = read_pack(tmp_path / shutil.make_archive(str(tmp_path / "all"), "zip", folder))
    remix = folders.remix(by_hand, tmp_path / "remix", "", "", "", ROOMS[0].content)
    assert (folder / "runs" / "ada.runs").exists() and not list(remix.folder.rglob("*runs*"))


@pytest.mark.slow
def test_long_names_and_notes_fit_the_smallest_window(user, editor, sent, each_language):
    words = {"name": "W" * 99, "note": "שלום \x1b{0} " + "WWWW " * 999}
    sent[0].write_text(json.dumps(json.loads(sent[0].read_text()) | words))
    drop(user, *sent)
    user.resize(1024, 600)
    assert tr("People") in user.reads() and not user.misfits()
    user.press("Tab")
    assert not user.misfits()
    behind = len(user.window.frame.written)
    user.press("Ctrl+Shift+U")
    assert user.reads().count("WWWW") > 97 and not user.misfits(behind)


def test_the_garbage_collector_does_not_scan_the_tries(user, editor, sent):
    drop(user, *sent)
    tries = {id(each) for runs in editor.analysis.runs.kept.values() for each in runs.tries}
    assert len(tries) == 5 and tries.isdisjoint(map(id, gc.get_objects()))


@pytest.mark.parametrize(("old", "new"), [("YETI", "TROLL"), ('"K2"', '"K2"\nhealth = 50')])
def test_a_try_keeps_its_figures_and_gets_the_campaigns_looks(user, editor, tmp_path, old, new):
    friend = Friend(tmp_path / "ada", moor := write_moor(tmp_path / "moor"))
    friend.sit(World(load_campaign(moor), 1, "normal", 2)).play("wait:9")
    sent, content = friend.send(tmp_path / "ada.runs"), edited(moor, old, new).content
    user.edit(moor / "level_2.csv")
    drop(user, sent)
    user.click("broke off")
    state = user.screen.replay_player.world.room_state
    (yeti,) = (enemy.type for enemy in state.enemies if enemy.type.origin)
    assert yeti.health == 10 and yeti.sheet.look.png == PICTURES[YETI]
    assert state.room.content.player_sheet == content.player_sheet


def test_they_go_with_a_campaign_that_is_saved_elsewhere(user, editor, sent, tmp_path):
    drop(user, *sent)
    user.edit(folders.copy_campaign(editor.session.workspace, tmp_path / "copy").current.path)
    settle(user)
    assert skulls(user) == ["C6"] and "REACHED BY 2 OF 2" in user.reads()
