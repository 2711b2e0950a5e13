import pytest
from PIL import ImageStat

from assets.build_sheets import ASSETS, read_palette
from game.art.rooms.png_export import as_image
from game.art.rooms.room_image import thumbnail
from game.art.sheets import frames
from game.art.terrain import pieces
from game.content.content import BUILT_IN
from game.level.room import Room
from tests.support.content import ENEMIES, THEMES


def brightness(frame):
    """The mean grey of all but its outline."""
    grey = as_image(frame).convert("L")
    mask = grey.point(lambda level: 255 * (level > 30))
    return ImageStat.Stat(grey, mask).mean[0]


def test_themes_change_every_few_levels_and_come_round_again():
    lap = [theme.name for theme in THEMES[:7] for _ in range(4)]
    assert [BUILT_IN.theme_by_number(number) for number in range(2 * len(lap))] == 2 * lap


def test_the_first_theme_is_the_palette_that_the_others_replace():
    palette = read_palette(ASSETS / "art" / "palette.txt")
    assert THEMES[0].palette.split() == [palette[c][:3].hex() for c in "12067893f45"]


def test_each_theme_has_its_own_floor_and_picture():
    assert len({pieces(theme, "floor")[0].data for theme in THEMES}) == len(THEMES)
    assert len({thumbnail(Room.empty(), t.name).data for t in THEMES}) == len(THEMES)


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.name)
def test_bodies_traps_and_walls_stand_out_from_the_floor_in_grey(theme):
    floor = max(map(brightness, pieces(theme, "floor")))
    things = ["player/down", *(enemy.sheet / "down" for enemy in ENEMIES.values())]
    for name in [*things, "tiles/fire", "tiles/sludge", "tiles/button"]:
        assert brightness(frames(name)[0]) > floor + 20, name
    assert brightness(pieces(theme, "wall_rim")[0]) > floor + 40
