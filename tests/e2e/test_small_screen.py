"""A netbook's screen, under a window manager that adds a title and keeps a strip for a taskbar."""

import re

import pytest

from tests.support.desktop import editor, eventually, game, managed_display

WIDTH, HEIGHT, TASKBAR = 1024, 600, 40


@pytest.mark.slow
@pytest.mark.parametrize("program", [editor, game])
def test_the_whole_window_is_on_the_screen(program, tmp_path):
    display = managed_display(f"{WIDTH}x{HEIGHT}", taskbar=TASKBAR)
    with program(cwd=tmp_path, display=display) as app:

        def fits():
            width, height = map(
                int, re.findall(r"\d+", app.do("getwindowgeometry", app.window))[-2:]
            )
            return width <= WIDTH and HEIGHT * 0.8 < height < HEIGHT - TASKBAR

        eventually(fits, "the window to fit")
