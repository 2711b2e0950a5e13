"""The enemy table. Each has a `Mind` in `game.dungeon.ai` and a sprite sheet in `assets/art`."""

from dataclasses import dataclass

from game.content import particles
from game.content.particles import ParticleType
from game.content.tiles import Mover
from game.core import colours
from game.core.colours import Colour
from game.core.ticks import per_second


@dataclass(frozen=True, eq=False)
class EnemyType:
    code: str
    name: str
    about: str
    mind: str
    """The name of its subclass of `Mind`."""
    sheet: str
    speed: float
    hint: str
    hint_priority: int = 30
    health: float = 10
    mover: Mover = Mover.WALKER
    chases: bool = False
    """Whether it chases the player directly, so that a bat attacks from the other side."""
    route_colour: Colour | None = None
    """The colour in which the editor draws its route to the player. None if it only wanders."""
    debris: ParticleType = particles.BONE
    boss: bool = False
    """Whether it raises dust as it runs, and bursts when it dies."""


_ROWS = (
    EnemyType(
        "K",
        "Skeleton",
        "Wanders, rests and turns at walls.",
        mind="Skeleton",
        sheet="skeleton",
        speed=per_second(1.25),
        hint="Skeletons wander. A touch costs half a heart.",
    ),
    EnemyType(
        "K2",
        "Chasing skeleton",
        "Heads straight for the player, into any trap.",
        mind="Chaser",
        sheet="chaser",
        speed=per_second(2.5),
        hint="The chasing skeleton runs straight at you, into walls and fire alike.",
        hint_priority=61,
        chases=True,
        route_colour=colours.RED,
    ),
    EnemyType(
        "K3",
        "Smart skeleton",
        "Takes the shortest way round walls and traps.",
        mind="SmartSkeleton",
        sheet="smart",
        speed=per_second(2.5),
        hint="The smart skeleton walks round walls and traps.",
        hint_priority=62,
        mover=Mover.WALKER | Mover.CAUTIOUS,
        chases=True,
        route_colour=colours.BLUE,
    ),
    EnemyType(
        "G",
        "Ghost",
        "Drifts on diagonals and bounces off walls.",
        mind="Ghost",
        sheet="ghost",
        speed=per_second(1.5),
        hint="Ghosts drift on diagonals and bounce off walls.",
        mover=Mover.FLYER,
        debris=particles.MIST,
    ),
    EnemyType(
        "L",
        "Slime",
        "Moves in short random hops.",
        mind="Slime",
        sheet="slime",
        speed=per_second(1.25),
        hint="Slimes hop without warning. Leave them room.",
        debris=particles.SLIME,
    ),
    EnemyType(
        "L2",
        "The Infame",
        "Fast and tough. Fetches fire to hand it over.",
        mind="Infame",
        sheet="infame",
        speed=per_second(6),
        hint="The Infame outruns you, takes three hits, and fetches fire.",
        hint_priority=64,
        health=25,
        mover=Mover.WALKER | Mover.BOLD,
        chases=True,
        route_colour=colours.VIOLET,
        debris=particles.ICHOR,
        boss=True,
    ),
    EnemyType(
        "B2",
        "Ambush bat",
        "Circles behind the player, then dives.",
        mind="Bat",
        sheet="bat",
        speed=per_second(3.5),
        hint="The bat dives at your back. When it shrieks, turn and swing.",
        hint_priority=63,
        mover=Mover.FLYER | Mover.CAUTIOUS,
        route_colour=colours.GOLD,
        debris=particles.FUR,
    ),
)
ENEMIES = {enemy.code: enemy for enemy in _ROWS}
