import pytest

from tests.ui.dungeon.stage import Show


@pytest.fixture
def show(real_window):
    return lambda world, **switches: Show(real_window, world, **switches)
