"""Tiled exits with 0 even when a tileset is missing, so these compare cells and pixels."""

import json
import os
import subprocess
import textwrap

import pytest
from PIL import Image

from game.level import read_room, write_room
from game.tiled.errors import TiledError
from game.tiled.reader import read_map
from game.tiled.writer import write_map
from tests.support.content import TOKENS, is_extension
from tests.support.programs import require
from tests.support.rooms import grid
from tests.tiled import maps
from tests.tiled.maps import FORMATS, TILES, chunked, dot, gids_of, layer, tileset, tmx
from tests.tiled.test_objects import name_property, objects, thing

EVERY_TOKEN = textwrap.fill(" ".join(code or "." for code in sorted(TOKENS, key=is_extension)), 36)
ROOM = grid(EVERY_TOKEN, A5=0, T5=99, H1=100, H10=9999, E8=42)


@pytest.fixture
def run(tmp_path):
    require("tiled", "tmxrasterizer")
    homes = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR")
    env = os.environ | dict.fromkeys(homes, str(tmp_path))
    env |= {"QT_QPA_PLATFORM": "offscreen", "LC_ALL": "C.UTF-8"}
    return lambda *command: subprocess.run(command, env=env, check=True, timeout=60)


@pytest.fixture
def exported(tmp_path):
    folder = tmp_path / "le mie città"
    folder.mkdir()
    write_room(ROOM, folder / "level_1.csv")
    write_map(read_room(folder / "level_1.csv"), folder / "sala è.tmx")
    return folder / "sala è.tmx"


@pytest.mark.parametrize("options", [[], ["--embed-tilesets"]])
@pytest.mark.parametrize("form", ["tmx", "json"])
def test_a_room_with_every_token_comes_back_from_tiled(run, exported, tmp_path, options, form):
    run("tiled", *options, "--export-map", form, exported, tmp_path / "saved")
    write_room(read_map(tmp_path / "saved"), tmp_path / "back.csv")
    assert (tmp_path / "back.csv").read_bytes() == exported.with_name("level_1.csv").read_bytes()


def test_tileds_own_csv_export_is_the_same_room(run, exported, tmp_path):
    run("tiled", "--export-map", "csv", exported, tmp_path / "saved.csv")
    assert read_room(tmp_path / "saved.csv") == ROOM


def test_tiled_draws_the_exported_tiles(run, exported, tmp_path):
    run("tmxrasterizer", exported, tmp_path / "drawn.png")
    with (
        Image.open(tmp_path / "drawn.png") as drawn,
        Image.open(exported.with_name("sala è-tiles.png")) as sheet,
    ):
        # The room's second row starts with the same ten tiles as the sheet.
        row = drawn.convert("RGBA").crop((16, 16, 176, 32))
        assert row.tobytes() == sheet.crop((0, 0, 160, 16)).tobytes()


@pytest.mark.parametrize("form", FORMATS)
def test_tiled_sees_the_same_cells_in_each_layer_format(run, tmp_path, form):
    path = tmp_path / "map.tmx"
    room = grid("K . B G", A5=7)
    path.write_text(tmx(layer(gids_of(room), form)))
    run("tiled", "--export-map", "csv", path, tmp_path / "saved.csv")
    assert read_map(path) == read_room(tmp_path / "saved.csv") == room


def outcome(path):
    try:
        return read_map(path)
    except TiledError as error:
        return str(error).removeprefix(str(path))


