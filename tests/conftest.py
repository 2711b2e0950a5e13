import pytest
from hypothesis import settings

from game.storage.preferences.languages import languages, speaking, use_language

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test may touch the real user's data."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("INFAME_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """Tests begin in English, whatever the system's language."""
    monkeypatch.setenv("INFAME_LANG", "en")
    with speaking("en"):
        yield


@pytest.fixture
def italian(english, monkeypatch):
    monkeypatch.setenv("INFAME_LANG", "it")
    use_language("it")


@pytest.fixture(params=languages())
def each_language(request, english, monkeypatch):
    monkeypatch.setenv("INFAME_LANG", request.param)
    use_language(request.param)
    return request.param
