"""Drags from another program on X11."""

import os
import platform
import sys

import pytest

from tests.support.desktop import editor, game
from tests.support.rooms import save, valid

if sys.platform != "linux":
    pytest.skip("the drags here are X11's", allow_module_level=True)

from game.ui.platform.desktop.patches.x11_drop import local_paths
from tests.support.drag_source import FILES, dragging_to


def addresses(*paths):
    return "".join(f"{path.as_uri()}\r\n" for path in paths).encode()


@pytest.mark.slow
def test_the_editor_opens_a_file_however_many_types_its_source_offers(tmp_path):
    folder = save(tmp_path / "città #1 100%", {number: valid(number) for number in range(6)})
    with editor(cwd=tmp_path) as app, dragging_to(app) as source:
        for number in range(1, 6):
            assert source.hover(*(f"other/{each}" for each in range(number - 1)), FILES)
            assert source.drop(addresses(folder / f"level_{number}.csv", folder / "level_0.csv"))
            app.wait_for_title(f"level_{number}.csv")


@pytest.mark.slow
def test_the_game_lets_all_else_pass_and_opens_a_folder(tmp_path):
    save(tmp_path / "levels", {0: valid(0)})
    folder = save(tmp_path / "other", {0: valid(0)})
    (folder / "campaign.toml").write_text('[names]\n0 = "Dropped"')
    with game(cwd=tmp_path) as app, dragging_to(app) as source:
        assert source.hover(FILES)
        source.leave()
        assert not source.hover("text/plain") and not source.drop(b"some words")
        for content in (f"https://example.invalid{folder}".encode(), b"", b"\xff", None):
            assert source.hover(FILES) and not source.drop(content)
        assert source.hover(FILES) and source.drop(addresses(folder))
        app.keys("Return", "Return", "Return")
        app.wait_for_title("Dropped")


@pytest.mark.parametrize(
    ("listed", "paths"),
    [
        (b"file:///a%20b/citt%C3%A0%2520\r\nfile:///c\r\n", ["/a b/città%20", "/c"]),
        ("file:///città #1?.csv\n\0".encode(), ["/città #1?.csv"]),
        (b"file:///caf%E9", [os.fsdecode(b"/caf\xe9")]),
        (f"file://{platform.node()}/a\nfile://localhost/b\nfile:/c".encode(), ["/a", "/b", "/c"]),
        (b"file://another.invalid/a\nsftp://another.invalid/a\n# file:///a\nfile://a", []),
    ],
)
def test_the_paths_in_a_list_of_addresses(listed, paths):
    assert local_paths(listed) == paths
