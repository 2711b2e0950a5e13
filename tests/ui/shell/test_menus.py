import pytest

from game.level.campaign.loading import load_campaign
from game.storage.preferences.settings import USUAL_BUTTONS, USUAL_KEYS
from game.ui.dungeon.screens.runs import asked_run
from game.ui.settings.keys import KeysScreen
from game.ui.shell.title import TitleScreen
from tests.support.rooms import cell, save, valid
from tests.support.stores import latest_save


@pytest.fixture
def folder(user, tmp_path):
    folder = save(tmp_path / "mine", {n: valid(n, **{f"{'CDE'[n]}2": "W"}) for n in range(3)})
    TitleScreen(folder).show()
    return folder


def restart(user, folder):
    user.window.load_settings()
    TitleScreen(folder).show()


def walk_on(user):
    user.hold("Right")
    user.wait(5.5)
    user.let_go("Right")


def test_quit_and_continue(user, folder):
    assert "Continue" not in user.reads()
    user.press("Enter", "Enter")
    walk_on(user)
    user.press("Esc")
    user.click("Quit to title")
    restart(user, folder)
    assert "mine: Level 1, after 0:05 on normal" in user.reads() and not user.misfits()
    user.press("Enter")
    assert user.screen.world.number == 1 and user.screen.world.player.x == 1.5


def test_the_command_line_goes_on_from_a_save_and_never_spoils_it(user, folder):
    def ask(**options):
        asked_run(user.window, folder, load_campaign(folder), print, **options).show()
        return user.screen.world

    ask(seed=5)
    walk_on(user)
    assert ask().number == ask(seed=5, difficulty="normal").number == 1
    walk_on(user)
    for options in ({"seed": 6}, {"difficulty": "classic"}, {"number": 0}):
        assert ask(**options).number == 0
        walk_on(user)
        assert latest_save(print).checkpoint.number == 2


def test_a_displaced_run_says_so_beside_any_note_on_the_folder(user, folder):
    user.press("Enter", "Enter")
    walk_on(user)
    save(folder, {1: valid(1, H3="M")})
    (folder / "draft.csv").write_text("")
    restart(user, folder)
    user.press("Enter")
    assert "has changed" in user.reads() and "draft.csv" in user.reads()


def test_a_damaged_save_is_reported_on_the_title_screen(user, folder, home):
    (home / "saves").mkdir()
    (home / "saves" / "bundled.json").write_text("{")
    restart(user, folder)
    assert "set aside as bundled.json.damaged" in user.reads()
    user.wait(13)
    assert "set aside" not in user.reads()


def test_endless_shows_its_seed_and_keeps_the_best_depth(user, folder):
    user.click("Endless")
    user.click("Seed")
    user.type("x")
    user.press("Enter")
    assert "A seed is a whole number" in user.reads()
    user.press("Backspace")
    user.type("77")
    user.press("Enter")
    user.click("Begin")
    world = user.screen.world
    for depth in (2, 3):
        [door, *_] = [c for c, n in world.room_state.plan.room.exits.items() if n == 2 * depth - 2]
        world.room_state.opened, world.player.x, world.player.y = True, door.x + 0.5, door.y + 0.5
        user.wait(0.6)
    world.player.health, world.player.burn, world.player.dose = 1, 60, 1
    user.wait(1.5)
    assert "Seed 77 Depth 3 New best! 3" in user.reads() and not user.misfits()
    user.click("Same seed again")
    assert (user.screen.world.seed, user.screen.world.number) == (77, 0)
    restart(user, folder)
    user.click("Endless")
    assert "Best depth 3" in user.reads() and not latest_save(print)


def test_endless_ends_on_its_results(user, folder):
    user.click("Endless")
    user.click("Begin")
    user.press("Esc")
    user.click("End the run")
    assert "Run over" in user.reads() and "Depth 1" in user.reads()


@pytest.mark.parametrize("doors", [["J10"], ["J10", "C10"], ["J10", "C10", "R10"]])
def test_a_hint_hides_no_door(user, tmp_path, doors):
    folder = save(tmp_path, {0: valid(0, **dict.fromkeys(doors, 1))})
    user.window.change_settings(hints=True)
    asked_run(user.window, folder, load_campaign(folder), print).show()
    user.wait(2)
    user.press("Enter")
    user.wait(0.1)
    user.reads()
    [hint] = [rect for text, rect in user.window.frame.written if "Step on" in text]
    for x, y in map(cell, doors):
        assert not hint.inset(-8).holds((16 * x + 8, 16 * y + 28))


def test_a_campaign_is_opened_by_browsing_and_is_then_recent(user, folder, monkeypatch):
    save(folder.parent / "città vecchia", {0: valid(0, D2="F")})
    monkeypatch.chdir(folder)
    for words in ("Open a", "Another", "Up one", "città vecchia", "Play this", "Begin"):
        assert not user.misfits()
        user.click(words)
    assert user.screen.world.room_state.plan.room == valid(0, D2="F")
    restart(user, folder)
    user.click("Open a campaign")
    assert "città vecchia" in user.reads()


def test_a_dropped_file_opens_its_campaign(user, folder):
    user.send("on_file_drop", 0, 0, [str(folder.parent)])
    assert "has no level_N.csv files" in user.reads()
    user.send("on_file_drop", 0, 0, [str(folder / "level_1.csv")])
    assert "Rooms 3" in user.reads()


