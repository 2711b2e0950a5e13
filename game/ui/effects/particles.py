"""Specks that fly, and short animations that play once where something happened."""

import math
from random import Random
from typing import NamedTuple

from game.art import colours
from game.art.colours import Colour
from game.art.sheets import TILE, frames
from game.dungeon.geometry import Point
from game.ui.effects.brush import Brush
from game.ui.rect import Rect

# Every speck is a box to redraw, so a crowded room drops the oldest.
MOST_SPECKS = 48
MOST_PUFFS = 16


class Matter(NamedTuple):
    """In pixels and ticks. A speck goes through its shades as it ages."""

    shades: tuple[Colour, ...]
    speed: float
    toss: float
    gravity: float
    life: int
    size: int = 2


def _shades(text: str) -> tuple[Colour, ...]:
    return tuple((r, g, b, 255) for r, g, b in map(bytes.fromhex, text.split()))


SPARKS = Matter(_shades("fff3a0 ffc93c f7892b"), 2.2, 0.3, 0.03, 12, 1)
EMBERS = Matter(_shades("fff3a0 ffc93c f7892b f2554a 701c38"), 0.35, 0.5, -0.015, 28, 1)
CINDERS = EMBERS._replace(speed=1.0, size=2)
BONE = Matter(_shades("f3e7cb f3e7cb bba386"), 1.0, 1.5, 0.16, 26)
SLUDGE = Matter(_shades("e2e388 a3a233 a3a233"), 0.6, 1.2, 0.16, 16)
SLIME = BONE._replace(shades=_shades("8be052 8be052 3da04b"))
ICHOR = BONE._replace(shades=_shades("d562dd d562dd 9234b4"))
FUR = Matter(_shades("cb8850 8c5034"), 0.8, 0.6, 0.04, 28)
MIST = Matter(_shades("c4f4f7 6fb6f7 3c6be0"), 0.6, 0.3, -0.02, 30)
BLOOD = BONE._replace(shades=_shades("f2554a bd2c3e"), life=20)
CHEER = Matter(_shades("fff3a0 8be052 3da04b"), 0.8, 0.6, -0.01, 26)


class _Speck(NamedTuple):
    matter: Matter
    at: Point
    velocity: Point
    toss: float
    born: int
    life: int


class _Puff(NamedTuple):
    animation: str
    at: Point
    born: int
    pace: int
    tint: Colour
    grounded: bool


class Particles:
    def __init__(self, seed: int) -> None:
        self._chance = Random(seed)
        self._specks: list[_Speck] = []
        self._puffs: list[_Puff] = []
        self._clock = 0

    def __len__(self) -> int:
        return len(self._specks) + len(self._puffs)

    def advance(self, clock: int) -> None:
        self._clock = clock
        self._specks = [speck for speck in self._specks if clock - speck.born < speck.life]
        self._puffs = [p for p in self._puffs if clock - p.born < p.pace * len(frames(p.animation))]

    def spray(self, matter: Matter, at: Point, count: int, way: Point = (0, 0)) -> None:
        """Throw specks all round `at`, and more of them along `way`."""
        between = self._chance.uniform
        for _ in range(count):
            angle, speed = between(0, math.tau), matter.speed * between(0.5, 1)
            dx, dy = math.cos(angle), math.sin(angle)
            start = (at[0] + dx / 4, at[1] + dy / 6)
            velocity = (speed * (dx + 0.8 * way[0]), speed * (0.7 * dy + 0.8 * way[1]))
            life = round(matter.life * between(0.7, 1))
            toss = matter.toss * between(0.6, 1.2)
            self._specks.append(_Speck(matter, start, velocity, toss, self._clock, life))
        del self._specks[:-MOST_SPECKS]

    def puff(
        self,
        animation: str,
        at: Point,
        pace: int = 4,
        tint: Colour = colours.WHITE,
        grounded: bool = False,
    ) -> None:
        """Play an animation once. A grounded one lies under the bodies."""
        self._puffs.append(_Puff(f"effects/{animation}", at, self._clock, pace, tint, grounded))
        del self._puffs[:-MOST_PUFFS]

    def paint_ground(self, brush: Brush) -> None:
        self._paint_puffs(brush, grounded=True)

    def paint_air(self, brush: Brush) -> None:
        self._paint_puffs(brush, grounded=False)
        left, top = brush.corner
        for matter, at, (dx, dy), toss, born, life in self._specks:
            age = self._clock - born
            flown = age * (1 - age / (2 * life))  # It slows to a stop.
            height = max(-4, age * (toss - matter.gravity * age / 2))
            x, y = round(at[0] * TILE + dx * flown), round(at[1] * TILE + dy * flown - height)
            size = matter.size if 3 * age < 2 * life else 1
            shade = matter.shades[age * len(matter.shades) // life]
            brush.canvas.box(Rect(left + x, top + y, size, size), shade)

    def _paint_puffs(self, brush: Brush, grounded: bool) -> None:
        for puff in self._puffs:
            if puff.grounded == grounded:
                frame = (self._clock - puff.born) // puff.pace
                brush.put(puff.animation, puff.at, frame, tint=puff.tint)
