from itertools import pairwise

import pytest

from editor.ui.playtest import PlaytestScreen
from game.core.words import tr
from game.dungeon.progress.campaign_progress import CampaignProgress, save_of
from game.dungeon.progress.medal_book import MedalBook
from game.dungeon.progress.solo_room import SoloRoom
from game.dungeon.progress.struggle import FAILURES, PATIENCE
from game.dungeon.replay.player import ReplayPlayer
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.room_state import Visit
from game.dungeon.rules.world import World
from game.level.campaign.loading import load_campaign
from game.storage.preferences.settings import USUAL_KEYS
from game.ui.dungeon.play.screen import Mode
from game.ui.dungeon.play.show_me import ShowMeScreen
from game.ui.dungeon.screens.endless import EndlessLobby, EndlessRun
from game.ui.dungeon.screens.lobbies import CampaignLobby
from game.ui.dungeon.screens.room_run import RoomRun
from game.ui.dungeon.screens.runs import CampaignRun, HintedRun, new_run
from game.ui.platform.device import Device
from game.ui.render import textures
from game.ui.settings.screen import SettingsScreen
from tests.support.rooms import campaign, enemy, grid, save, valid

# The only key opens the cupboard below it, or the way on.
ONE_KEY = grid("P KEY LOCK B 1\nW LOCK W W W\nW . W W W", "W", at="P5", T6=1, C8="K")
SHORT = {0: valid(0, C5=".", J5=".", P5="P", R5="B"), 1: grid("0 . B 2", "W", at="A5", C8="K")}


def waste_the_key(user):
    for key, seconds in (("Right", 0.22), ("Down", 0.3)):
        user.hold(key)
        user.wait(seconds)
        user.let_go(key)
    user.wait(0.6)


def begin(user, folder):
    new_run(user.window, folder, load_campaign(folder), print).show()
    return user.screen


def walk_on(user, run):
    number = run.world.number
    user.hold("Right")
    while run.world.number == number:
        user.wait(1 / 60)
    user.let_go("Right")
    user.wait(0.6)


def ask_for_a_nudge(user):
    for _ in range(FAILURES):
        user.screen.struggle.fail()
    user.press("Esc")
    user.click(tr("Get a nudge"))
    while not user.screen._walkthrough.finished:
        user.wait(1 / 60)


def open_run(user, kind, folder, monkeypatch):
    own = load_campaign(save(folder, {0: ONE_KEY, 1: valid(1)}))
    monkeypatch.setattr(
        "game.dungeon.rules.endless.EndlessWorld.first_visit", lambda *_: Visit(ONE_KEY)
    )
    {
        "campaign": lambda: new_run(user.window, folder, own, print),
        "playtest": lambda: PlaytestScreen(lambda: World(own, 0), "", *[lambda *_: None] * 4),
        "alone": lambda: RoomRun(
            SoloRoom(MedalBook(folder, own, print), 0, "normal", print), print
        ),
        "endless": lambda: EndlessRun(0, "normal", print),
    }[kind]().show()


@pytest.mark.parametrize("kind", ["campaign", "playtest", "alone", "endless"])
def test_a_stranded_player_is_told_at_once_and_one_key_restarts(user, tmp_path, monkeypatch, kind):
    open_run(user, kind, tmp_path, monkeypatch)
    waste_the_key(user)
    assert "no longer be solved. R: start it again" in user.reads() and not user.misfits()
    assert "Restart the room" in user.reads() and "Find the button" not in user.reads()
    user.press("R")
    user.wait(1)
    assert not user.screen.world.room_state.things.gone and "Find the button" in user.reads()


@pytest.mark.parametrize("device", Device)
def test_every_device_has_a_restart_which_does_nothing_before(user, tmp_path, monkeypatch, device):
    user.window.change_settings(keys=USUAL_KEYS | {"attack": ("R", "")})
    restart, words = (
        (lambda: user.press("Backspace"), "Backspace: start it again"),
        (lambda: user.push("Y"), "Y: start it again"),
        (lambda: user.push("restart"), "no longer be solved."),
    )[device]
    open_run(user, "campaign", tmp_path, monkeypatch)
    world = user.screen.world
    restart()
    user.wait(0.1)
    assert world.room_state.tick == world.ticks and not user.screen.touch_panel().restart
    waste_the_key(user)
    user.window.device = device
    assert words in user.reads() and user.screen.touch_panel().restart
    restart()
    assert not world.room_state.things.gone


