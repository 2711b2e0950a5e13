import base64
import re
import tracemalloc
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.tiled.errors import TiledError
from game.tiled.reader import read_map
from tests.support.sampling import slow
from tests.tiled.maps import (
    FORMATS,
    PACKERS,
    ROOM,
    chunked,
    dot,
    gids_of,
    layer,
    read,
    refusal,
    tileset,
    tmx,
)

GOOD = tmx(layer())
LARGE = tmx(layer([1] * 600, size=(30, 20)), width=30, height=20)
INFINITE = tmx(chunked([1] * 100, -4, 2), infinite=1)
LINKED = tmx(layer(), tilesets='<tileset firstgid="1" source="set.tsx"/>')


def packed(data, compression):
    text = base64.b64encode(data).decode()
    return f'<layer><data encoding="base64" compression="{compression}">{text}</data></layer>'


REFUSED = {
    "large": (LARGE, "is 30 by 20, and a room is 20 by 10"),
    "small": (tmx(layer([1] * 4, size=(2, 2)), width=2, height=2), "is 2 by 2"),
    "infinite": (INFINITE, "cover 20 by 5, from -4,2 to 15,6"),
    "infinite and bare": (tmx(chunked([0], 0, 0), infinite=1), "has no tiles"),
    "shifted out": (tmx(layer(extra='offsetx="16"')), "outside the map"),
    "isometric": (tmx(layer(), orientation="isometric"), '"isometric"'),
    "hexagonal": (tmx(layer(), orientation="hexagonal"), "to Orthogonal"),
    "no layer": (tmx(layer(extra='visible="0"')), "no visible layer"),
    "missing tileset": (LINKED, 'The tileset "set.tsx" is missing'),
    "JSON": ('{"type": "map", "layers": []}', "<map> has no tilewidth"),
    "tileset": (tileset(), "It is a tileset, not a map"),
    "other XML": ("<html/>", "not a Tiled map"),
    "CSV": ("W,W,W", "not a Tiled map"),
    "binary": (b"\x89PNG\0", "not a Tiled map"),
    "empty": ("", "not a Tiled map"),
    "cut off": (GOOD[:-30], "XML is damaged at line 4"),
    "no size": ("<map/>", "<map> has no tilewidth"),
    "bad size": (tmx(layer(), width="wide"), '<map> has width="wide"'),
    "bad unused tile": (tmx(layer(), tilesets=tileset() + tileset("<tile/>", 50)), "has no id"),
    "split gid": (tmx(layer(form="xml")).replace('gid="1"', 'gid="1,1"', 1), "is damaged"),
    "part of a gid": (tmx(packed(bytes(799), "")), "is damaged"),
    "no data": (tmx("<layer/>"), "short: 0 of 200"),
    "bad number": (tmx(dot(-1)), 'layer "Ground" is damaged'),
    "huge number": (tmx(dot(1 << 32)), 'layer "Ground" is damaged'),
    "bad zstd": (tmx(packed(b"nonsense", "zstd")), "is damaged"),
    "no checksum": (tmx(packed(PACKERS["zlib"](bytes(800))[:-4], "zlib")), "is damaged"),
    "other compression": (tmx(packed(b"", "lzma")), 'stored as "base64 lzma"'),
    "short chunk": (INFINITE.replace("0,0,", "0,", 1), "at -16,0 is short: 255 of 256"),
    "short and bad chunk": (
        INFINITE.replace("0,0,", "0,", 1).replace('x="0"', 'x="far"'),
        '<chunk> has x="far"',
    ),
    "entities": (GOOD.replace("<map", '<!DOCTYPE map [<!ENTITY a "b">]><map'), "DOCTYPE"),
    "many parts": (tmx(layer(), "<group/>" * 50_000), "over 50,000 layers"),
    "many cells": (tmx(layer(), width=2001, height=2000), "4,002,000 cells"),
    # Their data is short, so this also shows that cells are counted before any is unpacked.
    "many cells in all": (tmx(layer(size=(1000, 1000)) * 5), "5,000,000 cells"),
    "many cells in chunks": (INFINITE.replace('"16"', '"1600"'), "four million"),
}


@pytest.mark.parametrize(("content", "words"), REFUSED.values(), ids=REFUSED)
def test_each_fault_has_its_own_message(tmp_path, content, words):
    assert words in refusal(tmp_path, content)


@pytest.mark.parametrize("content", [content for content, _ in REFUSED.values()], ids=REFUSED)
def test_each_fault_is_told_in_italian(italian, tmp_path, content):
    message = refusal(tmp_path, content).removeprefix(str(tmp_path))
    assert not re.search(r"[{}]|\b(the|it|is|has|of|and|found|token)\b", message, re.IGNORECASE)


