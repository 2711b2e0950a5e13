"""Two contents can give one picture's path different pixels, and be drawn side by side."""

import pickle
from io import BytesIO

from PIL import Image

from game.art.rooms.png_export import as_image
from game.art.rooms.room_image import room_image
from game.art.sheets import TILE
from game.content.content import BUILT_IN
from game.tiled.tileset_image import draw_sheet
from game.ui.dungeon.play.screen import PlayScreen
from game.ui.widgets.styles import PLAY_AREA
from tests.support.declaring import declared
from tests.support.rooms import cell, grid, world_of

RED, BLUE = (255, 0, 0), (0, 0, 255)
CELLS = {"H5": "P", "J5": "KNIGHT", "L5": "GEM", "J7": "."}


def painted(colour):
    """Every picture has one path, and is one square of the colour."""
    Image.new("RGB", (TILE, TILE), colour).save(png := BytesIO(), "PNG")
    text = """
        player = { picture = "a.png" }
        enemies.KNIGHT = { like = "KNIGHT", picture = "a.png" }
        tiles.GEM = { like = "GEM", picture = "a.png" }
        custom_themes.keep = { picture = "a.png" }
    """
    return declared(text, {"a.png": png.getvalue()})


TURNS = [(painted(RED), RED), (painted(BLUE), BLUE), (BUILT_IN, None), (painted(RED), RED)]


def middles(top=0):
    return [((x + 0.5) * TILE, top + (y + 0.5) * TILE) for x, y in map(cell, CELLS)]


def assert_coloured(pixels, colour):
    for pixel in pixels:
        assert pixel[:3] == colour if colour else pixel[:3] not in (RED, BLUE)


def test_a_content_with_its_own_sheets_is_a_value():
    assert len({painted(RED), painted(RED), painted(BLUE)}) == 2
    assert pickle.loads(pickle.dumps(painted(RED))) == painted(RED)


def test_a_still_picture_and_a_tileset_show_each_contents_own():
    for content, colour in TURNS:
        picture = as_image(room_image(grid(content=content, **CELLS)))
        assert_coloured(map(picture.getpixel, middles()), colour)
        tileset = Image.open(BytesIO(draw_sheet(["P", "KNIGHT", "GEM"], content)))
        assert_coloured((tileset.getpixel((8 + n * TILE, 8)) for n in range(3)), colour)


def test_the_window_shows_each_contents_own(user):
    for content, colour in TURNS:
        PlayScreen(world_of(grid(content=content, **CELLS)), print).show()
        assert_coloured(map(user.colour_at, middles(PLAY_AREA.y)), colour)
