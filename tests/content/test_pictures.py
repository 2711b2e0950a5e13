"""A campaign's pictures: finding them, refusing them, and making every frame of them."""

import os
import struct
import zlib
from io import BytesIO
from itertools import combinations, product
from pathlib import Path

import png
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from game.art.picture import Picture
from game.art.rooms.room_image import room_image
from game.art.rooms.scenery import backdrop_of
from game.art.sheets import animations, frames
from game.art.templates import template
from game.art.terrain import terrain_image
from game.content.content import BUILT_IN
from game.content.declarations import Kind
from game.content.own.declaring import declare, row_of
from game.content.own.layouts import sheet_layout
from game.content.own.pictures import LONGEST_PICTURE, MOST_PICTURES
from game.core.colours import NIGHT
from game.core.png_files import PngError, check_pixels, decode, encode
from game.level.campaign.loading import load_campaign
from tests.support.declaring import FIGURE, declared, one_like_each
from tests.support.rooms import grid, save, valid

WOLF = '[enemies.WOLF]\nlike = "K3"\n'


def written(rows, **options):
    png.Writer(16, 16, **options).write(file := BytesIO(), rows)
    return file.getvalue()


def with_chunks(data, change):
    png.write_chunks(file := BytesIO(), change(list(png.Reader(bytes=data).chunks())))
    return file.getvalue()


def unpacking_to(lines):
    return with_chunks(FIGURE, lambda old: [old[0], (b"IDAT", zlib.compress(lines)), old[-1]])


def faults_in(folder, path):
    save(folder, {0: valid(0, K5="WOLF")})
    (folder / "campaign.toml").write_text(f"{WOLF}picture = '{path}'", encoding="utf-8")
    campaign = load_campaign(folder)
    assert "WOLF" in campaign.content.enemies  # It plays all the same.
    return " ".join(map(str, campaign.content.faults)), campaign.manifest.own.files


@pytest.mark.parametrize("interlace", [False, True])
@pytest.mark.parametrize(
    ("clear", "white", "options"),
    [
        *(([0], [2**n - 1], {"bitdepth": n, "transparent": 0}) for n in (1, 2, 4, 8, 16)),
        *(([1], [0], {"bitdepth": n, "palette": [(255,) * 4, (0,) * 4]}) for n in (1, 4, 8)),
        *(([0, 0], [2**n - 1] * 2, {"bitdepth": n, "alpha": True}) for n in (8, 16)),
        *(([0] * 3, [2**n - 1] * 3, {"bitdepth": n, "transparent": (0, 0, 0)}) for n in (8, 16)),
        *(([0] * 4, [2**n - 1] * 4, {"bitdepth": n, "alpha": True}) for n in (8, 16)),
    ],
)
def test_every_kind_of_png_gives_the_same_pixels(clear, white, options, interlace):
    grey = len(clear) < 3 and "palette" not in options
    rows = [clear * y + white * (16 - y) for y in range(16)]
    expected = b"".join(bytes(4 * y) + b"\xff" * 4 * (16 - y) for y in range(16))
    assert decode(written(rows, greyscale=grey, interlace=interlace, **options))[2] == expected


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
def test_what_pillow_writes_is_read_as_pillow_reads_it(mode):
    Image.open(BytesIO(FIGURE)).convert(mode).save(file := BytesIO(), "PNG", optimize=True)
    assert decode(file.getvalue())[2] == Image.open(file).convert("RGBA").tobytes()


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(0, 3), st.integers(0, 12), st.binary(max_size=2))
def test_a_file_that_passes_the_check_can_be_decoded(chunk, at, junk):
    def damage(chunks):
        name, body = chunks[chunk]
        start = max(8, at) if name == b"IHDR" else at
        chunks[chunk] = name, body[:start] + junk + body[start + 1 :]
        return chunks

    palette = [(n, n, n, n) for n in range(4)]
    data = with_chunks(written([[0, 1, 2, 3] * 4] * 16, palette=palette, bitdepth=2), damage)
    try:
        check_pixels(data)
    except PngError:
        return
    assert len(decode(data)[2]) == 16 * 16 * 4


def test_no_more_is_unpacked_than_the_header_claims(monkeypatch):
    bomb = unpacking_to(bytes(20_000_000))
    sizes, compress = [], zlib.compress
    monkeypatch.setattr(zlib, "compress", lambda data, n: sizes.append(len(data)) or compress(data))
    assert decode(bomb) == (16, 16, bytes(1024)) and sizes == [16 * 65]


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"", "no PNG file"),
        (b"GIF89a" + bytes(40), "no PNG file"),
        (FIGURE[:-30], "damaged"),
        (unpacking_to(bytes(100)), "damaged"),
        (unpacking_to(b"\x09" * 16 * 65), "damaged"),
        (encode(32, 32, bytes(4096)), "32 by 32 pixels. Make it 16 by 16 for one frame, or 288 by"),
        (FIGURE[:16] + struct.pack(">II", 60_000, 60_000) + FIGURE[24:], "60000 by 60000"),
        (FIGURE + bytes(LONGEST_PICTURE), "over 256 KiB"),
    ],
    ids=lambda value: str(len(value)),
)
def test_a_bad_file_is_named_with_its_remedy(tmp_path, data, advice):
    (tmp_path / "a.png").write_bytes(data)
    assert advice in faults_in(tmp_path, "a.png")[0]


