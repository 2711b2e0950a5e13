"""The rating panel, the designer's wins and the campaign's verdict."""

import json

import pytest
from click.testing import CliRunner

from editor.analysis.rating_summary import harm_shares, heat
from game.cli.main import main
from game.content.content import BUILT_IN
from game.core import colours
from game.dungeon.analysis.campaign_proof import prove_campaign
from game.dungeon.analysis.clear_files import read_clears
from game.dungeon.analysis.course import courses
from game.dungeon.analysis.proof import Proof, prove_room
from game.dungeon.analysis.rating import RUNS
from game.level.campaign.loading import load_campaign
from tests.editor.ui.quiet_rooms import quiet, strip, win
from tests.support.own_campaign import HERO, edited, frame, write_moor
from tests.support.programs import link
from tests.support.rooms import cell, save


def test_no_figure_shows_until_it_settles_and_then_it_sharpens_and_tells_an_edits_effect(
    user, bot, tmp_path
):
    analysis = user.edit(save(tmp_path, {0: quiet()})).analysis
    user.resize(1024, 600)
    early = bot(lambda: analysis.bot_result(0).runs == 4)
    assert "Playing..." in early and "0.0" not in early and analysis.badge(0).rating is None
    first = bot(lambda: analysis.badge(0).rating)
    assert "A first estimate" in first and "Masher 100%" in first
    rough_error = analysis.badge(0).rating.error
    assert "A masher walks through this." in bot() and "0.0 ± 0.1 of 10" in user.reads()
    assert analysis.badge(0).rating.error < rough_error / 3
    user.click("The Infame")
    user.drag("H4", "H6")
    assert "0.0 ±" not in user.reads()
    shown = bot(lambda: analysis.badge(0).rating)
    figure = f"{analysis.badge(0).rating.difficulty:.1f}"
    assert f"The last edit raised it by {figure}, from 0.0." in shown and float(figure) > 3
    assert "The Infame 100%" in shown and "walks through" not in shown and not user.misfits()
    user.press("Ctrl+Z")
    assert "0.0 ± 0.1 of 10" in user.reads()
    shown, figure = bot(lambda: True), f"{analysis.rating_before.difficulty:.1f}"
    assert f"The last edit lowered it by {figure}, from {figure}." in shown
    user.edit(tmp_path)
    assert "0.0 ± 0.1 of 10" in user.reads()


def test_a_puzzles_steps_and_its_unavoidable_harm_stand_beside_the_figure(
    user, bot, rough, tmp_path
):
    user.edit(save(tmp_path, {0: quiet(K5="F", **strip("P", "W", P5="CRATE"))}))
    user.resize(1024, 600)
    shown = bot()
    assert "Puzzle Carry fire to the crate at P5." in shown and not user.misfits()
    assert "Unavoidable: 0.5 hearts, to the fire." in shown


def test_a_room_that_the_players_cannot_solve_has_no_figure(user, bot, rough, tmp_path):
    keyless = strip("E", "W", E5="LOCK")
    analysis = user.edit(save(tmp_path, {0: quiet(**keyless)})).analysis
    assert "No figure: the bot's players" in bot() and analysis.badge(0).rating is None
    assert "10.0" not in user.reads()


def test_why_a_short_search_failed_is_shown_while_the_full_one_goes_on(user, bot, rough, tmp_path):
    fires = strip("E", "F") | strip("S", "F") | strip("L", "F")
    analysis = user.edit(save(tmp_path, {0: quiet(**fires)})).analysis
    shown = bot(lambda: analysis.badge(0).reason)
    assert analysis.badge(0).verdict == "checking" and "Unproved" not in shown
    assert "No verdict yet, as the bot is still trying. So far: The bot" in shown
    assert "Valid. Unproved" in bot() and "No verdict yet" not in user.reads()


def test_the_reach_of_fire_is_shown_for_the_brush_or_the_flame_under_the_pointer(user, tmp_path):
    editor = user.edit(save(tmp_path, {0: quiet(B9="F")}))

    def tinted():
        user.reads()
        user.wait(0.3)
        return [now != before for now, before in zip(looks(), plain, strict=True)]

    def looks():
        return [user.colour_at(editor.grid.box(cell(name)).centre) for name in ("F8", "R8")]

    plain = looks()
    user.hover("B9")
    assert tinted() == [True, False] and "as far as a player can carry" in user.reads()
    user.hover("H3")
    assert tinted() == [False, False]
    user.click("Fire")
    assert tinted() == [True, False]
    user.hover("S3")
    assert tinted() == [False, True]
    user.hold("Space")
    assert editor.session.stroke and tinted() == [False, False]


