import sys

import pytest

from editor.ui.widgets.screen import SMALLEST
from game.ui.platform.desktop import display_scale
from tests.support.rooms import grid, save, valid


@pytest.mark.parametrize(
    ("scale", "screen", "size"),
    [
        (1, (1920, 1080), (1280, 720)),
        (1.25, (1920, 1080), (1600, 900)),
        (1.5, (1920, 1080), (1653, 930)),
        (1.5, (2560, 1440), (1920, 1080)),
        (1, (1366, 768), (1188, 668)),
        (1.5, (1080, 1920), (1080, 608)),
    ],
)
def test_a_new_window_leaves_room_for_its_title_and_the_taskbar(scale, screen, size):
    assert display_scale.fitted((1280, 720), scale, screen) == size


@pytest.fixture
def at_scale(user):
    """Moves the window to another display, as pyglet does on Windows."""
    if sys.platform == "darwin" or user.window.host.headless:
        pytest.skip("this window's scale cannot be set")
    window, usual = user.window.host, user.window.host.dpi

    def move(dpi):
        window._dpi = dpi
        user.send("on_scale", dpi / 96, dpi)

    yield lambda scale: move(round(96 * scale))
    move(usual)


@pytest.mark.parametrize("scale", [1.25, 1.5, 2])
def test_the_editor_is_enlarged_and_cannot_shrink_until_it_overlaps(
    user, at_scale, tmp_path, monkeypatch, scale
):
    editor = user.edit(save(tmp_path, {0: grid()}))
    with monkeypatch.context() as patch:
        patch.setattr(user.window.host, "_smallest", SMALLEST)
        at_scale(scale)
    assert user.window.host._minimum_size == (1024 * scale, 600 * scale)
    user.resize(1024, 600)
    user.drag("S9")
    assert editor.session.room == grid(S9="W")
    assert user.window.frame.unit == scale and not user.misfits()


def test_on_a_screen_too_small_for_its_scale_the_editor_is_enlarged_less(user, at_scale, tmp_path):
    user.edit(save(tmp_path, {0: valid(0)}))
    at_scale(2)
    user.resize(782, 440)  # What a 1920 by 1080 screen has room for.
    assert not user.misfits() and user.window.frame.unit == 1.375


def test_the_wheel_turns_the_list_that_is_under_the_pointer(user, at_scale, tmp_path):
    user.edit(save(tmp_path, {number: valid(number) for number in range(30)}))
    at_scale(1.5)
    user.resize(1280, 720)
    x, y = (1.5 * length for length in user.find("Level 1"))
    assert "Level 20" not in user.reads()
    for _ in range(18):
        user.send("on_mouse_scroll", x, 1080 - y, 0, -1)  # Windows gives this one in pixels.
    assert "Level 20" in user.reads()


@pytest.mark.parametrize("size", [(1024, 575), (1024, 535), (853, 500), (800, 469)])
def test_on_a_screen_with_no_room_for_its_least_size_the_editor_shrinks(
    user, at_scale, tmp_path, size
):
    editor = user.edit(save(tmp_path, {0: grid()}))
    at_scale(1)  # The sizes are in pixels, and the grid is enlarged by whole ones.
    user.resize(*size)
    user.drag("S9")
    assert editor.session.room == grid(S9="W") and not user.misfits()
    assert editor.ui.area.width >= SMALLEST[0] and editor.ui.area.height >= SMALLEST[1]
    assert editor.grid.rect.width > editor.ui.area.width / 2
