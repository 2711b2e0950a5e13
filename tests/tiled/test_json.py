import copy
import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.level.formats.csv_text import format_room
from game.tiled.errors import TiledError
from tests.support.sampling import sampled, slow
from tests.tiled.maps import (
    OLD_JSON,
    ROOM,
    encoded,
    gids_of,
    json_layer,
    json_tileset,
    read,
    refusal,
    tmj,
)

GHOST = {"gid": 5, "x": 32, "y": 64}
LINKED = tmj(tilesets=[{"firstgid": 1, "source": "set.tsx"}])


def objects(*things):
    return {"type": "objectgroup", "objects": list(things)}


def nested(depth):
    return '{"type": "group", "layers": [' * depth + json.dumps(objects(GHOST)) + "]}" * depth


def with_layer(text):
    return json.dumps(tmj("here")).replace('"here"', text)


def named(value, *more):
    return GHOST | {"properties": [*more, {"name": "name", "value": value}]}


def test_the_layout_from_before_tiled_1_2(tmp_path):
    assert read(tmp_path, OLD_JSON) == ROOM.put((2, 3), "L2")


@pytest.mark.parametrize("spelling", [float, str])
def test_gids_with_a_point_or_in_quotes(tmp_path, spelling):
    data = [spelling(gid | 1 << 31) for gid in gids_of(ROOM)]
    assert read(tmp_path, tmj(layers=[json_layer(data=data)])) == ROOM


def test_an_infinite_layer_in_one_piece(tmp_path):
    content = tmj(infinite=True, layers=[json_layer(startx=-7, starty=3)])
    assert read(tmp_path, content, crop=(-7, 3)) == ROOM


@pytest.mark.parametrize(
    ("thing", "shown"),
    [
        (GHOST | {"class": "K3"}, "K3"),
        (GHOST | {"x": "32", "gid": 5.0, "name": None}, "G"),
        (named(12.0), "12"),
        (named({"of": "a class"}), "G"),
        (named("F", {"name": "loot", "type": "list", "value": [{"value": 1}]}), "F"),
        (GHOST | {"polygon": 1, "text": [[]]}, "G"),
    ],
)
def test_what_other_versions_and_programs_write(tmp_path, thing, shown):
    assert read(tmp_path, tmj(objects(thing))) == ROOM.put((2, 3), shown)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_map_saved_again_by_a_text_editor(tmp_path, encoding):
    (tmp_path / "città.tsx").write_text(json.dumps(json_tileset()), encoding=encoding)
    content = "\r\n" + json.dumps(LINKED).replace("set.tsx", "città.tsx")
    assert read(tmp_path, content.encode(encoding)) == ROOM


def test_a_value_holds_only_what_a_level_file_can(tmp_path):
    tiles = json_tileset(firstgid=11, tileproperties={"9": {"name": "a\ud800\0", "verbatim": True}})
    room = read(tmp_path, tmj(objects(GHOST | {"gid": 20}), tilesets=[json_tileset(), tiles]))
    assert "a\ufffd\ufffd".encode() in format_room(room).encode()


def test_groups_nest_200_deep(tmp_path):
    assert read(tmp_path, with_layer(nested(200))) == ROOM.put((2, 3), "G")


REFUSED = {
    "tileset": (json_tileset(), "It is a tileset, not a map. Choose the map that uses it."),
    "template": ({"type": "template"}, "It is a template, not a map"),
    "world": ({"type": "world", "maps": []}, "a Tiled world, not a map. Choose one of its maps"),
    "project": ({"folders": [], "extensionsPath": ""}, "a Tiled project"),
    "LDtk": ({"__header__": {}, "levels": []}, "an LDtk file, not a map. In LDtk"),
    "replay": ({"format": "infame-replay"}, "an Infame replay"),
    "other": ({"layers": [], "type": {}}, "other JSON, not a map. Choose a TMX or TMJ file"),
    "list": ("[1]", "not a Tiled map"),
    "cut off": ('\n{"type":\n "map"', "damaged at line 3, column 7"),
    "long number": ('{"a": ' + "9" * 5000 + "}", "far too long"),
    "deep groups": (with_layer(nested(201)), "more than 200 deep"),
    "deep lists": ('{"a":' + "[" * 200_000, "more than 200 deep"),
    "no list": (tmj(layers={}), ": layers must be a list"),
    "no object": (tmj(None), "layers[1] must be an object"),
    "no number": (tmj(objects(GHOST | {"x": True})), "layers[1].objects[0].x must be a number"),
    "no flag": (tmj(json_layer(visible="false")), "layers[1].visible must be true or false"),
    "no text": (tmj(tilesets=[{"source": []}]), "tilesets[0].source must be text"),
    "odd layer": (tmj({"type": "tiles"}), "layers[1].type must be tilelayer"),
    "text for a list": (tmj(json_layer(data="AAAA")), "layers[1].data must be a list"),
    "list for base64": (tmj(json_layer(encoding="base64")), "layers[1].data must be text"),
    "other encoding": (tmj(json_layer(encoding="hex")), 'stored as "hex"'),
    "split gid": (tmj(json_layer(data=["1,1", *[1] * 198])), '"Ground" is damaged'),
    "rows": (tmj(json_layer(data=[[1] * 20] * 10)), '"Ground" is damaged'),
    "short": (tmj(json_layer(data=[1])), "short: 1 of 200"),
    "no data": (tmj(json_layer(data=None)), "short: 0 of 200"),
    "not a number": (tmj(width=float("nan")), 'width="nan"'),
    "many cells": (tmj(width=2001, height=2000), "4,002,000 cells"),
}


