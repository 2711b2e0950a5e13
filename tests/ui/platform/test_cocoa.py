import signal

import pyglet
import pytest

from game.storage.preferences.settings import USUAL_KEYS
from game.ui.shell.title import TitleScreen
from tests.support.mac import CONTROL, OPTION, SHIFT, Mac
from tests.support.rooms import grid, save, valid


@pytest.fixture
def mac(user, monkeypatch):
    return Mac(user.window.host, monkeypatch)


@pytest.fixture
def session(user, tmp_path):
    return user.edit(save(tmp_path, {0: grid()})).session


@pytest.fixture
def game(user, tmp_path):
    TitleScreen(save(tmp_path, {0: valid(0)})).show()
    user.press("Enter", "Enter")
    return user.screen


@pytest.mark.parametrize("typed", ["z", "я"])
def test_one_cmd_z_undoes_one_step_however_long_cmd_stays_down(user, mac, session, typed):
    for name in ("B2", "C2", "D2"):
        user.drag(name)
    mac.cmd(True)
    mac.tap("z", typed)
    user.wait(1)
    assert session.room == grid("W W")
    mac.tap("z", typed)
    user.wait(1)
    assert session.room == grid("W")


def test_letters_follow_a_latin_layout(user, mac, session):
    user.drag("B2")
    mac.cmd(True)
    mac.tap("w", "z")  # AZERTY.
    assert session.room == grid()


def test_a_key_let_go_under_cmd_does_not_stay_held(mac, game):
    mac.down("RIGHT")
    assert "right" in game.held
    mac.cmd(True)
    mac.up("RIGHT")
    mac.cmd(False)
    assert "right" not in game.held


def test_cmd_still_swings_the_sword_for_whoever_bound_it(user, mac, game):
    user.window.change_settings(keys=USUAL_KEYS | {"attack": ("LCOMMAND", "")})
    mac.down("RIGHT")
    mac.cmd(True)
    mac.down("UP")
    assert all(control in game.held for control in ("right", "attack", "up"))


def test_keys_outside_ascii_steer_by_their_place_or_do_nothing(mac, game):
    mac.down("SEMICOLON", "é")
    assert game.held.read() == set()
    mac.down("w", "ц")
    assert game.held.direction == "up"
    mac.up("w", "ц")
    assert game.held.direction is None


def test_a_key_comes_up_even_if_shift_has_changed_its_character(user, mac, game):
    user.window.change_settings(keys=USUAL_KEYS | {"attack": ("COMMA", "AMPERSAND")})
    mac.down("COMMA", ",")
    assert "attack" in game.held
    mac.flags = SHIFT
    mac.up("COMMA", "<")
    assert "attack" not in game.held
    mac.down("1", "&")  # As the first release stored AZERTY's key 1.
    assert "attack" in game.held


def test_option_enter_is_full_screen(user, mac, session, monkeypatch):
    toggled = []
    monkeypatch.setattr(user.window, "toggle_full_screen", lambda: toggled.append(True))
    mac.flags = OPTION
    mac.tap("RETURN")
    assert toggled == [True] and not user.screen.dialog


def test_quit_asks_about_unsaved_work_as_the_close_button_does(user, mac, session):
    user.drag("B2")
    assert not mac.quit() and not user.quit
    asked = user.reads()
    user.press("Esc")
    assert user.reads() != asked
    user.send("on_close")
    assert user.reads() == asked
    assert mac.signals == {signal.SIGINT: signal.SIG_DFL, signal.SIGTERM: signal.SIG_DFL}


def test_quit_keeps_a_run(user, mac, game, home, monkeypatch):
    monkeypatch.setattr(pyglet.app.event_loop, "is_running", True)
    user.hold("Right")
    user.wait(1)
    assert not list(home.glob("replays/*"))
    assert not mac.quit() and user.quit and list(home.glob("replays/*"))


@pytest.mark.parametrize(("number", "brush"), [(2, "F"), (3, "W"), (4, "W")])
def test_side_buttons_are_not_the_middle_one(user, mac, tmp_path, number, brush):
    session = user.edit(save(tmp_path, {0: grid("F")})).session
    for handler in ("otherMouseDown_", "otherMouseUp_"):
        mac.mouse(handler, user.pixel("B2"), buttonNumber=number)
    assert session.brush == brush


def test_control_click_is_a_right_click(user, mac, session):
    user.drag("B2", "C2")
    mac.flags = CONTROL
    mac.mouse("mouseDown_", user.pixel("B2"))
    mac.flags = 0
    mac.mouse("mouseUp_", user.pixel("B2"))
    assert session.room == grid(". W")


@pytest.mark.parametrize(("trackpad", "chosen"), [(True, 1), (False, 4)])
def test_the_wheel_goes_the_way_that_it_does_in_other_programs(
    user, mac, tmp_path, trackpad, chosen
):
    TitleScreen(tmp_path).show()
    for turn in (-0.1, -0.3, -0.3, -0.4):
        mac.mouse("scrollWheel_", (9, 9), deltaX=0, deltaY=turn, hasPreciseScrollingDeltas=trackpad)
    assert user.screen.chosen == chosen


def test_a_dropped_web_link_is_ignored(user, mac, tmp_path):
    TitleScreen(save(tmp_path, {0: valid(0)})).show()
    before = user.reads()
    user.window.host.dispatch_event(
        "on_file_drop", 0, 0, []
    )  # pyglet lists only the links to files.
    assert user.reads() == before
