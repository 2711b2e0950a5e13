import pytest

from tests.support.window import real_window, user
from tests.ui.proofreader import Proofreader

__all__ = ["real_window", "user"]


@pytest.fixture
def reader(user, each_language):
    return Proofreader(user)