@pytest.mark.parametrize(("content", "words"), REFUSED.values(), ids=REFUSED)
def test_each_fault_has_its_own_message(tmp_path, content, words):
    assert words in refusal(tmp_path, content)


@pytest.mark.parametrize("content", [content for content, _ in REFUSED.values()], ids=REFUSED)
def test_each_fault_is_told_in_italian(italian, tmp_path, content):
    message = refusal(tmp_path, content).removeprefix(str(tmp_path))
    assert not re.search(r"[{}]|\b(the|it|is|has|of|and|must|or)\b", message, re.IGNORECASE)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (lambda: {"a": [[]] * 1_000_000}, "over a million XML tags or JSON objects"),
        slow(lambda: {"a": [dict.fromkeys("abcd", 1)] * 250_000}, "or JSON fields"),
        # Each ends in a fault, to show that the rest is not converted.
        slow(lambda: {"layers": [objects(*[{}] * 50_000, 1)]}, "over 50,000 layers"),
        slow(lambda: {"tilesets": [{"tiles": [*[{}] * 100_001, 1]}]}, "over 100,000 tiles"),
    ],
    ids=["objects", "fields", "parts", "tiles"],
)
def test_a_map_of_too_many_parts_names_the_limit(tmp_path, fields, words):
    assert words in refusal(tmp_path, tmj(**fields()))


def test_both_forms_share_the_16_mebibytes(tmp_path):
    (tmp_path / "set.tsx").write_text("<tileset/>".ljust(9 << 20))
    assert "the map is over 16 MiB" in refusal(tmp_path, json.dumps(LINKED).ljust(9 << 20))


def places(value):
    """Each container with each of its keys. Of a long list, only the start."""
    for key in value if isinstance(value, dict) else range(len(value))[:3]:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


CHUNK = {"x": 0, "y": 0, "width": 20, "height": 10, "data": encoded(gids_of(ROOM), "zlib")[1]}
PACKED = json_layer(data=None, chunks=[CHUNK], encoding="base64", compression="zlib")
GROUP = {"type": "group", "offsetx": 0, "layers": [objects(named("K") | {"template": "a.tj"})]}
FILES = {
    "map": LINKED | {"infinite": True, "layers": [PACKED, json_layer(startx=0), GROUP]},
    "old": OLD_JSON,
    "set.tsx": json_tileset(objectalignment="bottomleft"),
    "a.tj": {"type": "template", "tileset": LINKED["tilesets"][0], "object": named("L")},
}
ODD = [None, True, -1, 1.5, 1e300, 10**400, 1 << 32, "", "x", "\ud800\0", [], [[]], [{}], {"a": []}]


def read_with(folder, name, content):
    for other in ("set.tsx", "a.tj"):
        (folder / other).write_bytes(content if other == name else dumped(other))
    return read(folder, content if name in ("map", "old") else dumped("map"))


def dumped(name):
    return json.dumps(FILES[name]).encode()


@pytest.mark.parametrize("name", sampled(FILES, quick=["a.tj"]))
def test_any_odd_value_gives_a_room_or_a_refusal(tmp_path, name):
    assert read_with(tmp_path, name, dumped(name))[2, 3] in ("K", "L2")
    document = copy.deepcopy(FILES[name])
    for holder, key in list(places(document)):
        usual = holder[key]
        for holder[key] in ODD:
            with suppress(TiledError):
                format_room(read_with(tmp_path, name, json.dumps(document).encode())).encode()
        holder[key] = usual


@pytest.mark.slow
@settings(max_examples=300)
@given(st.sampled_from(list(FILES)), st.randoms(), st.binary(max_size=3), st.integers(0, 12))
def test_any_damage_gives_a_room_or_a_refusal(tmp_path_factory, name, dice, junk, cut):
    data = dumped(name)
    at = dice.randrange(len(data))
    with suppress(TiledError):
        read_with(tmp_path_factory.getbasetemp(), name, data[:at] + junk + data[at + cut :])