def test_settings_take_effect_at_once_and_outlast_a_restart(user, folder, monkeypatch):
    volumes = []
    monkeypatch.setattr(user.window.speaker, "set_volumes", lambda *both: volumes.append(both))
    user.press("Enter", "Enter", "Esc")
    room_view = user.screen.run.view
    user.click("Settings")
    user.press("Down", "Left", "Down")
    user.hold("Right")
    user.wait(2)
    user.let_go("Right")
    user.click("Screen shake")
    user.click("Flashes")
    assert volumes[-1] == (0.7, 1.0) and not user.misfits()
    user.press("Esc")
    assert "Paused" in user.reads() and not room_view.shake and not room_view.flashes
    restart(user, folder)
    assert (user.window.settings.music, user.window.settings.shake) == (10, False)


def test_rebound_keys_play_and_are_named_in_hints(user, folder):
    user.click("Settings")
    user.click("Keys")
    user.click("Space")
    user.press("Delete")
    assert "attack with no key" in user.reads() and not user.misfits()
    user.press("Enter", "J")
    user.press("Up", "Right", "Enter", "L")
    assert user.window.settings.keys == USUAL_KEYS | {"attack": ("J", ""), "right": ("RIGHT", "L")}
    restart(user, folder)
    user.press("Enter", "Enter", "D", "Space")
    user.wait(0.1)
    player = user.screen.world.player
    assert player.x == 2.5 and player.swing is None
    user.wait(4.5)
    assert "J: swing." in user.reads()
    user.press("L", "J")
    user.wait(0.1)
    assert player.x > 2.5 and player.swing is not None


def test_a_gamepad_rebinds_its_own_buttons_which_then_play_and_are_named(user, folder):
    user.push("down")
    user.click("Settings")
    user.click("Gamepad")
    user.push("A", "Y")
    assert "Y was in use, so restart has changed too" in user.reads() and not user.misfits()
    user.push("right", "A", "X", "A", "pause", "left", "A", "Y")
    assert "attack with no button" in user.reads()
    user.push("B")
    assert "Settings" in user.reads()
    restart(user, folder)
    assert user.window.settings.buttons == USUAL_BUTTONS | {
        "attack": ("Y", ""),
        "restart": ("A", ""),
    }
    user.push("A", "A")
    assert "Y: swing" in user.reads()
    user.wait(2)
    for button, swings in (("A", False), ("X", False), ("Y", True)):
        user.push(button)
        user.wait(0.05)
        assert user.screen.world.player.swinging is swings


def test_hints_can_be_switched_off_and_brought_back(user, folder):
    def hinted():
        restart(user, folder)
        user.press("Enter", "Enter")
        user.wait(3)
        shown = "WASD: move" in user.reads()
        user.press("Up")
        return shown

    def switch():
        user.press("Esc")
        user.click("Settings")
        user.click("Hints")

    assert [hinted(), user.press("Esc"), hinted()] == [True, None, False]
    switch()
    assert not hinted() and "sword" not in user.reads()
    switch()
    assert hinted()


def test_a_notice_holds_no_hint_back(user, folder):
    (folder / "draft.csv").write_text("")
    user.window.change_settings(hints=True)
    user.press("Enter", "Enter")
    user.window.notify("The disk is full.")
    assert all(words in user.reads() for words in ("WASD: move", "draft.csv", "disk is full"))
    assert not user.misfits()


def test_rebound_keys_neither_type_into_a_prompt_nor_upset_menus(user, folder):
    user.window.change_settings(keys=USUAL_KEYS | {"attack": ("J", "UP"), "up": ("W", "")})
    user.click("Endless")
    user.press("Up", "Up")
    user.hold("J")
    user.type("j")
    assert user.screen.field.text.isdigit()


def test_a_gamepad_alone_starts_plays_and_pauses(user, folder):
    user.window.change_settings(hints=True)
    user.push("A", "X")
    user.wait(2)
    assert "Stick: move" in user.reads()
    user.window.press_button("stick", "right")
    user.wait(1)
    user.push("B")
    assert user.screen.world.player.x == pytest.approx(6.5)
    user.push("pause", "up", "up", "A")
    assert isinstance(user.screen, TitleScreen) and "A: confirm" in user.reads()


def test_a_gamepad_spells_on_the_screen(user, folder):
    user.push(*["down"] * 3, "attack", "down", "down")
    user.push("attack", "up", "attack", "left", "attack")
    assert not user.misfits()
    user.push("down", "attack")
    assert "Seed 76" in user.reads()


def test_losing_focus_pauses_and_releases_what_was_held(user, folder):
    user.press("Enter", "Enter")
    user.hold("Right")
    user.send("on_deactivate")
    user.push("pause")
    assert user.screen.paused
    user.send("on_activate")
    user.push("pause")
    user.wait(0.5)
    assert user.screen.world.ticks == 30 and user.screen.world.player.x == 2.5


def test_unplugging_a_gamepad_pauses_and_never_resumes(user, folder):
    user.push("attack", "attack")
    for _ in range(2):
        user.window.unplug()
        assert user.screen.paused


def test_the_pause_map_shows_the_rooms_visited_and_the_doors_not_taken(user, folder):
    def rooms_and_questions():
        user.press("Esc")
        questions = user.reads().count("?") - 2  # The lines above and below count them.
        rooms = sum(quad.texture.size == (20, 10) for quad in user.window.frame.quads)
        user.press("Esc")
        return rooms, questions

    user.press("Enter", "Enter")
    assert rooms_and_questions() == (1, 1)
    walk_on(user)
    assert rooms_and_questions() == (2, 1)


def test_events_are_heard(user, folder, monkeypatch):
    user.press("Enter", "Enter")
    heard = []
    monkeypatch.setattr(user.window.speaker, "play", heard.append)
    user.press("Space")
    walk_on(user)
    assert heard == ["swing", "button", "door"]


def test_a_touch_on_another_row_ends_the_wait_for_a_key(user):
    KeysScreen(print).show()
    before = user.window.settings.keys
    user.press("Enter")
    user.screen.on_row(1, 1)
    user.press("J")
    assert user.window.settings.keys == before