GIDS = gids_of(maps.ROOM)
FLIPPED = [gid and gid | n % 8 << 29 for n, gid in enumerate(GIDS)]
COLLECTION = (
    '<tileset firstgid="11" name="c" tilewidth="16" tileheight="16">'
    '<tile id="4" type="F"><image source="absent.png" width="16" height="16"/></tile></tileset>'
)
NUMBERED = tileset(TILES.replace('value="7"', 'type="int" value="7"'))
NESTED = '<group offsetx="16"><group offsety="32">' + dot(5) + "</group></group>"
ROOMS = {
    **{form: tmx(layer(FLIPPED, form)) for form in FORMATS},
    **{f"infinite {form}": tmx(chunked(GIDS, -7, 12, form), infinite=1) for form in FORMATS},
    "groups": tmx(layer(), NESTED, f'<group visible="0">{dot(3)}</group><imagelayer/>'),
    "clear layer": tmx(layer(), dot(5, extra='opacity="0"')),
    "objects": tmx(layer(), objects(thing(5 | 1 << 31, rotation=90), thing(x=80.5, visible=0))),
    "their tokens": tmx(objects(thing(4, name="12"), thing(x=80, type="L"), thing(None, x=99))),
    "a property": tmx(objects(thing(inside=name_property("K3")))),
    "draw order": tmx(objects(thing(y=66), thing(3), extra='draworder="index"')),
    "anchor": tmx(objects(thing()), tilesets=tileset(extra='objectalignment="topleft"')),
    "collection": tmx(layer(), dot(15), tilesets=NUMBERED + COLLECTION),
}
REFUSALS = {
    "isometric": tmx(layer(), orientation="isometric"),
    "large": tmx(layer([1] * 600, size=(30, 20)), width=30, height=20),
    "infinite": tmx(chunked([1] * 100, -4, 2), infinite=1),
    "unknown": tmx(layer(), dot(9)),
    "stretched": tmx(layer(), objects(thing(width=48))),
    "shape": tmx(layer(), objects(thing(None, "<ellipse/>", type="K"))),
    "hidden": tmx(layer(extra='visible="0"')),
    "no tileset": tmx(layer(), tilesets='<tileset firstgid="1" source="absent.tsx"/>'),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", [*ROOMS, *(f"refused: {name}" for name in REFUSALS)])
def test_tileds_json_gives_the_same_room_or_refusal_as_the_xml(run, tmp_path, name):
    (tmp_path / "map.tmx").write_text(ROOMS.get(name) or REFUSALS[name.removeprefix("refused: ")])
    run("tiled", "--export-map", "json", tmp_path / "map.tmx", tmp_path / "map.tmj")
    expected = outcome((tmp_path / "map.tmx").rename(tmp_path / "map.xml"))
    found = outcome((tmp_path / "map.tmj").replace(tmp_path / "map.xml"))
    assert found == expected and isinstance(found, str) == (name not in ROOMS)


@pytest.mark.slow
@pytest.mark.parametrize("template", ["ghost.tx", "ghost.tj"])
@pytest.mark.parametrize("tiles", ["set.tsx", "set.tsj"])
def test_any_mix_of_forms_is_the_room_that_tiled_sees(run, tmp_path, tiles, template):
    (tmp_path / "set.tsx").write_text(tileset().replace('firstgid="1"', ""))
    run("tiled", "--export-tileset", "json", tmp_path / "set.tsx", tmp_path / "set.tsj")
    link = f'<tileset firstgid="1" source="{tiles}"/>'
    model = {"gid": 5, "width": 16, "height": 16, "type": "L2"}
    (tmp_path / "ghost.tx").write_text(f"<template>{link}{thing(**model)}</template>")
    (tmp_path / "ghost.tj").write_text(
        json.dumps(
            {"type": "template", "tileset": {"firstgid": 1, "source": tiles}, "object": model}
        )
    )
    placed = objects(f'<object template="{template}" x="32" y="64"/>')
    (tmp_path / "a.tmx").write_text(tmx(layer(), placed, tilesets=link))
    run("tiled", "--export-map", "json", tmp_path / "a.tmx", tmp_path / "b.tmj")
    whole = ("--embed-tilesets", "--detach-templates", "--export-map", "tmx")
    run("tiled", *whole, tmp_path / "b.tmj", tmp_path / "c.tmx")
    rooms = {read_map(tmp_path / name) for name in ("a.tmx", "b.tmj", "c.tmx")}
    assert rooms == {maps.ROOM.put((2, 3), "L2")}


def test_tiled_sees_the_same_room_in_old_json(run, tmp_path):
    (tmp_path / "old.json").write_text(json.dumps(maps.OLD_JSON))
    run("tiled", "--export-map", "tmx", tmp_path / "old.json", tmp_path / "new.tmx")
    assert read_map(tmp_path / "old.json") == read_map(tmp_path / "new.tmx")
