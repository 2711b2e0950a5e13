"""Share's web page, link and preview, with a runtime of a few bytes."""

import queue
import threading
from urllib.request import urlopen

import pytest

from editor.ui.dialogs.making_page import MakingPage
from game.core.words import tr
from game.level.formats.csv_text import format_room
from game.web.downloads import ExportError
from game.web.links import parse_fragment
from game.web.zips import unzipped
from tests.cli.test_commands import infame
from tests.support.desktop import eventually
from tests.support.rooms import save, valid

PAINTED = format_room(valid(0, E7="W")).encode()


@pytest.fixture
def editor(user, tmp_path, monkeypatch):
    monkeypatch.setattr("game.web.site.runtime_files", lambda _: {"game.bin": b"the game"})
    editor = user.edit(save(tmp_path / "mine", {0: valid(0)}))
    user.drag("E7")
    user.press("Ctrl+Shift+S")
    return editor


def wait(editor):
    def is_made():
        editor.on_update(1)
        return not isinstance(editor.dialog, MakingPage)

    eventually(is_made, "the page")


def test_a_web_page_has_the_unsaved_edits_and_replaces_nothing_unasked(user, editor, tmp_path):
    user.click("A web page")
    user.press("Enter", "Enter")
    wait(editor)
    infame("web", tmp_path / "mine", "-o", tmp_path / "same.html")
    assert (tmp_path / "mine.html").read_bytes() == (tmp_path / "same.html").read_bytes()
    assert "opens it in a browser" in user.reads()

    (site := tmp_path / "site").mkdir()
    (site / "index.html").write_text("mine")
    user.press("Enter", "Ctrl+Shift+S", "Right", "Enter")
    user.type(str(site))
    user.press("Enter")
    wait(editor)
    assert "already holds index.html" in user.reads()
    assert [path.read_text() for path in site.iterdir()] == ["mine"]
    user.press("Right", "Enter")
    assert unzipped((site / "campaign.infame").read_bytes())["level_0.csv"] == PAINTED
    assert "What was replaced is kept" in user.reads()


def test_a_link_goes_to_the_clipboard_and_its_page_is_remembered(user, editor, tmp_path):
    user.press("Left", "Enter")
    user.type("example.org")
    user.press("Enter")
    assert "Give the whole address" in user.reads()
    user.press("Ctrl+A")
    user.type("https://example.org/")
    user.press("Enter")
    link = user.window.host.get_clipboard_text()
    assert unzipped(parse_fragment(link.partition("#")[2]))["level_0.csv"] == PAINTED
    assert infame("link", tmp_path / "mine").stdout == f"{link}\n"


def test_the_preview_opens_the_browser_and_follows_later_edits(user, editor, monkeypatch):
    monkeypatch.setattr("webbrowser.open", (opened := queue.Queue()).put)

    def previewed():
        wait(editor)
        with urlopen(f"{(address := opened.get(timeout=30))}campaign.infame") as response:
            return address, unzipped(response.read())["level_0.csv"]

    user.click("Preview in the browser")
    address, room = previewed()
    assert room == PAINTED and address in user.reads()
    user.press("Esc", "Ctrl+Z", "Ctrl+Shift+S", "P")
    assert previewed() == (address, format_room(valid(0)).encode())


def test_a_download_shows_its_progress_and_can_be_cancelled(user, editor, monkeypatch, tmp_path):
    begun, go_on, stopped = threading.Event(), threading.Event(), threading.Event()

    def download(progress):
        progress("Downloading pyodide", 0.4)
        begun.set()
        go_on.wait(30)
        try:
            progress("Downloading pyodide", 0.5)
        except Exception:
            stopped.set()
            raise

    monkeypatch.setattr("game.web.site.runtime_files", download)
    user.press("Right", "Enter", "Enter", "Enter")
    assert begun.wait(30) and "Downloading pyodide" in user.reads()
    user.press("Esc")
    go_on.set()
    assert stopped.wait(30) and not editor.dialog and not (tmp_path / "mine.html").exists()


def test_a_page_that_cannot_be_made_says_why(user, editor, monkeypatch):
    def offline(_):
        raise ExportError("Connect to the internet.")

    monkeypatch.setattr("game.web.site.runtime_files", offline)
    user.press("P")
    wait(editor)
    assert "was not made" in user.reads() and "Connect to the internet." in user.reads()


@pytest.mark.parametrize("form", range(3))
def test_the_words_of_each_form_fit(each_language, user, editor, form):
    user.press(*["Right"] * form)
    user.screen.lay_out()
    words = [text for text, _ in user.window.frame.written]
    first = max(place for place, text in enumerate(words) if text == tr("Share"))
    assert not user.misfits(first) and not any("…" in text for text in words[first:])
