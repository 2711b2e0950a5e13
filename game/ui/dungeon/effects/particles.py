"""Particles, and puffs: short animations that play once where something happened."""

import math
from random import Random
from typing import NamedTuple

from game.art.sheets import TILE, frames
from game.content.particles import ParticleType
from game.core.cells import Point
from game.core.colours import WHITE, Colour
from game.ui.dungeon.effects.painter import RoomPainter
from game.ui.render import textures

# Every particle is a box to redraw, so a crowded room drops the oldest.
MOST_PARTICLES = 48
MOST_PUFFS = 16


class _Particle(NamedTuple):
    kind: ParticleType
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
        self._random = Random(seed)
        self._particles: list[_Particle] = []
        self._puffs: list[_Puff] = []
        self._clock = 0

    def advance(self, clock: int) -> None:
        self._clock = clock
        self._particles = [each for each in self._particles if clock - each.born < each.life]
        self._puffs = [p for p in self._puffs if clock - p.born < p.pace * len(frames(p.animation))]

    def spray(self, kind: ParticleType, at: Point, count: int, way: Point = (0, 0)) -> None:
        """Throw particles all round `at`, and more of them along `way`."""
        between = self._random.uniform
        for _ in range(count):
            angle, speed = between(0, math.tau), kind.speed * between(0.5, 1)
            dx, dy = math.cos(angle), math.sin(angle)
            start = (at[0] + dx / 4, at[1] + dy / 6)
            velocity = (speed * (dx + 0.8 * way[0]), speed * (0.7 * dy + 0.8 * way[1]))
            life = round(kind.life * between(0.7, 1))
            toss = kind.toss * between(0.6, 1.2)
            self._particles.append(_Particle(kind, start, velocity, toss, self._clock, life))
        del self._particles[:-MOST_PARTICLES]

    def puff(
        self, animation: str, at: Point, pace: int, tint: Colour = WHITE, grounded: bool = False
    ) -> None:
        """Play an animation once. A grounded one lies under the bodies."""
        self._puffs.append(_Puff(f"effects/{animation}", at, self._clock, pace, tint, grounded))
        del self._puffs[:-MOST_PUFFS]

    def paint_particles(self, painter: RoomPainter) -> None:
        (left, top), image, blank = painter.corner, painter.canvas.image, textures.blank()
        for kind, at, (dx, dy), toss, born, life in self._particles:
            age = self._clock - born
            flown = age * (1 - age / (2 * life))  # It slows to a stop.
            height = max(-4, age * (toss - kind.gravity * age / 2))
            x, y = round(at[0] * TILE + dx * flown), round(at[1] * TILE + dy * flown - height)
            size = kind.size if 3 * age < 2 * life else 1
            shade = kind.shades[age * len(kind.shades) // life]
            image(blank, (left + x, top + y, size, size), shade)

    def paint_puffs(self, painter: RoomPainter, grounded: bool) -> None:
        for puff in self._puffs:
            if puff.grounded == grounded:
                frame = (self._clock - puff.born) // puff.pace
                painter.put(puff.animation, puff.at, frame, tint=puff.tint)
