"""Every kind of particle. They are only drawn, and never reach the rules."""

from typing import NamedTuple

from game.core.colours import Colour, shade


class ParticleType(NamedTuple):
    """Lengths are pixels and times are ticks. A particle goes through `shades` as it ages."""

    shades: tuple[Colour, ...]
    speed: float
    toss: float
    gravity: float
    life: int
    size: int = 2

    def tinted(self, colour: Colour | None) -> "ParticleType":
        return self._replace(shades=(shade(colour, 0.4), colour, colour)) if colour else self


def _shades(text: str) -> tuple[Colour, ...]:
    return tuple((r, g, b, 255) for r, g, b in map(bytes.fromhex, text.split()))


SPARKS = ParticleType(_shades("fff3a0 ffc93c f7892b"), 2.2, 0.3, 0.03, 12, 1)
EMBERS = ParticleType(_shades("fff3a0 ffc93c f7892b f2554a 701c38"), 0.35, 0.5, -0.015, 28, 1)
CINDERS = EMBERS._replace(speed=1.0, size=2)
BONE = ParticleType(_shades("f3e7cb f3e7cb bba386"), 1.0, 1.5, 0.16, 26)
SPLASH = ParticleType(_shades("e2e388 a3a233 a3a233"), 0.6, 1.2, 0.16, 16)
SLIME = BONE._replace(shades=_shades("8be052 8be052 3da04b"))
ICHOR = BONE._replace(shades=_shades("d562dd d562dd 9234b4"))
FUR = ParticleType(_shades("cb8850 8c5034"), 0.8, 0.6, 0.04, 28)
MIST = ParticleType(_shades("c4f4f7 6fb6f7 3c6be0"), 0.6, 0.3, -0.02, 30)
BLOOD = BONE._replace(shades=_shades("f2554a bd2c3e"), life=20)
SPLINTERS = BONE._replace(shades=_shades("cb8850 8c5034 4f2b2b"))
STEEL = BONE._replace(shades=_shades("fffdf6 c6d4e8 8797b8"))
RUBBLE = BONE._replace(shades=_shades("d3c4c2 ab99a4 7c6a82"), speed=1.3)
WARMTH = ParticleType(_shades("fff3a0 f9c79c f2554a"), 0.7, 0.7, -0.015, 34)
GLITTER = ParticleType(_shades("fffdf6 c4f4f7 fff3a0"), 0.9, 0.5, 0.01, 24, 1)
CHEER = ParticleType(_shades("fff3a0 8be052 3da04b"), 0.8, 0.6, -0.01, 26)