def test_the_heat_map_has_a_legend_and_shows_one_cause(user, bot, rough, tmp_path):
    editor = user.edit(save(tmp_path, {0: quiet(E3="L2", E7="K2", **strip("R", "F"))}))
    bot()
    rating = editor.analysis.badge(0).rating
    cells = [max(heat(rating, cause).items(), key=lambda c: c[1])[0] for cause in ("F", "L2")]

    def looks():
        boxes = map(editor.grid.box, cells)
        return [user.colour_at((box.right - 3, box.bottom - 3)) for box in boxes]

    def tinted():
        return [now != before for now, before in zip(looks(), plain, strict=True)]

    plain = looks()
    user.press("M")
    assert "Harm by cell: all causes" in user.reads() and tinted() == [True, True]
    shown = {}
    for _ in harm_shares(rating):
        user.press("Shift+M")
        shown[user.reads().partition("Harm by cell: ")[2].partition(" 0 ")[0]] = tinted()
    assert (shown["Fire"], shown["The Infame"]) == ([True, False], [False, True])
    [chip] = [spot for spot in editor.hotspots if spot.tip.startswith("Fire: ")]
    user.press("M")
    user.drag(chip.rect.centre)
    assert tinted() == [True, False]
    assert sum(heat(rating, "L2").values()) == pytest.approx(1) and not user.misfits()


def test_each_players_run_can_be_watched_and_a_second_press_shows_another(user, tmp_path):
    user.edit(save(tmp_path, {0: quiet(N3="K2")}))
    seen = set()
    for name, run in (("masher", 1), ("novice", 1), ("regular", 1), ("regular", 2)):
        user.click(name.title())
        assert f"The {name}, run {run}" in user.reads()
        seen.add(tuple(user.screen._replay.steps))
        user.press("Esc")
    assert len(seen) == 4


def test_a_puzzle_that_can_be_skipped_is_named_and_shown(user, bot, rough, tmp_path):
    user.edit(save(tmp_path, {0: quiet(E5="KEY", **strip("P", "W", P5="LOCK"))}))
    assert "skipped" not in bot()
    user.press("Ctrl+4")
    assert "no way to skip" in user.reads()
    user.press("E")
    user.drag("P9")
    assert "Its puzzle can be skipped." in bot()
    user.click("Watch how")
    assert any(mark.y > 8 for mark in user.screen._replay.trail)


def test_a_room_that_is_left_doomed_is_unproved_with_its_best_attempt(user, bot, rough, tmp_path):
    fires = strip("E", "F") | strip("S", "F") | strip("L", "F")
    user.edit(save(tmp_path, {0: quiet(**fires)}))
    user.resize(1024, 600)
    shown = bot()
    assert "Valid. Unproved" in shown and "Proved" not in shown and "Regular 0%" in shown
    assert "At best it pressed the button" in shown and not user.misfits()
    user.click("Best attempt")
    assert user.screen._replay.outcome.ticks > 60


def test_the_designers_win_is_a_proof_that_is_saved_and_lapses(user, bot, stumped, tmp_path):
    editor = user.edit(save(tmp_path, {0: quiet()}))
    assert "Valid. Unproved" in bot()
    win(user)
    user.press("F5", "Esc")  # A restart does not lose it.
    assert "Your win proves the way from C5 to level 1" in user.reads()
    assert "Proved by you *" in bot() and not (tmp_path / "clears").exists()
    assert editor.analysis.campaign_badge.verdict == "proved"
    user.press("Ctrl+Q")
    assert "Your win of level 0 is not saved" in user.reads() and not user.quit
    user.press("Esc", "Ctrl+S")
    course = courses(load_campaign(tmp_path), "normal")[0]
    clears = read_clears(tmp_path, BUILT_IN).of(course.room)
    assert prove_room(course, clears=clears).by == "designer"
    user.edit(tmp_path)
    assert "Proved by you" in bot()
    user.drag("C8")
    user.press("Ctrl+S")
    assert "Valid. Unproved" in bot() and any((tmp_path / "clears").iterdir())
    user.press("Ctrl+Z", "Ctrl+S")
    assert "Proved by you" in bot() and read_clears(tmp_path, BUILT_IN).of(course.room)
    user.click("Watch the win")
    assert user.screen._replay.outcome.result == "left"


def test_a_win_from_the_middle_of_the_room_is_no_proof(user, bot, stumped, tmp_path):
    editor = user.edit(save(tmp_path, {0: quiet()}))
    bot()
    editor.session.cursor = cell("H5")
    win(user, "Shift+F5")
    user.press("Esc")
    assert "That run is no proof" in user.reads()
    user.press("Ctrl+S")
    assert "Valid. Unproved" in bot() and not (tmp_path / "clears").exists()


