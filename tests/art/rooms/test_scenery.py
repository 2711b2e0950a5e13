import random
from dataclasses import replace
from itertools import pairwise

import pytest
from PIL import ImageChops, ImageStat

from game.art.backdrop import FLICKERS
from game.art.rooms.png_export import as_image, room_picture
from game.art.rooms.scenery import backdrop_of, fixture, icon
from game.art.sheets import TILE, frames
from game.art.terrain import terrain_image
from game.content.content import BUILT_IN
from game.content.tiles import FLOOR, WALL
from game.core.cells import Cell
from game.core.sheets import TILE_ART
from game.level.room import HEIGHT, INNER, WIDTH, Room
from tests.support.content import BUTTON, ENEMIES, FIRE, SLUDGE, THEMES, TOKENS

EXITS = {
    Cell(5, 0): "door_up",
    Cell(5, 9): "door_down",
    Cell(0, 4): "door_left",
    Cell(19, 4): "door_right",
    Cell(19, 9): "door_right",
    Cell(5, 4): "stairs",
}


def backdrop(room, flicker=0):
    return as_image(backdrop_of(room).image(flicker))


def lamps(room):
    return backdrop_of(room).lamps


def jumble(seed):
    dice = random.Random(seed)
    return Room.from_rows(dice.choices([FLOOR, WALL, SLUDGE], k=WIDTH) for _ in range(HEIGHT))


def difference(one, other):
    return ImageChops.difference(one.convert("RGB"), other.convert("RGB"))


def square(image, x, y):
    return image.crop((x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE))


def test_every_value_has_an_icon_of_its_own():
    values = [*TOKENS, "7", "nonsense"]
    assert len({frames(icon(value, BUILT_IN))[0].data for value in values}) == len(values)


@pytest.mark.parametrize(("cell", "way"), EXITS.items())
def test_closed_and_open_exits_differ_even_in_grey(cell, way):
    closed, opened = fixture(cell, "3", False, BUILT_IN), fixture(cell, "3", True, BUILT_IN)
    assert (closed, opened) == (TILE_ART / f"{way}_closed", TILE_ART / f"{way}_open")
    greys = [as_image(frames(name)[0]).convert("L") for name in (closed, opened)]
    assert ImageStat.Stat(difference(*greys)).mean[0] > 30


def test_terrain_and_actors_are_no_fixtures():
    cell = Cell(3, 3)
    bare = {code for code in TOKENS if not fixture(cell, code, False, BUILT_IN)}
    assert bare == {FLOOR, WALL, SLUDGE, "PIT", "CRACK", "P", *ENEMIES}
    assert frames(fixture(cell, BUTTON, False, BUILT_IN)) != frames(
        fixture(cell, BUTTON, True, BUILT_IN)
    )
    assert (
        fixture(cell, "Q", False, BUILT_IN)
        == fixture(cell, "123456", True, BUILT_IN)
        == TILE_ART / "unknown"
    )


def test_a_backdrop_is_opaque_and_fills_the_room():
    image = backdrop(jumble(0))
    assert (image.mode, image.size) == ("RGBA", (320, 160))
    assert image.getchannel("A").getextrema() == (255, 255)


def test_painting_a_cell_redraws_it_and_at_most_its_neighbours():
    room = jumble(1)
    before = as_image(terrain_image(backdrop_of(room).rows, THEMES[0]))
    for x, y in INNER:
        for value in {FLOOR, WALL, SLUDGE} - {room[x, y]}:
            after = terrain_image(backdrop_of(room.put((x, y), value)).rows, THEMES[0])
            change = difference(before, as_image(after))
            assert square(change, x, y).getbbox()
            change.paste(0, ((x - 1) * TILE, (y - 1) * TILE, (x + 2) * TILE, (y + 2) * TILE))
            assert change.getbbox() is None


@pytest.mark.parametrize("value", [WALL, SLUDGE, "PIT"])
def test_like_cells_join(value):
    lone = Room.empty().put((5, 4), value).put((4, 4), value)
    change = square(difference(backdrop(lone), backdrop(lone.put((6, 4), value))), 5, 4)
    left, _, right, _ = change.getbbox()
    assert left >= TILE // 2
    assert right == TILE


@pytest.mark.parametrize("value", ["K", BUTTON, "3", "nonsense"])
def test_everything_else_stands_on_plain_floor(value):
    assert backdrop(Room.empty().put((5, 4), value)) == backdrop(Room.empty())


def test_fire_warms_the_floor_round_it():
    cold, warm = (square(backdrop(Room.empty().put((9, 5), v)), 10, 5) for v in (FLOOR, FIRE))
    assert ImageStat.Stat(warm).mean[0] > ImageStat.Stat(cold).mean[0] + 20


@pytest.mark.parametrize("flicker", range(1, FLICKERS))
def test_light_flickers_only_round_the_lamps(flicker):
    room = jumble(2).put((4, 4), FIRE).put((5, 4), FIRE).put((18, 8), FIRE)
    change = difference(backdrop(room), backdrop(room, flicker=flicker))
    assert change.getbbox()
    for lamp in lamps(room):
        change.paste(0, lamp.box)
    assert change.getbbox() is None


def test_no_torch_hangs_on_a_door():
    assert len(lamps(Room.empty().put((2, 0), "3"))) == len(lamps(Room.empty())) - 1


def test_a_torch_hangs_on_the_front_of_a_thick_wall():
    thin, thick = (lamps(room)[0] for room in (Room.empty(), Room.empty().put((2, 1), WALL)))
    assert (thick.x, thick.y) == (thin.x, thin.y + TILE)


def test_a_rendered_room_shows_a_price_on_its_cell():
    contents = (BUILT_IN.plus(replace(BUILT_IN.tiles["HEART"], price=n)) for n in (0, 3, 12))
    rooms = (Room.empty(content).put(Cell(4, 4), "HEART") for content in contents)
    for one, other in pairwise(room_picture(room, "vault") for room in rooms):
        box = ImageChops.difference(one, other).getbbox()
        assert box and all(4 * 64 <= edge <= 5 * 64 + 4 for edge in box)
