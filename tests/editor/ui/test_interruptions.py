import pytest
from pyglet.window import key, mouse

from tests.support.rooms import cell, grid, save, valid
from tests.support.user import LEFT, RIGHT


@pytest.fixture
def session(user, tmp_path):
    session = user.edit(save(tmp_path, {0: grid()})).session
    session.cursor = cell("B2")
    return session


def look_away(user):
    user.send("on_deactivate")
    user.send("on_activate")


def begin_drag(user, start, end):
    user.send("on_mouse_press", *user.pixel(start), LEFT, 0)
    user.send("on_mouse_drag", *user.pixel(end), 0, 0, LEFT, 0)


def test_a_stroke_with_space_ends_with_the_focus(user, session):
    user.hold("Space")
    user.press("Right")
    look_away(user)
    user.press("Right", "Right")
    assert session.room == grid("W W") and not session.stroke


def test_a_drag_ends_with_the_focus(user, session):
    begin_drag(user, "B2", "C2")
    look_away(user)
    user.send("on_mouse_drag", *user.pixel("F2"), 0, 0, LEFT, 0)
    user.send("on_mouse_release", *user.pixel("F2"), LEFT, 0)
    assert session.room == grid("W W")


@pytest.mark.parametrize("interrupt", [look_away, lambda user: user.drag("B2", button=RIGHT)])
def test_a_shape_with_one_end_is_dropped(user, session, interrupt):
    user.drag("B2")
    user.press("R", "Space", "Right", "Down")
    assert session.stroke
    interrupt(user)
    assert session.room == grid("W") and not session.stroke


def test_a_right_click_cancels_a_drag(user, session):
    user.drag("D4")
    user.press("R")
    begin_drag(user, "B2", "D4")
    user.drag("D4", button=RIGHT)
    user.send("on_mouse_drag", *user.pixel("E5"), 0, 0, LEFT, 0)
    user.send("on_mouse_release", *user.pixel("E5"), LEFT, 0)
    assert session.room == grid(D4="W")


@pytest.mark.parametrize("button", [mouse.MOUSE4, mouse.MOUSE5])
def test_side_buttons_neither_paint_nor_end_a_drag(user, session, button):
    user.drag("B5", "C5", button=button)
    begin_drag(user, "B2", "C2")
    user.drag("C2", button=button)
    user.send("on_mouse_release", *user.pixel("D2"), LEFT, 0)
    assert session.room == grid("W W W")


def test_altgr_v_types_and_does_not_paste(user, session, monkeypatch):
    monkeypatch.setattr(user.window.host.input, "_system", "win32")
    user.clipboard = "pasted"
    user.press("Ctrl+L")
    user.hold("V", key.MOD_CTRL | key.MOD_ALT)
    user.type("@")
    assert user.screen.dialog.field.text == "@"


def test_ctrl_p_starts_and_restarts_a_playtest(user, tmp_path):
    user.edit(save(tmp_path, {0: valid(0)}))
    user.press("Ctrl+P")
    user.hold("Right")
    user.wait(0.5)
    assert user.screen.world.ticks
    user.press("Ctrl+P")
    assert user.screen.world.ticks == 0


def test_a_path_in_quotes_opens(user, session, tmp_path):
    other = save(tmp_path / "my rooms", {0: valid(0)})
    user.answer("Ctrl+O", f'"{other}"')
    assert session.workspace.folder == other
