import pytest

from tests.support.rooms import save
from tests.support.runs import ROOMS, Friend


@pytest.fixture
def folder(tmp_path):
    return save(tmp_path / "secret-folder", ROOMS)


@pytest.fixture
def friend(folder, home):
    return Friend(home, folder)
