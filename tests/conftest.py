import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test may touch the real user's data."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("INFAME_HOME", str(folder))
    return folder