@pytest.mark.parametrize("path", ["Art/Lupò.PNG", r".\art\LUPÒ.png", "x/../art//lupo\u0300.png"])
def test_a_path_is_found_as_windows_and_macos_would_find_it(tmp_path, path):
    (tmp_path / "Art").mkdir()
    (tmp_path / "Art" / "Lupò.PNG").write_bytes(FIGURE)
    faults, files = faults_in(tmp_path, path)
    assert not faults and list(files.values()) == [FIGURE]


@pytest.mark.parametrize(
    "path", ["../a.png", r"..\a.png", "art/../../a.png", "{}/a.png", "C:a.png", "a.png:x", "a.txt"]
)
def test_no_path_leads_out_of_the_folder(tmp_path, path):
    (tmp_path / "a.png").write_bytes(FIGURE)
    faults, files = faults_in(tmp_path / "campaign", path.format(tmp_path))
    assert "inside the campaign's folder" in faults and not files


@pytest.mark.skipif(os.name == "nt", reason="links and pipes need rights there")
def test_a_link_is_followed_only_inside_the_folder_and_a_pipe_is_not_opened(tmp_path):
    folder = save(tmp_path / "campaign", {})
    for place in (tmp_path, folder):
        (place / "a.png").write_bytes(FIGURE)
    links = {"out.png": "../a.png", "up": "..", "in.png": "a.png", "loop.png": "loop.png"}
    for name, target in links.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe.png")
    assert faults_in(folder, "in.png") == ("", {"in.png": FIGURE})
    for path, advice in (
        *((path, "leads out") for path in ("out.png", "up/a.png", "UP/A.png")),
        *((path, "cannot be read") for path in ("loop.png", "pipe.png")),
    ):
        faults, files = faults_in(folder, path)
        assert advice in faults and not files


@pytest.mark.parametrize(("padding", "read"), [(0, MOST_PICTURES), (LONGEST_PICTURE - 999, 16)])
def test_pictures_past_the_limits_are_not_read(tmp_path, padding, read):
    tables = [f'[tiles.T{n}]\nlike = "W"\npicture = "{n}.png"\n' for n in range(read + 2)]
    (tmp_path / "campaign.toml").write_text("".join(tables))
    for n in range(read + 2):
        (tmp_path / f"{n}.png").write_bytes(FIGURE + bytes(padding))
    content = load_campaign(tmp_path).content
    assert len(content.own.files) == read
    assert ["past the limit" in fault.cause for fault in content.faults] == [True, True]


def test_a_changed_file_is_a_changed_picture(tmp_path):
    faults_in(tmp_path, "a.png")
    campaign = None
    for shade in (10, 200):
        (tmp_path / "a.png").write_bytes(encode(16, 16, bytes((shade, 0, 0, 255)) * 256))
        campaign = load_campaign(tmp_path, campaign)
        assert room_image(campaign.levels[0].room).pixel(168, 72) == (shade, 0, 0, 255)


def each_with(settings, pictures=None):
    """Each own row, with the built-in one that it is like."""
    own = one_like_each(settings).with_pictures(pictures or {})
    content = declare(own)
    assert not content.faults
    for entry in own.entries:
        rows = BUILT_IN.themes if entry.kind is Kind.THEME else BUILT_IN.tokens
        yield content, row_of(entry, content), rows.get(entry.like) or BUILT_IN.tiles[""]


@pytest.mark.parametrize("pixels", [FIGURE, encode(16, 16, bytes(1024))], ids=["drawn", "empty"])
def test_one_frame_gives_every_animation_that_the_parent_has(pixels):
    hero = declared('player.picture = "a.png"', {"a.png": pixels}).player_sheet
    assert all(frames(hero / name) for name in animations(BUILT_IN.player_sheet))
    for content, row, parent in each_with(lambda *_: {"picture": "a.png"}, {"a.png": pixels}):
        if row in content.theme_rows:
            assert set(room_image(grid("W W"), "keep").alpha) == {255}
        elif row.code in content.enemies:
            assert all(frames(row.sheet / name) for name in animations(parent.sheet))
        else:
            assert all(frames(row.icon.sheet / name) for name in animations(row.icon.sheet))


