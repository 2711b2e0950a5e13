import math

import pytest

from game.ui.launch import NoWindowError, prepare_window
from tests.support.display import choose_display
from tests.support.programs import unavailable

choose_display()
try:
    prepare_window()
except NoWindowError as error:
    unavailable(str(error))


@pytest.fixture(scope="session")
def real_window():
    from game.ui.window import open_window

    try:
        return open_window()
    except NoWindowError as error:
        unavailable(str(error))


@pytest.fixture
def user(real_window, monkeypatch):
    from tests.support.user import User

    user = User(real_window)
    real_window.load_settings()
    real_window.on_gamepad = False
    real_window.on_activate()
    monkeypatch.setattr("editor.insight._QUIET", math.inf)  # The bot plays only where a test asks.
    monkeypatch.setattr(real_window, "close", lambda: setattr(user, "quit", True))
    monkeypatch.setattr(real_window, "get_clipboard_text", lambda: user.clipboard)
    monkeypatch.setattr(
        real_window, "set_clipboard_text", lambda text: setattr(user, "clipboard", text)
    )
    yield user
    user.resize(1280, 720)
