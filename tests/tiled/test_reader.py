import pytest

from tests.tiled.maps import (
    FORMATS,
    GIDS,
    ROOM,
    TILES,
    chunked,
    dot,
    gids_of,
    layer,
    read,
    refusal,
    tileset,
    tmx,
)

G, B = GIDS["G"], GIDS["B"]


@pytest.mark.parametrize("form", FORMATS)
def test_every_layer_format_with_every_flip(tmp_path, form):
    gids = [gid | n % 16 << 28 for n, gid in enumerate(gids_of(ROOM))]
    assert read(tmp_path, tmx(layer(gids, form))) == ROOM


@pytest.mark.parametrize("form", FORMATS)
def test_an_infinite_map_is_read_where_it_is_painted(tmp_path, form):
    empty = '<layer name="Empty" width="30" height="30"><data encoding="csv"/></layer>'
    assert read(tmp_path, tmx(chunked(gids_of(ROOM), -7, 12, form), empty, infinite=1)) == ROOM


def test_an_infinite_map_is_cropped_in_tileds_own_coordinates(tmp_path):
    content = tmx(chunked(gids_of(ROOM), -7, -3), chunked([1], 90, 90), infinite=1)
    assert read(tmp_path, content, crop=(-7, -3)) == ROOM


def test_crop_takes_a_part_and_ignores_unknown_tiles_outside_it(tmp_path):
    gids = [99] * 25 * 2
    for row in ROOM.rows:
        gids += [99] * 5 + [GIDS[value] for value in row]
    content = tmx(layer(gids, size=(25, 12)), width=25, height=12)
    assert read(tmp_path, content, crop=(5, 2)) == ROOM


@pytest.mark.parametrize(
    ("above", "shown"),
    [
        (dot(G), "G"),
        (dot(G) + dot(B), "B"),
        (dot(GIDS["."]), ""),
        (dot(99) + dot(G), "G"),
        (dot(G, extra='visible="0"'), "K"),
        (dot(G, extra='opacity="0"'), "K"),
        (dot(G, extra='opacity="0.5"'), "G"),
        (f"<group>{dot(G)}</group>{dot(B)}", "B"),
        (f"{dot(B)}<group><group>{dot(G)}</group></group>", "G"),
        (f'<group visible="0"><group>{dot(G)}</group></group>', "K"),
        ("<group>" * 3000 + dot(G) + "</group>" * 3000, "G"),
        ('<imagelayer name="Sketch"/>', "K"),
        (dot(G, extra='offsetx="3.5" offsety="-8"'), "G"),
        ('<group offsetx="-16">' + dot(G, 3, 0, 'offsetx="-16" offsety="15"') + "</group>", "G"),
    ],
    ids=lambda value: value if len(value) < 3 else "layers",
)
def test_the_top_visible_tile_wins(tmp_path, above, shown):
    assert read(tmp_path, tmx(layer(), above)) == ROOM.put((1, 1), shown)


def named(name, attributes=""):
    entry = f'<property name="name" value="{name}"/>'
    return f'<tile id="0" {attributes}><properties>{entry}</properties></tile>'


def with_tile(tile):
    return tmx(layer(), dot(11), tilesets=tileset() + tileset(tile, first=11))


@pytest.mark.parametrize(
    ("tile", "token"),
    [
        (named(" k2 "), "K2"),
        (named("0"), "0"),
        (named("9999", 'type="5"'), "9999"),
        (named("Stone", 'type="W"'), "W"),
        (named("", 'type="M"'), "M"),
        ('<tile id="0" type="f"/>', "F"),
        ('<tile id="0" class="L2"/>', "L2"),
        (named("3").replace("value=", 'type="int" value='), "3"),
        (named("F").replace("<properties>", '<properties><property name="x" type="class"/>'), "F"),
    ],
)
def test_a_tile_is_known_by_its_name_then_its_class(tmp_path, tile, token):
    assert read(tmp_path, with_tile(tile))[1, 1] == token


@pytest.mark.parametrize(
    "tile",
    [
        "",
        named("grass"),
        '<tile id="0" type="tree"/>',
        named("10000", 'type="9"'),
        named("K4", 'type="K3"'),
        named(""),
    ],
)
def test_any_other_tile_is_unknown(tmp_path, tile):
    assert "B2: gid 11 " in refusal(tmp_path, with_tile(tile))


def test_unknown_tiles_are_listed_with_their_counts_even_on_the_border(tmp_path):
    content = tmx(layer(), dot(500, 0, 0), dot(9, 4, 4), dot(9 | 1 << 31, 5, 5))
    assert "A1: gid 9 (2 cells), gid 500 (1 cell)." in refusal(tmp_path, content)


def test_given_tokens_go_by_stored_gid_and_beat_names(tmp_path):
    content = tmx(layer(), dot(9 | 1 << 30, 4, 4), dot(8, 3, 1))
    room = read(tmp_path, content, tiles={9: "f", 8: "", GIDS["K"]: "L"})
    assert room == ROOM.put((4, 4), "F").put((3, 1), "").put((1, 1), "L")


def test_the_border_rule_applies(tmp_path):
    assert read(tmp_path, tmx(layer(), dot(G, 0, 2), dot(GIDS["."], 3, 0))) == ROOM


@pytest.mark.parametrize("source", ["tile sets/città.tsx", "Tile Sets\\CITTÀ.TSX"])
def test_an_external_tileset_with_its_own_first_gid(tmp_path, source):
    (tmp_path / "tile sets").mkdir()
    (tmp_path / "tile sets" / "città.tsx").write_text(f"<tileset>{TILES}</tileset>")
    gids = [gid and gid + 40 for gid in gids_of(ROOM)]
    tilesets = tileset(named("F")) + f'<tileset firstgid="41" source="{source}"/>'
    assert read(tmp_path, tmx(layer(gids), tilesets=tilesets)) == ROOM


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_map_saved_again_by_a_text_editor(tmp_path, encoding):
    content = "\r\n" + tmx(layer(extra='class="città"')).replace("\n", "\r\n")
    assert read(tmp_path, content.encode(encoding)) == ROOM


@pytest.mark.parametrize("encoding", ["windows-1251", "KOI8-R", "UTF-16LE", "UTF-16BE"])
def test_a_map_is_read_in_the_encoding_that_it_declares(tmp_path, encoding):
    (tmp_path / "стены.tsx").write_text(f"<tileset>{TILES}</tileset>")
    content = tmx(layer(), tilesets='<tileset firstgid="1" source="стены.tsx"/>')
    assert read(tmp_path, content.replace("UTF-8", encoding).encode(encoding)) == ROOM


def test_the_doctype_of_old_maps_is_accepted(tmp_path):
    content = tmx(layer()).replace("<map", '<!DOCTYPE map SYSTEM "map.dtd"><map')
    assert read(tmp_path, content) == ROOM
