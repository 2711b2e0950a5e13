import sys

import pytest

from tests.support.rooms import grid, save

if sys.platform != "linux":
    pytest.skip("the events here are X11's", allow_module_level=True)

TAB, ONE = 23, 10


@pytest.fixture
def send_key(user):
    if user.window.host.headless:
        pytest.skip("there is no X display")
    from pyglet.libs.x11 import xlib

    def send(keycode, down, shift=False):
        event = xlib.XEvent()
        event.type = xlib.KeyPress if down else xlib.KeyRelease
        event.xkey.display, event.xkey.window = (
            user.window.host._x_display,
            user.window.host._window,
        )
        event.xkey.keycode, event.xkey.state = keycode, xlib.ShiftMask * shift
        user.window.host.dispatch_platform_event(event)

    return send


def test_a_repeat_types_again_but_is_no_second_press(user, send_key, tmp_path):
    editor = user.edit(save(tmp_path, {0: grid()}))
    for down in (True, True, False):
        send_key(TAB, down)
    assert editor.map
    user.press("F2")
    for down in (True, True, False):
        send_key(ONE, down)
    assert editor.dialog.field.text == "11"


def test_a_key_comes_up_even_if_shift_has_changed_its_symbol(user, send_key, tmp_path):
    user.edit(save(tmp_path, {0: grid()}))
    send_key(ONE, True)
    assert user.window.host.input.is_down(ONE)
    send_key(ONE, False, shift=True)
    assert not user.window.host.input.is_down(ONE)