def test_a_win_follows_a_renumbering_and_comes_back_with_a_deleted_room(
    user, bot, stumped, tmp_path
):
    user.edit(save(tmp_path, {0: quiet(T6="W", A5=1), 1: quiet(1, T5=9)}) / "level_1.csv")
    win(user)
    user.press("Esc", "Ctrl+S")
    user.answer("Shift+F2", "7")
    user.press("Ctrl+S")
    assert "level_7.csv Proved by you" in bot() and any((tmp_path / "clears").iterdir())
    user.press("Ctrl+Z", "Ctrl+S")
    assert "level_1.csv Proved by you" in bot()
    user.press("Ctrl+Delete", "Ctrl+S")
    assert not (tmp_path / "level_1.csv").exists()
    user.edit(tmp_path)
    user.press("Ctrl+R")
    user.click("Level 1   (deleted")
    assert "level_1.csv Proved by you" in bot()


def test_an_unsaved_win_outlives_a_renumbering_and_a_kill(user, bot, stumped, tmp_path, home):
    user.edit(save(tmp_path, {0: quiet(), 1: quiet(1)}))
    win(user)
    user.press("Esc", "PageDown")
    user.answer("Shift+F2", "7")
    user.press("Ctrl+Q")
    assert "Your win of level 0 is not saved" in user.reads()
    user.screen.files.recovery._lock.release()  # As the system does for a killed process.
    workspace = user.edit(tmp_path).session.workspace
    user.press("Enter", "Ctrl+S")
    assert read_clears(tmp_path, BUILT_IN).of(workspace.documents[0].room)
    assert not list(home.glob("recovery/*"))


def test_a_playtest_brings_the_keys_of_other_rooms_as_the_bot_does(user, bot, stumped, tmp_path):
    rooms = {0: quiet(E5="KEY"), 1: quiet(1, **strip("P", "W", P5="LOCK"))}
    editor = user.edit(save(tmp_path, rooms) / "level_1.csv")
    assert editor.analysis.course(1) == courses(load_campaign(tmp_path), "normal")[1]
    win(user)
    user.press("Esc")
    assert "Proved by you" in bot()


def test_a_win_is_never_saved_through_a_link(user, tmp_path):
    folder, outside = save(tmp_path / "mine", {0: quiet()}), save(tmp_path / "outside", {})
    link(folder / "clears", outside)
    user.edit(folder)
    user.drag("C8")
    win(user)
    user.press("Esc", "Ctrl+S")
    assert "The rooms are saved, but not your win" in user.reads() and not any(outside.iterdir())
    assert load_campaign(folder).levels[0].room[cell("C8")] == "W"


def test_proved_rooms_do_not_hide_a_campaign_that_is_unproved(user, bot, rough, tmp_path):
    rooms = {n: quiet(n, **strip("E", "F")) for n in (0, 1)}
    editor = user.edit(save(tmp_path, rooms))
    assert prove_campaign(load_campaign(tmp_path), 0, "normal").verdict == "unproved"
    assert "Campaign Unproved. The bot was stopped in level 1, which it entered with" in bot()
    assert [editor.analysis.badge(n).verdict for n in rooms] == ["proved", "proved"]
    user.click("Share")
    assert user.reads().count("Unproved. The bot was stopped in") == 2
    user.press("Esc", "Tab")
    assert "The campaign is unproved." in bot()
    [[first, second]] = editor.analysis.campaign_health
    assert (first.left, first.deaths, second.deaths) == (4, 0, 1)
    user.click("Best attempt")
    assert user.screen._replay.outcome.room == 1
    user.press("Esc", "Tab", "E")
    user.drag("E5")
    assert editor.analysis.campaign_badge.verdict == "checking"
    user.press("Tab")
    assert "The campaign is proved" in bot()


def test_the_curve_and_the_health_follow_one_way_at_a_time(user, bot, rough, tmp_path, monkeypatch):
    rooms = {0: quiet(F10=2), 1: quiet(1, T5=3, **strip("E", "F")), 2: quiet(2, A5=0), 3: quiet(3)}
    editor = user.edit(save(tmp_path, rooms))
    user.resize(1024, 600)
    user.press("Tab")
    bot()

    def columns():
        user.reads()
        return [spot.tip for spot in editor.hotspots if spot.tip.startswith("Level ")]

    assert [tip[6] for tip in columns()] == ["0", "1", "3"] and not user.misfits()
    assert f"Difficulty {editor.analysis.badge(1).rating.difficulty:.1f}" in columns()[1]
    assert "leaves with 2.0 hearts" in columns()[2]
    user.click("By 2")
    assert [tip[6] for tip in columns()] == ["0", "2", "3"]
    assert "leaves with 5.0 hearts" in columns()[2]
    lines = []
    monkeypatch.setattr(editor.canvas, "line", lambda *line: lines.append(line[2]))
    user.reads()
    assert lines.count(colours.TEXT) == 2
    user.press("PageDown")
    assert [tip[6] for tip in columns()] == ["0", "1", "3"]


