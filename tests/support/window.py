"""The fixtures of the tests that open a window. Importing this chooses their display."""

import math
from functools import cache

import pytest
from msgspec.structs import replace

from game.ui.platform.desktop.launch import NoWindowError, prepare_window
from game.ui.platform.device import Device
from tests.support.display import choose_display
from tests.support.programs import unavailable

choose_display()
try:
    prepare_window()
except NoWindowError as error:
    unavailable(str(error))


@cache
def _shared_window():
    from game.ui.platform.desktop.host import open_window
    from tests.support.user import User

    try:
        window = open_window()
    except NoWindowError as error:
        unavailable(str(error))
    User(window).resize(1100, 640)  # Until it is resized, Wine draws a scaled window at 100% size.
    User(window).resize(1280, 720)  # Even on a screen that has no room for it.
    return window


@pytest.fixture
def real_window():
    return _shared_window()


@pytest.fixture
def user(real_window, monkeypatch):
    from tests.support.user import User

    user = User(real_window)
    real_window.load_settings()
    real_window.settings = replace(real_window.settings, hints=False)  # They would hold play.
    real_window.device = Device.KEYS
    real_window.on_activate()
    monkeypatch.setattr(
        "editor.analysis.play_analysis._QUIET", math.inf
    )  # The bot plays only where a test asks.
    user.stand_in(monkeypatch.setattr)
    yield user
    real_window.host.input.release_all()
    user.resize(1280, 720)