def test_the_states_of_a_tile_with_one_frame_all_differ():
    for content, row, _ in each_with(lambda *_: {"picture": "a.png"}, {"a.png": FIGURE}):
        if row in content.tiles.values():
            lines = [name for name in sheet_layout(row).lines if name != "pressing"]
            shown = [frames(row.icon.variant(name) if name else row.icon)[-1] for name in lines]
            assert all(a.alpha != b.alpha for a, b in combinations(shown, 2)), row.code


def test_an_actor_with_one_frame_turns_walks_and_falls():
    sheet = declared(WOLF + 'picture = "a.png"', {"a.png": FIGURE}).enemies["WOLF"].sheet
    right, left, death = (frames(sheet / name) for name in ("right", "left", "death"))
    assert right[0].data == decode(FIGURE)[2] and len(set(right)) == 4
    assert left[0].pixel(13, 5) == right[0].pixel(2, 5)
    assert sum(death[-1].alpha) < sum(death[0].alpha) / 2


@pytest.mark.parametrize("like", ["K3", "KING", "ARCHER", "CRATE", "BLUE", "vault"])
def test_a_template_that_is_not_painted_over_looks_like_its_row(like):
    kind = "custom_themes" if like.islower() else "tiles" if like in BUILT_IN.tiles else "enemies"
    sheet = template(BUILT_IN.tokens.get(like) or BUILT_IN.themes[like])
    content = declared(f'{kind}.X = {{ like = "{like}", picture = "a.png" }}', {"a.png": sheet})
    assert not content.faults
    again = template(content.tokens.get("X") or content.themes["x"])
    assert decode(again) == decode(sheet)


def test_a_stored_sheet_still_opens_and_no_layout_has_changed():
    files = {"a.png": (Path(__file__).parents[1] / "fixtures/stored/sheet.png").read_bytes()}
    content = declared('enemies.X = { like = "ARCHER", picture = "a.png" }', files)
    counts = [len(frames(content.enemies["X"].sheet / n)) for n in ("up", "death", "windup_left")]
    assert not content.faults and counts == [4, 8, 4]
    heights = {"P": 408, "K": 240, "L2": 264, "B2": 288, "KING": 520, "W": 16, "B": 48, "LOCK": 48}
    heights |= {"CRATE": 96, "BRAZIER": 64, "SPIKES": 64, "SWITCH": 48, "RED": 64}
    assert {code: sheet_layout(BUILT_IN.tokens[code]).size[1] for code in heights} == heights


def test_the_empty_lines_of_a_sheet_are_made_from_the_painted_ones():
    layout, figure = sheet_layout(BUILT_IN.enemies["K3"]), Picture(*decode(FIGURE))
    sheet = Picture.filled(*layout.size).covered([(figure, 4, 2 * 24 + 4)])
    files = {"a.png": encode(*sheet.size, sheet.data)}
    wolf = declared(WOLF + 'picture = "a.png"', files).enemies["WOLF"].sheet
    assert len(frames(wolf / "right")) == len(frames(wolf / "left")) == 1
    assert frames(wolf / "left")[0].pixel(13, 5) == frames(wolf / "down")[0].pixel(2, 5)
    assert len(frames(wolf / "death")) > 3


def test_a_colour_keeps_the_shape_and_the_outline():
    old = frames(BUILT_IN.enemies["K3"].sheet / "down")[0]
    new = frames(declared(WOLF + 'colour = "#20c020"').enemies["WOLF"].sheet / "down")[0]
    places = list(product(range(16), repeat=2))
    assert new.alpha == old.alpha and (32, 192, 32, 255) in {new.pixel(*at) for at in places}
    assert all((new.pixel(*at) == NIGHT) == (old.pixel(*at) == NIGHT) for at in places)


@pytest.mark.parametrize("like", ["FLOOR", "W", "M", "PIT", "CRACK", "F"])
@pytest.mark.parametrize("look", ['colour = "#ff00ff"', 'picture = "a.png"'])
def test_terrain_shows_its_colour_or_its_picture(like, look):
    files = {"a.png": encode(16, 16, b"\xff\0\xff\xff" * 256)}
    content = declared(f'[tiles.X]\nlike = "{like}"\n{look}', files)
    seen = room_image(grid("X X\nX X", at="J5", content=content)).crop((144, 64, 176, 96))
    red, green, blue = (sum(seen.data[n::4]) for n in range(3))
    assert min(red, blue) > 1.5 * green


def test_a_theme_can_do_without_torches():
    content = declared("custom_themes.dark.torches = false")
    lit, dark = (room_image(grid(content=content), name) for name in ("keep", "dark"))
    backdrop = backdrop_of(grid(content=content), "dark")
    assert lit != dark == terrain_image(backdrop.rows, backdrop.theme)