def test_a_long_campaign_is_played_whole_only_on_the_map(user, bot, rough, tmp_path, monkeypatch):
    monkeypatch.setattr("editor.analysis.play_analysis._LONG_CAMPAIGN", 1)
    user.edit(save(tmp_path, {0: quiet(), 1: quiet(1)}))
    assert "unchecked" in bot()
    user.click("unchecked")
    assert "The campaign is proved" in bot()


def test_a_campaign_with_an_invalid_room_on_its_way_is_not_called_proved(
    user, bot, rough, tmp_path
):
    user.edit(tmp_path / "new")
    words = bot()
    assert "unproved" in words and "proved" not in words.replace("unproved", "")
    user.press("Tab")
    assert "The campaign is unproved. Level 0 is invalid." in bot()


@pytest.mark.slow
def test_the_editor_a_file_its_folder_and_a_pack_give_one_figure(user, bot, tmp_path):
    puzzle = quiet(1, F5="F", **strip("H", "W", H5="LOCK"), **strip("K", "W", K5="CRATE"), M4="K2")
    folder, pack = save(tmp_path / "a", {0: quiet(E5="KEY"), 1: puzzle}), tmp_path / "a.infame"
    analysis = user.edit(folder / "level_1.csv").analysis
    bot(lambda: analysis.bot_result(1).runs == RUNS)
    _, rating, steps, *_ = analysis.bot_result(1)
    assert rating.difficulty > 0 and rating.unavoidable and len(steps) == 2
    CliRunner().invoke(main, ["pack", str(folder), "-o", str(pack)])
    for path in (folder / "level_1.csv", folder, pack):
        report = CliRunner().invoke(main, ["prove", str(path), "--json"]).stdout
        row = json.loads(report)["levels"][-1]
        assert row["difficulty"] == round(rating.difficulty, 2)
        assert row["unavoidable"] == rating.unavoidable
        assert [step["text"] for step in row["steps"]] == list(map(str, steps))
    line = CliRunner().invoke(main, ["prove", str(folder / "level_1.csv")]).stdout
    assert "Unavoidable harm: " in line
    assert "Puzzle: Open the lock at H5, carry fire to the crate at K5." in line


def test_a_campaign_with_too_few_keys_is_impossible_before_the_bot_has_played(user, bot, tmp_path):
    rooms = {0: quiet(**strip("P", "W", P5="LOCK")), 1: quiet(1)}
    analysis = user.edit(save(tmp_path, rooms)).analysis
    user.press("Tab")
    shown = bot(lambda: analysis.campaign_badge.verdict != "checking")
    assert "The campaign is impossible. No order of play" in shown and not analysis.campaign.proof


def with_a_wolf(tmp_path):
    folder = save(write_moor(tmp_path), {0: quiet(B2="WOLF")})
    for number in (1, 2):
        (folder / f"level_{number}.csv").unlink()
    return folder


def test_a_kept_proof_is_watched_with_the_picture_of_today(user, bot, rough, tmp_path):
    editor = user.edit(folder := with_a_wolf(tmp_path))
    bot()
    proof = editor.analysis.bot_result(0).proof
    write_moor(folder, {HERO: frame(1, 2, 3)})
    editor.session.workspace.sync()
    assert "Proved" in bot() and editor.analysis.bot_result(0).proof is proof
    user.press("F8")
    room = user.screen.replay_player.world.room_state.room
    assert room.content.own.files[HERO] == frame(1, 2, 3)


def test_the_reason_of_a_failure_follows_a_new_name(user, bot, rough, tmp_path, monkeypatch):
    def blame_the_enemy(course, **_):
        return Proof("unproved", course.room.enemies[cell("B2")].name)

    monkeypatch.setattr("editor.analysis.room_results.prove_room", blame_the_enemy)
    editor = user.edit(folder := with_a_wolf(tmp_path))
    bot()
    assert editor.analysis.badge(0).reason == "Wolf"
    edited(folder, '"Wolf"', '"Lupo"')
    editor.session.workspace.sync()
    bot()
    assert editor.analysis.badge(0).reason == "Lupo"
