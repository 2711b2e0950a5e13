import tracemalloc

import pytest

from tests.support.rooms import cell
from tests.tiled.maps import GIDS, ROOM, TILES, dot, layer, read, refusal, tileset, tmx

G, B, EXIT = GIDS["G"], GIDS["B"], GIDS["7"]


def thing(gid=G, inside="", **attributes):
    """A tile object, by default on C4."""
    attributes = {"gid": gid, "x": 32, "y": 64, "width": 16, "height": 16} | attributes
    head = " ".join(f'{key}="{value}"' for key, value in attributes.items() if value is not None)
    return f"<object {head}>{inside}</object>"


def objects(*things, extra=""):
    return f"<objectgroup {extra}>{''.join(things)}</objectgroup>"


def name_property(value):
    return f'<properties><property name="name" value="{value}"/></properties>'


@pytest.mark.parametrize(
    ("placed", "where"),
    [
        (objects(thing()), "C4"),
        (objects(thing(G | 1 << 31)), "C4"),
        (objects(thing(width=None, height=None)), "C4"),
        (objects(thing(x=39.5, y=57)), "C4"),
        (objects(thing(x=41)), "D4"),
        (objects(thing(rotation=90)), "C5"),
        (objects(thing(rotation=180)), "B5"),
        (objects(thing(rotation=-90)), "B4"),
        (objects(thing(), extra='offsetx="32" offsety="16"'), "E5"),
    ],
)
def test_an_object_is_in_the_cell_under_its_centre(tmp_path, placed, where):
    assert read(tmp_path, tmx(layer(), placed)) == ROOM.put(cell(where), "G")


@pytest.mark.parametrize(
    ("alignment", "where"), [("topleft", "C5"), ("bottomright", "B4"), ("topright", "B5")]
)
def test_the_tileset_says_where_an_objects_anchor_is(tmp_path, alignment, where):
    tilesets = tileset(extra=f'objectalignment="{alignment}"')
    room = read(tmp_path, tmx(layer(), objects(thing()), tilesets=tilesets))
    assert room == ROOM.put(cell(where), "G")


@pytest.mark.parametrize(
    ("above", "shown"),
    [
        (objects(thing()) + dot(B, 2, 3), "B"),
        (dot(B, 2, 3) + objects(thing()), "G"),
        (objects(thing(y=66), thing(B)), "G"),
        (objects(thing(y=66), thing(B), extra='draworder="index"'), "B"),
        (objects(thing(visible=0)), ""),
        (objects(thing(opacity=0)), ""),
        (objects(thing(None, "<point/>", type="K", visible=0)), ""),
        (objects(thing(None, name_property("Al"), type="trigger")), ""),
        (objects(thing(), extra='visible="0"'), ""),
        (objects(thing(None, "<ellipse/>", name="K")), ""),
        (objects(thing(name="2")), "G"),
        (objects(thing(inside=name_property("Casper"), type="boss")), "G"),
        (objects(thing(99, name_property("l2"))), "L2"),
        (objects(thing(99, type="K3")), "K3"),
        (objects(thing(EXIT, name="1234")), "1234"),
        (objects(thing(EXIT, name_property("0"))), "0"),
    ],
    ids=lambda value: value if len(value) < 5 else "objects",
)
def test_what_a_cell_with_objects_holds(tmp_path, above, shown):
    assert read(tmp_path, tmx(layer(), above)) == ROOM.put(cell("C4"), shown)


@pytest.mark.parametrize(
    ("placed", "words"),
    [
        (thing(width=48), "object at 3,3 is stretched"),
        (thing(EXIT, name="10000"), 'object at 2,3 is named "10000"'),
        (thing(inside=name_property("K4")), 'object at 2,3 is named "K4"'),
        (thing(None, "<point/>", type="k2"), "shape at 2,4 stands for K2"),
        (thing(None, name_property("12")), "shape at 2,4 stands for 12"),
        (thing(x=-32), "outside the map"),
        (thing(99), "gid 99 (1 cell)"),
        (thing(x="nan"), '<object> has x="nan"'),
        (thing(None, template="ghost.tx"), 'template "ghost.tx" is missing'),
    ],
)
def test_an_object_is_never_dropped(tmp_path, placed, words):
    assert words in refusal(tmp_path, tmx(layer(), objects(placed)))


def test_a_template_gives_its_tile_from_its_own_tileset(tmp_path):
    (tmp_path / "set.tsx").write_text(f"<tileset>{TILES}</tileset>")
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit" / "ghost.tx").write_text(
        f'<template><tileset firstgid="1" source="../set.tsx"/>{thing(x=None, y=None)}</template>'
    )
    placed = objects('<object template="kit/ghost.tx" x="32" y="64"/>')
    tilesets = tileset("") + '<tileset firstgid="21" source="set.tsx"/>'
    assert read(tmp_path, tmx(placed, tilesets=tilesets))[cell("C4")] == "G"
    assert "tileset that the map lacks" in refusal(tmp_path, tmx(placed))


@pytest.mark.parametrize(("own", "shown"), [({"type": ""}, "K3"), ({"type": "L"}, "L")])
@pytest.mark.parametrize("field", ["class", "type"])
def test_a_templates_class_holds_until_the_object_has_its_own(tmp_path, field, own, shown):
    (tmp_path / "kit.tx").write_text(f"<template>{thing(None, **{field: 'K3'})}</template>")
    assert read(tmp_path, tmx(objects(thing(template="kit.tx", **own))))[cell("C4")] == shown


@pytest.mark.parametrize(
    "tilesets",
    [
        tileset().replace('tilewidth="16"', 'tilewidth="x"'),
        tileset(TILES.replace("</tile>", '<image height=""/></tile>')),
    ],
    ids=["tileset", "image"],
)
def test_a_damaged_tile_size_is_taken_to_be_a_cell(tmp_path, tilesets):
    content = tmx(layer(), objects(thing(width=None, height=None)), tilesets=tilesets)
    assert read(tmp_path, content) == ROOM.put(cell("C4"), "G")


def test_an_object_with_no_size_is_as_large_as_its_own_image(tmp_path):
    tile = '<tile id="0" type="G"><image source="absent.png" width="48" height="48"/></tile>'
    placed = objects(thing(11, width=None, height=None))
    room = read(tmp_path, tmx(layer(), placed, tilesets=tileset() + tileset(tile, first=11)))
    assert room == ROOM.put(cell("D3"), "G")


def test_a_templates_properties_are_not_all_copied_to_each_object(tmp_path):
    names = '<property name="name" value="K3"/>' * 500
    model = thing(None, f"<properties>{names}</properties>")
    (tmp_path / "many.tx").write_text(f"<template>{model}</template>")
    content = tmx(layer(), objects(thing(template="many.tx") * 500))
    tracemalloc.start()
    try:
        assert read(tmp_path, content)[cell("C4")] == "K3"
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 24 << 20
