import multiprocessing
from dataclasses import replace
from pathlib import Path

import pytest

from game.dungeon.replay.files import read_replay
from game.level.campaign.loading import load_campaign
from game.ui.dungeon.screens.replay import ReplayScreen
from game.ui.dungeon.screens.runs import asked_run
from tests.support.desktop import eventually
from tests.support.rooms import cell, save, valid

WIN = Path(__file__).parents[2] / "fixtures" / "replays" / "campaign.replay"
SEALED = {"J9": ".", "B2": "K", "C2": "W", "B3": "W"}
LOCKED_BUTTON = {"B2": "B", "C2": "LOCK", "B3": "W"}


@pytest.fixture
def editor(user, tmp_path, monkeypatch):
    monkeypatch.setattr("editor.analysis.play_analysis._QUIET", 0.1)
    monkeypatch.setattr("editor.analysis.play_analysis._NICENESS", 0)  # For a busy machine.
    editor = user.edit(save(tmp_path, {0: valid(0, **SEALED), 1: valid(1)}))
    yield editor
    editor.analysis.bot_worker.close()


def wait_to_read(user, words):
    eventually(lambda: user.wait(0.1) or words in user.reads(), words)


def test_badges_arrive_from_another_process_and_are_never_stale(user, editor):
    user.press("F8")
    assert "Valid. Checking" in user.reads() and "still playing" in user.reads()
    wait_to_read(user, "Nothing hurts anyone")
    assert editor.analysis.badge(0).rating.difficulty == 0
    user.click("Fire")
    user.drag("E2", "E9")
    assert "Valid. Checking" in user.reads() and not editor.analysis.badge(0).rating
    wait_to_read(user, "Unavoidable: 3.0 hearts")
    user.press("Ctrl+Z")
    assert "Proved" in user.reads() and "Nothing hurts anyone" in user.reads()
    user.click("Watch the bot")
    user.wait(8)
    assert "Left for level 1" in user.reads() and "Replay" in user.window.title
    user.press("Esc")
    user.click("Wall")
    user.drag("J5")
    assert "Invalid: see below" in user.reads()


def test_the_bot_goes_on_after_its_process_is_killed(user, editor):
    others = set(multiprocessing.active_children())
    [worker] = eventually(
        lambda: user.wait(0.1) or set(multiprocessing.active_children()) - others, "a worker"
    )
    worker.kill()
    eventually(lambda: user.wait(0.1) or editor.analysis.badge(0).rating, "a rating")


def test_routes_are_drawn_to_the_hovered_cell(user, tmp_path):
    editor = user.edit(save(tmp_path, {1: valid(1, R3="K3")}))
    on_the_way = tuple(map(int, editor.grid.box(cell("L3")).centre))
    user.hover("D3")
    before = user.sees().getpixel(on_the_way)
    user.click("Routes")
    user.hover("D3")
    user.reads()
    user.wait(3)
    assert before[2] < 150 < user.sees().getpixel(on_the_way)[2]


def test_an_archers_lines_of_fire_cross_pits_and_stop_at_crates(user, tmp_path):
    editor = user.edit(save(tmp_path, {1: valid(1, R3="ARCHER", P3="PIT", L3="CRATE", F7="F")}))

    def looks():
        seen, names = user.sees(), ("N3", "R8", "J3", "N4")
        return [seen.getpixel(tuple(map(int, editor.grid.box(cell(n)).centre))) for n in names]

    user.hover("A1")
    before = looks()
    user.press("N")
    assert [a != b for a, b in zip(before, looks(), strict=True)] == [True, True, False, False]


def test_keys_are_followed_between_strokes_and_never_during_one(user, tmp_path, monkeypatch):
    monkeypatch.setattr("editor.model.survey._SEARCH_STEPS_AT_ONCE", 0)
    editor = user.edit(save(tmp_path, {0: valid(0), 1: valid(1, J5=".", **LOCKED_BUTTON)}))
    user.press("R", "Right", "Down", "Space")
    user.wait(1)
    assert editor.session.stroke and "keys to win" not in user.reads()
    user.press("Esc")
    wait_to_read(user, "No order of play has the keys to win")
    user.answer("Enter", "key")
    wait_to_read(user, "The player can be shut in level 1")
    user.press("Right")
    user.answer("Enter", "Key")
    user.press("Tab")
    assert editor.session.room.find("KEY") == [cell("B2"), cell("C2")]
    user.reads()
    assert "2" in [text for text, _ in user.window.frame.written]


def test_routes_follow_an_edit_once_the_hand_rests(user, tmp_path):
    editor = user.edit(save(tmp_path, {1: valid(1, R3="K3"), 2: valid(2)}))
    user.press("N")
    user.hover("R3")
    user.reads()

    def shown():
        return editor.analysis.routes(editor.session.room, cell("C3"))

    user.wait(1)
    before = editor.session.room
    user.drag("R3")  # Over the hunter whose route is drawn.
    assert shown().room == before != editor.session.room and user.sees()
    user.wait(0.3)
    assert shown().room == editor.session.room and not shown().lines
    user.press("PageDown")
    assert shown().room == valid(2)


def test_a_playtest_leaves_its_trail_its_hurts_and_its_replay(user, tmp_path, home):
    editor = user.edit(save(tmp_path, {0: valid(0, E5="F")}))
    walked = tuple(map(int, editor.grid.box(cell("D5")).centre))
    before = user.sees().getpixel(walked)
    user.press("F5")
    user.hold("Right")
    user.wait(2)
    user.press("Esc")
    assert sum(user.sees().getpixel(walked)) > sum(before) + 200
    [kept] = (home / "replays").glob("playtest-*.replay")
    assert read_replay(kept) == editor.analysis.playtest and len(read_replay(kept).hurts) == 3
    user.click("Replay")
    assert user.screen.length == 120


def test_a_campaign_run_is_recorded_with_its_retries(user, tmp_path, home):
    campaign = load_campaign(save(tmp_path, {1: valid(1, B5="F")}))
    asked_run(user.window, tmp_path, campaign, print, number=1).show()
    user.wait(7)
    user.press("Enter")
    user.wait(1)
    user.send("on_close")
    [replay] = map(read_replay, (home / "replays").glob("run-*.replay"))
    assert (replay.outcome.result, replay.outcome.ticks) == ("stopped", 361)
    assert replay.rerun().agrees_with(replay)


def test_a_replay_pauses_speeds_up_and_scrubs(user):
    user.window.show_view(screen := ReplayScreen(read_replay(WIN), "Infame", print))
    user.press("Up")
    user.wait(1)
    assert screen.replay_player.world.ticks == 120
    user.click("Pause")
    user.wait(1)
    user.press("Shift+Right")
    assert screen.replay_player.world.ticks == 121 and not user.misfits()
    user.drag((200, 14), (319, 14))
    assert screen.replay_player.world.number == screen.replay_player.world.campaign.final
    assert "Won the campaign" in user.reads()
    user.press("Left")
    assert screen.replay_player.world.ticks == screen.length - 120


def test_a_replay_from_later_rules_shows_its_trail_and_outcome(user):
    old = replace(read_replay(WIN), rules=99, steps=[])
    user.window.show_view(ReplayScreen(old, "Infame", print))
    start = user.sees()
    user.wait(3)
    assert "later rules" in user.reads() and "Won the campaign" in user.reads()
    assert user.sees().crop((0, 80, 1280, 560)) != start.crop((0, 80, 1280, 560))
    user.press("End")
    assert "The Gatehouse" not in user.reads()
