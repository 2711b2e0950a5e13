"""Pictures are made without Pillow, so here it is the judge of what they should be."""

import math
import random

import pytest
from PIL import Image, ImageChops, ImageDraw

from game.art import light, pixel_font, shapes
from game.art.averaging import averaged, halved
from game.art.backdrop import Backdrop
from game.art.light import Lamp
from game.art.picture import Picture
from game.art.rooms.png_export import as_image
from game.core.cells import Cell
from game.core.themes import FIRST_THEME

SEEDS = range(25)


def noise(dice, size=None, opacities=(0, 0, 255, 255, 1, 88, 254)):
    width, height = size or (dice.randint(1, 24), dice.randint(1, 24))
    alpha = bytes(dice.choices(opacities, k=width * height))
    return Picture(width, height, dice.randbytes(4 * width * height)).with_alpha(alpha)


def furthest(picture, image):
    """The greatest difference in any channel."""
    assert picture.size == image.size
    return max(ImageChops.difference(as_image(picture), image).tobytes())


@pytest.mark.parametrize("seed", SEEDS)
def test_layers_blend_and_are_cut_off_at_the_edge(seed):
    dice = random.Random(seed)
    for opacities, slack in (([255], 0), ([0, 70, 255], 1)):
        under, over = noise(dice, opacities=opacities), noise(dice)
        for x, y in [(0, 0), *((dice.randint(-30, 30), dice.randint(-30, 30)) for _ in range(9))]:
            moved = as_image(over).crop((-x, -y, under.width - x, under.height - y))
            expected = Image.alpha_composite(as_image(under), moved)
            assert furthest(under.covered([(over, x, y)]), expected) <= slack


@pytest.mark.parametrize("seed", SEEDS)
def test_crops_bounds_and_changes(seed):
    dice = random.Random(seed)
    picture, left, top = noise(dice), dice.randint(-12, 12), dice.randint(-12, 12)
    box = (left, top, left + dice.randint(1, 30), top + dice.randint(1, 30))
    part = picture.crop(box)
    assert as_image(part) == as_image(picture).crop(box)
    assert part.bounds() == as_image(part).getbbox()
    changed = picture.covered([(noise(dice, (3, 2)), left, top)])
    difference = ImageChops.difference(as_image(picture), as_image(changed))
    assert picture.changed_box(changed) == difference.getbbox(alpha_only=False)


@pytest.mark.parametrize("seed", SEEDS)
def test_resizing(seed):
    dice = random.Random(seed)
    picture, size = noise(dice, (40, 20), [255]), (dice.randint(1, 60), dice.randint(1, 30))
    image = as_image(picture)
    assert as_image(picture.resized(*size)) == image.resize(size, Image.Resampling.NEAREST)
    assert as_image(halved(picture)) == image.reduce(2)
    for size in ((30, 15), (13, 7), (1, 1), (80, 40)):
        assert furthest(averaged(picture, *size), image.resize(size, Image.Resampling.BOX)) <= 1


def test_a_grid_reads_like_a_page():
    dice = random.Random(0)
    parts = [[noise(dice, (3, 2)) for _ in range(4)] for _ in range(2)]
    whole = Picture.grid(parts)
    assert whole.size == (12, 4) and whole.crop((6, 2, 9, 4)) == parts[1][2]


@pytest.mark.parametrize(("weight", "fill"), [(1, 0), (2, 50)])
def test_circles(weight, fill):
    for radius in range(2, 40):
        mask = Image.new("L", (2 * radius, 2 * radius))
        ImageDraw.Draw(mask).ellipse((0, 0, 2 * radius - 1, 2 * radius - 1), fill, 255, weight)
        assert shapes.circle(radius, weight, fill).alpha == mask.tobytes()


@pytest.mark.parametrize("text", ["i", "Jq", "Perché, Ça"])
def test_the_large_pixel_face_is_the_small_one_half_as_large_again(text):
    small = as_image(pixel_font.line(text)).getchannel("A")
    tripled = small.resize((3 * small.width, 3 * small.height), Image.Resampling.NEAREST)
    assert pixel_font.line(text, large=True).alpha == tripled.reduce(2).tobytes()


def test_lamps_add_up_wherever_they_stand():
    size, lamps = (64, 40), [Lamp(2, 3, 20), Lamp(30, 17, 28), Lamp(20, 20, 9), Lamp(62, 39, 12)]
    levels = Image.new("L", size)
    for lamp in lamps:
        places = [(2 * n + 1) / (2 * lamp.reach) - 1 for n in range(2 * lamp.reach)]
        falloff = bytes(int(240 * max(0, 1 - math.hypot(x, y))) for y in places for x in places)
        levels.paste(255, lamp.box, Image.frombytes("L", (len(places),) * 2, falloff))
    # On black, the vignette does nothing, and each step of light adds 10 to red.
    lit = light.lit(Picture.filled(*size, (0, 0, 0, 255)), lamps)
    for y in range(size[1]):
        for x in range(size[0]):
            level = levels.getpixel((x, y)) + 9 * ((x + y) % 2)
            steps = {min(4, max(0, level + rounding) * 5 // 256) for rounding in (-3, 3)}
            assert lit.pixel(x, y)[0] / 10 in steps


def test_the_table_of_lit_pixels_is_bounded_and_emptying_it_changes_nothing(monkeypatch):
    picture, lamps = noise(random.Random(0), (32, 32), [255]), [Lamp(9, 9, 12)]
    expected = light.lit(picture, lamps)
    light._lit_band.cache_clear()
    light._lit_run.cache_clear()
    light._lit_pairs.clear()
    monkeypatch.setattr(light, "_MOST_PAIRS", 50)
    assert light.lit(picture, lamps) == expected and 0 < len(light._lit_pairs) <= 50


def test_a_lamp_that_goes_leaves_the_light_of_the_others_as_it_was():
    rows, lights = ("." * 20,) * 10, [(Cell(2, 5), 40), (Cell(15, 5), 40)]
    both, one = (Backdrop(rows, FIRST_THEME, lights[first:]) for first in (0, 1))
    assert both.image().changed_box(one.image())[2] <= both.lamps[0].box[2]
