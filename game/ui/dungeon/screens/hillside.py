"""Paints the country outside the dungeon as night turns to dawn, for the ending."""

import math
from functools import cache

from game.art import shapes
from game.core import colours
from game.core.colours import WHITE, Colour, faded
from game.core.dice import Dice
from game.ui.render import textures
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.render.texture import Texture
from game.ui.widgets.styles import PICTURE

GROUND = 132
"""The height at which feet stand."""
GATE, CAMPFIRE, SUN = 49, 232, (200, 84)
_Rgb = tuple[int, int, int]
# Each band of the sky: its top, its bottom, its colour at night and its colour at dawn.
_SKY = (
    (0, 30, (10, 8, 24), (26, 26, 74)),
    (30, 54, (14, 12, 34), (40, 40, 104)),
    (54, 72, (20, 18, 46), (78, 52, 128)),
    (72, 86, (26, 24, 58), (150, 70, 130)),
    (86, 98, (32, 32, 70), (232, 112, 100)),
    (98, GROUND, (40, 40, 80), (255, 186, 104)),
)
_STEPS = 24  # Each change of colour redraws the whole window.


def paint_sky(canvas: Canvas, dawn: float, clock: int) -> None:
    """`dawn` runs from 0 to 1."""
    dawn = round(dawn * _STEPS) / _STEPS
    for top, bottom, night, day in _SKY:
        colour = _mixed(night, day, dawn)
        canvas.box(Rect(0, top, PICTURE.width, bottom - top), colour)
        if top:
            canvas.image(_shapes()[0], Rect(0, top - 4, PICTURE.width, 4), colour)
    for index, (x, y) in enumerate(_stars()):
        if (light := 1.1 - dawn * (0.6 + y / 60)) > 0:
            twinkle = (clock // 14 + index * 5) % 23
            frame = twinkle if twinkle < 4 else 0
            canvas.sprite("ending/sparkle", (x, y), frame, tint=faded(WHITE, light))
    sun = (SUN[0], SUN[1] + round(44 * (1 - dawn)))
    canvas.cutout(textures.circle(22, 22, 255), sun, faded(colours.GOLD, 0.25 * dawn))
    canvas.cutout(textures.circle(15, 15, 255), sun, _mixed((250, 106, 94), (255, 243, 160), dawn))
    for frame, at in enumerate(((268, 74), (134, 82))):
        canvas.sprite("ending/cloud", at, frame, tint=_mixed((34, 32, 68), (250, 160, 140), dawn))
    for place in range(3 * (dawn > 0.5)):
        x = (clock // 5 + 11 * place) % 420 - 40
        if 4 < x < PICTURE.width - 4:
            at = (x, 70 + 5 * (place % 2) - 2 * place)
            canvas.sprite("ending/bird", at, clock // 9 + place, tint=colours.NIGHT)


def paint_land(canvas: Canvas, dawn: float, clock: int) -> None:
    dawn = round(dawn * _STEPS) / _STEPS
    _, mountains, hills = _shapes()
    for shape, foot, night, day in (
        (mountains, 120, (22, 20, 48), (104, 62, 116)),
        (hills, 124, (16, 18, 38), (52, 54, 92)),
    ):
        colour = _mixed(night, day, dawn)
        canvas.image(shape, Rect(0, foot - shape.height, shape.width, shape.height), colour)
        canvas.box(Rect(0, foot, PICTURE.width, GROUND - foot), colour)
    light = _mixed((130, 130, 190), (255, 236, 226), dawn)
    canvas.sprite("ending/keep", (GATE + 1, GROUND - 42), tint=light)
    for x, sunk in ((102, 8), (272, 7), (291, 1), (308, 4)):
        canvas.sprite("ending/pine", (x, GROUND - 16 + sunk), tint=light)
    canvas.box(Rect(0, GROUND, PICTURE.width, 5), _mixed((22, 50, 54), (61, 140, 75), dawn))
    canvas.box(Rect(0, GROUND + 3, PICTURE.width, 4), _mixed((16, 32, 42), (35, 87, 70), dawn))
    for index, x in enumerate((96, 121, 148, 171, 199, 254, 281)):
        canvas.sprite("ending/tuft", (x, GROUND - 1), index % 3 // 2, tint=light)
    canvas.cutout(textures.glow(28), (CAMPFIRE, GROUND - 6), WHITE)
    canvas.sprite("effects/blaze", (CAMPFIRE, GROUND - 11), clock // 6)
    canvas.sprite("ending/logs", (CAMPFIRE, GROUND - 2))
    canvas.box(PICTURE.cut_top(GROUND + 7)[1], colours.NIGHT)


def paint_fireworks(canvas: Canvas, age: int) -> None:
    """A burst every half second, each of which lasts for three times that."""
    for burst in range(max(0, age // 30 - 2), age // 30 + 1):
        dice, done = Dice.seeded("firework", burst), (age - 30 * burst) / 90
        x, y = dice.pick((116, 276)) + dice.between(-20, 20), dice.between(24, 60)
        colour = dice.pick((colours.GOLD, colours.RED, colours.GREEN, colours.BLUE, colours.VIOLET))
        for spark in range(18):
            angle, reach = spark * math.tau / 18, (20 - 7 * (spark % 2)) * (1 - (1 - done) ** 3)
            at = (x + reach * math.cos(angle), y + reach * math.sin(angle) + 8 * done * done)
            canvas.sprite("ending/sparkle", at, int(done < 0.6), tint=faded(colour, 3 - 3 * done))


def _mixed(night: _Rgb, day: _Rgb, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(night, day, strict=True))
    return red, green, blue, 255


@cache
def _shapes() -> list[Texture]:
    images = shapes.dither(), shapes.ridge(36, 3.5, True), shapes.ridge(14, 2.2, False)
    return [Texture(image) for image in images]


@cache
def _stars() -> list[tuple[int, int]]:
    dice = Dice.seeded("stars")
    return [(dice.between(4, 316), dice.between(4, 84)) for _ in range(46)]
