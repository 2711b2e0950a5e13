"""pytmx decides the room, and its own habits do not."""

import pytest
import pytmx

from tests.support.rooms import cell
from tests.tiled.maps import FORMATS, GIDS, ROOM, TILES, dot, layer, read, tileset, tmx

GHOST = f'<objectgroup><object gid="{GIDS["G"]}" x="32" y="64"/></objectgroup>'


def after_parsing(monkeypatch, element, change):
    parse = element.parse_xml
    monkeypatch.setattr(element, "parse_xml", lambda self, node: change(parse(self, node)))


@pytest.mark.parametrize("form", FORMATS)
def test_the_cells_are_those_that_pytmx_reads(tmp_path, monkeypatch, form):
    def paint(tiles):
        tiles.data[3][2] = GIDS["B"]

    after_parsing(monkeypatch, pytmx.TiledTileLayer, paint)
    assert read(tmp_path, tmx(layer(form=form))) == ROOM.put(cell("C4"), "B")


def test_the_tile_properties_are_those_that_pytmx_reads(tmp_path, monkeypatch):
    def rename(tiles):
        tiles.parent.tile_properties.get(GIDS["K"], {})["name"] = "L2"

    after_parsing(monkeypatch, pytmx.TiledTileset, rename)
    assert read(tmp_path, tmx(layer())) == ROOM.put(cell("B2"), "L2")


def test_the_objects_are_those_that_pytmx_reads(tmp_path, monkeypatch):
    def move(obj):
        obj.x += 16

    after_parsing(monkeypatch, pytmx.TiledObject, move)
    assert read(tmp_path, tmx(layer(), GHOST)) == ROOM.put(cell("D4"), "G")


@pytest.mark.parametrize(
    "inside",
    [
        '<properties><property name="stats" type="class" propertytype="Stats"/></properties>',
        '<properties><property name="hp" type="int" value=""/></properties>',
        '<properties><property name="width" type="list"/></properties>',
        '<animation><frame tileid="1"/></animation>',
        f'<objectgroup><object gid="{GIDS["B"]}" x="64" y="64"><polygon/></object></objectgroup>',
    ],
    ids=["class", "blank number", "reserved name", "animation", "collision shape"],
)
def test_what_a_room_does_not_need_cannot_stop_pytmx(tmp_path, caplog, inside):
    tilesets = tileset(TILES.replace("</tile>", f"{inside}</tile>"))
    ground = layer().replace("<data", f"{inside}<data")
    ghost = GHOST.replace("/>", f">{inside}</object>")
    assert read(tmp_path, tmx(ground, ghost, tilesets=tilesets)) == ROOM.put(cell("C4"), "G")
    assert not caplog.records


def test_pytmx_follows_no_link_of_its_own(tmp_path):
    (tmp_path / "set.tsx").write_text(f'<tileset source="absent.tsx">{TILES}</tileset>')
    assert read(tmp_path, tmx(layer(), tilesets='<tileset firstgid="1" source="set.tsx"/>')) == ROOM


def test_a_hidden_layer_is_not_unpacked(tmp_path):
    assert read(tmp_path, tmx(layer(), f'<group visible="0">{dot(-1)}</group>')) == ROOM


def test_a_gid_belongs_to_the_last_tileset_that_starts_at_or_below_it(tmp_path):
    tilesets = tileset('<tile id="0" type="F"/>', 11) + tileset(TILES + '<tile id="10" type="M"/>')
    assert read(tmp_path, tmx(layer(), dot(11), tilesets=tilesets))[1, 1] == "F"
