import pytest
from PIL import Image

from assets.build_sheets import ASSETS, SourceError, build, read_palette, read_sheet
from game.art.rooms.png_export import as_image
from game.art.sheets import frames

PALETTE = {".": bytes(4), "k": bytes((0, 0, 0, 255))}


def read(tmp_path, text):
    path = tmp_path / "spider.txt"
    path.write_text(text)
    return read_sheet(path, PALETTE)


def contents(path):
    if path.suffix != ".png":
        return path.read_text()
    with Image.open(path) as image:
        return image.size, image.tobytes()


def test_committed_sheets_match_their_sources(tmp_path):
    build(ASSETS / "art", tmp_path)
    committed = {path.name: contents(path) for path in (ASSETS / "sheets").glob("[!.]*")}
    assert {path.name: contents(path) for path in tmp_path.iterdir()} == committed


def test_the_game_gets_the_frames_that_were_drawn():
    palette = read_palette(ASSETS / "art" / "palette.txt")
    for name, drawn in read_sheet(ASSETS / "art" / "effects.txt", palette).items():
        assert list(map(as_image, frames(f"effects/{name}"))) == drawn


@pytest.mark.parametrize(
    ("copy", "rows"), [("mirror", "..k\n..."), ("flip", "...\nk.."), ("turn", ".k\n..\n..")]
)
def test_a_copy_is_its_original_moved(tmp_path, copy, rows):
    sheet = read(tmp_path, f"[a]\nk..\n...\n[b] {copy} of a\n[expected]\n{rows}")
    assert sheet["b"] == sheet["expected"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("kk", r":1: expected \[name\]"),
        ("[a]\nkk kk\nkk k", ":3: expected 2 frames of 2 pixels"),
        ("# note\n[a]\nkq", ":3: q is not in the palette"),
        ("[a]\nk\n[a]\nk", ":3: a is drawn twice"),
        ("[a] mirror of b", ":1: a copy needs b"),
        ("[a]", ":1: no rows"),
        ("", ": no animations"),
    ],
)
def test_a_mistake_is_reported_with_its_place(tmp_path, text, complaint):
    with pytest.raises(SourceError, match=f"spider.txt{complaint}"):
        read(tmp_path, text)
