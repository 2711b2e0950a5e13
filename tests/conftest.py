import gc
import os
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from game.storage.preferences.languages import languages, speaking, use_language

# With no cached bytecode, every program that a test starts would compile its libraries again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Modules and collected tests last to the end, so the garbage collector need not visit them."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.fixture(scope="session", autouse=True)
def no_waiting_for_the_disk():
    """A test's files need not outlast a power cut. Programs that it starts still call fsync."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", lambda _: None)
        yield


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """`mktemp` lists its whole folder at each call, so it is not called for each home."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def home(homes, monkeypatch):
    """No test may touch the real user's data."""
    folder = Path(tempfile.mkdtemp(dir=homes))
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