@pytest.mark.parametrize("form", FORMATS)
def test_layer_data_must_fill_the_layer_exactly(tmp_path, form):
    assert '"Ground" is short: 199 of 200' in refusal(tmp_path, tmx(layer([1] * 199, form)))
    assert '"Ground" is too long' in refusal(tmp_path, tmx(layer([1] * 230, form)))


@pytest.mark.parametrize("crop", [(11, 0), (0, 11), (-1, 0)])
def test_a_crop_must_fit(tmp_path, crop):
    assert "column from 0 to 10 and a row from 0 to 10" in refusal(tmp_path, LARGE, crop=crop)


def test_a_crop_of_an_infinite_map_must_touch_its_tiles(tmp_path):
    assert "is empty: tiles run from -4,2" in refusal(tmp_path, INFINITE, crop=(16, 0))


def test_a_missing_map(tmp_path):
    with pytest.raises(TiledError, match="cannot be opened"):
        read_map(tmp_path / "absent.tmx")


@pytest.mark.parametrize(
    ("content", "words"), [("{}", "Choose a TSX or TSJ file"), (GOOD, "a map, not a tileset")]
)
def test_a_bad_tileset_is_named(tmp_path, content, words):
    (tmp_path / "set.tsx").write_text(content)
    assert re.search(f'"set.tsx" cannot be used.*{words}', refusal(tmp_path, LINKED))


def test_the_limit_is_16_mebibytes_with_the_tilesets(tmp_path):
    assert read(tmp_path, GOOD.ljust(16 << 20)) == ROOM
    assert "over 16 MiB" in refusal(tmp_path, GOOD.ljust((16 << 20) + 1))
    (tmp_path / "set.tsx").write_text(tileset().ljust(9 << 20))
    assert "the map is over 16 MiB" in refusal(tmp_path, LINKED.ljust(9 << 20))


@pytest.mark.parametrize(
    ("surplus", "words"),
    [
        ("<a/>" * 1_000_000, "over a million XML tags"),
        ('<a b="" c="" d="" e=""/>' * 250_000, "over a million XML attributes"),
        ("<a " + " ".join(f'b{n}=""' for n in range(101)) + "/>", "over 100 attributes"),
        slow(tileset('<tile id="0"/>' * 100_001, first=99), "describe over 100,000 tiles"),
        ("<a>" * 10_000 + "</a>" * 10_000, "nested more than 10,000 deep"),
    ],
    ids=["tags", "attributes", "one tag", "tiles", "depth"],
)
def test_a_map_of_too_many_parts_names_the_limit(tmp_path, surplus, words):
    assert words in refusal(tmp_path, tmx(layer(), surplus))


def test_a_long_value_that_a_room_does_not_need_is_no_fault(tmp_path):
    polygon = f'<objectgroup><object><polygon points="{"1,2 " * 9999}"/></object></objectgroup>'
    assert read(tmp_path, tmx(layer(), polygon)) == ROOM


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_data_that_swells_is_not_unpacked_in_full(tmp_path, compression):
    content = tmx(packed(PACKERS[compression](bytes(48 << 20)), compression))
    tracemalloc.start()
    try:
        assert "too long" in refusal(tmp_path, content)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 24 << 20


OBJECTS = (
    '<group offsetx="0" opacity="1"><objectgroup visible="1">'
    '<object gid="4" name="3" x="32" y="64" width="16" height="16" rotation="0"/>'
    "</objectgroup></group>"
)
SEEDS = [tmx(layer(form=form), OBJECTS) for form in FORMATS if form != "xml"]
SEEDS.append(tmx(chunked(gids_of(ROOM), 0, 0, "zlib"), OBJECTS, infinite=1))
ODD = ["", "0", "-1", "1.5", "1e300", "inf", "4294967295", "268435456", "x", "²", "9" * 5000]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [SEEDS[0], SEEDS[-1]], ids=["fixed", "infinite"])
def test_any_odd_attribute_gives_a_room_or_a_refusal(tmp_path, seed):
    for value in re.finditer(r'(?<==")[^"]*', seed):
        for odd in ODD:
            with suppress(TiledError):
                read(tmp_path, seed[: value.start()] + odd + seed[value.end() :])


@settings(max_examples=300)
@given(st.sampled_from(SEEDS), st.randoms(), st.binary(max_size=3), st.integers(0, 12))
def test_any_damage_gives_a_room_or_a_refusal(tmp_path_factory, seed, dice, junk, cut):
    data = seed.encode()
    at = dice.randrange(len(data))
    with suppress(TiledError):
        read(tmp_path_factory.getbasetemp(), data[:at] + junk + data[at + cut :])