def test_someone_shut_in_from_the_start_goes_back_a_room_even_from_a_save(user, tmp_path):
    folder = save(tmp_path, SHORT | {1: grid("0 . LOCK B 2", "W", at="A5", C8="K")})
    walk_on(user, run := begin(user, folder))
    own = run.world.campaign
    (
        run := CampaignRun(CampaignProgress.resumed(save_of(folder, own, print), own, print), print)
    ).show()
    user.wait(0.1)
    assert "R: go back a room" in user.reads()
    user.press("R")
    user.wait(0.1)
    assert (run.world.number, run.world.player.cell.name, run.world.room_state.opened) == (
        0,
        "S5",
        True,
    )
    assert save_of(folder, own, print).checkpoint.number == 0 and "go back" not in user.reads()
    replay = run.run.recording.replay()
    assert replay.agrees_with(replay.rerun())


def test_a_nudge_is_offered_after_a_few_failures_or_long_without_progress(user):
    def offered():
        user.press("Esc")
        words = user.reads()
        user.press("Esc")
        return "Get a nudge" in words

    (run := HintedRun(World(campaign({0: valid(0), 1: valid(1)}), 0), print)).show()
    assert [run.restart_room() or offered() for _ in range(FAILURES)] == [False, False, True]
    assert "Stuck? Esc" in user.reads()
    walk_on(user, run)
    assert not offered()
    for _ in range(PATIENCE):
        run.struggle.watch(run.world, [])
    assert offered()


def test_show_me_leaves_the_room_as_it_was_and_marks_the_run(user, tmp_path):
    run = begin(user, save(tmp_path, {0: ONE_KEY, 1: valid(1)}))
    user.hold("Right")
    user.wait(0.22)
    ask_for_a_nudge(user)
    state, at, replay = run.world.room_state, run.world.player.at, run.run.recording.replay()
    assert "Open the lock at R5." in user.reads() and not run.eased
    user.click("Show me")
    shown = user.screen._world
    while isinstance(user.screen, ShowMeScreen):
        user.wait(1 / 60)
    assert shown.room_state.opened and shown.player.x > 18.9
    assert user.screen is run and run.paused and run.progress.eased
    assert (run.world.room_state, run.world.player.at) == (state, at) and not state.pressed
    assert run.run.recording.replay() == replay


def test_a_lowered_run_keeps_its_mark_through_a_save_and_displaces_no_best(user, tmp_path):
    def win(run):
        walk_on(user, run)
        run._owes_ending = False
        user.wait(1)
        return user.reads()

    own = load_campaign(folder := save(tmp_path, SHORT))
    user.window.change_settings(difficulty="easy")
    run = begin(user, folder)
    user.wait(5)
    walk_on(user, run)
    assert "New best! 0:06" in win(run)
    user.window.change_settings(difficulty="normal")
    walk_on(user, run := begin(user, folder))
    user.press("Esc")
    user.click("Make it easier")
    user.click("Play on easy")
    assert run.playing and run.world.player.health == 14
    replay = run.run.recording.replay()
    assert replay.difficulty == "normal" and replay.agrees_with(replay.rerun())
    CampaignLobby(folder, print, print).show()
    assert save_of(folder, own, print).difficulty == "easy"
    user.click("Continue")
    assert "New best, eased! 0:01" in win(user.screen)
    user.window.change_settings(difficulty="easy")
    CampaignLobby(folder, print, print).show()
    assert "Best time 0:06 Best, eased 0:01" in user.reads() and not user.misfits()


def test_the_third_death_offers_a_word_on_the_killer_and_an_easier_game(user, tmp_path):
    run = begin(user, save(tmp_path, {0: valid(0, D5="F"), 1: valid(1)}))
    for _ in range(FAILURES):
        user.hold("Right")
        user.wait(0.25)
        user.let_go("Right")
        user.wait(6.5)
        user.click("Get a nudge" if run.struggle.is_stuck else "Try again")
    assert "Fire costs three hearts" in user.reads()
    user.click("Play on easy")
    user.wait(0.1)
    assert run.playing and (run.world.player.health, run.world.deaths) == (14, FAILURES)
    replay = run.run.recording.replay()
    assert replay.agrees_with(replay.rerun())


def test_show_me_marks_the_save_even_if_the_game_is_closed_during_it(user, tmp_path):
    walk_on(user, run := begin(user, save(tmp_path, SHORT)))
    ask_for_a_nudge(user)
    user.click("Show me")
    assert save_of(tmp_path, run.world.campaign, print).eased


@pytest.mark.parametrize("speed", [50, 70])
def test_a_slowed_game_moves_evenly_in_every_frame_and_plays_the_same(user, tmp_path, speed):
    user.window.change_settings(speed=speed)
    run, places = begin(user, save(tmp_path, {0: valid(0)})), []
    shadow = textures.cutout("effects/shadow", 0).texture
    user.hold("Right")
    for _ in range(60):
        user.wait(1 / 60)
        user.screen.lay_out()
        places.append(min(quad.x for quad in user.window.frame.quads if quad.texture is shadow))
    strides = {after - before for before, after in pairwise(places[3:])}
    assert min(strides) > 0 and max(strides) - min(strides) <= 1
    assert abs(run.world.ticks - 0.6 * speed) <= 1 and run.progress.eased
    same = World(run.world.campaign, run.world.seed)
    for _ in range(run.world.ticks):
        same.step(Controls(right=True))
    assert (same.player.at, enemy(same).at) == (run.world.player.at, enemy(run.world).at)


def test_an_eased_try_alone_wins_medals_but_sets_no_best_time_or_ghost(user, tmp_path):
    own = load_campaign(save(tmp_path, SHORT))
    solo = SoloRoom(MedalBook(tmp_path, own, print), 0, "normal", print)
    solo.work_out_par(60)
    user.window.change_settings(speed=50)
    (run := RoomRun(solo, print)).show()
    walk_on(user, run)
    user.wait(1)
    assert "Best, eased" in user.reads() and all(solo.book.medals("normal")[0])
    assert (solo.standing.best, solo.stored_ghost.read()) == (None, None)


def test_an_endless_run_counts_as_eased_only_from_when_it_was(user):
    (run := EndlessRun(1, "normal", print)).show()
    user.window.change_settings(speed=90)
    user.wait(0.1)
    run.world.checkpoint.visits[20] = run.world.checkpoint.visits[0]
    run.keep()
    EndlessLobby(print).show()
    assert f"Best depth 1, eased {run.depth}" in user.reads() and not user.misfits()


@pytest.mark.parametrize("larger", [False, True])
def test_all_of_it_fits(user, reader, tmp_path, larger):
    user.window.change_settings(hints=True, larger_text=larger)
    folder = save(tmp_path, {0: ONE_KEY, 1: valid(1)})
    (folder / "campaign.toml").write_text(f'[texts]\n0 = "{"Forty short words. " * 10}"')
    run = begin(user, folder)
    reader.look()
    user.wait(2)
    waste_the_key(user)
    reader.look()
    reader.press("Esc")
    reader.choose("Make it easier")
    user.press("Esc", "Esc")
    run.struggle.killer = "KING"
    ask_for_a_nudge(user)
    reader.look()
    reader.choose("Show me")
    user.press("Esc")
    reader.choose("Read again")
    user.press("Esc")
    for mode in (Mode.DEAD, Mode.WON):
        run.switch(mode)
        reader.look()
    assert reader.found == set()


def test_the_difficulty_can_be_lowered_from_the_death_screen(user, tmp_path):
    run = begin(user, save(tmp_path, {0: valid(0, D5="K2"), 1: valid(1)}))
    while not run.choices():
        user.wait(0.5)
    run.struggle.is_stuck = True
    user.click("Get a nudge")
    user.click("Play on easy")
    assert run.playing and not run.world.dead and run.world.difficulty == "easy"
    user.wait(0.2)
    assert run.world.room_state.tick and run.world.deaths == 1
    replay = run.run.recording.replay()
    (player := ReplayPlayer(replay)).seek(replay.outcome.ticks)
    assert player.world.checkpoint == run.world.checkpoint and player.world.difficulty == "easy"


def test_larger_text_enlarges_the_status_bar_and_the_menus(user, tmp_path):
    def heights(*words):
        user.screen.lay_out()
        return [rect.height for text, rect in user.window.frame.written if text in words]

    run, found = begin(user, save(tmp_path, SHORT)), []
    for larger in (False, True):
        user.window.change_settings(larger_text=larger)
        SettingsScreen(print).show()
        sizes = heights("Difficulty", "Normal", "Back")
        run.show()
        run.set_paused(True)
        found.append(
            sizes + heights("Level 0", "Find the button", "Resume", "Send my runs", "Time")
        )
    assert len(found[0]) == 9 and all(small < large for small, large in zip(*found, strict=True))


def test_a_stranded_players_nudge_begins_with_a_restart(user, tmp_path):
    begin(user, save(tmp_path, {0: ONE_KEY, 1: valid(1)}))
    waste_the_key(user)
    ask_for_a_nudge(user)
    assert "First restart the room. Take the key at Q5" in user.reads()
