"""The enemy table. Each has a `Mind` in `game.dungeon.ai` and a sprite sheet in `assets/art`."""

from dataclasses import dataclass
from functools import cached_property

from game.content import particles
from game.content.particles import ParticleType
from game.content.tiles import Mover
from game.core import colours
from game.core.colours import Colour
from game.core.ticks import per_second, seconds
from game.core.words import mark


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
    touch_damage: int = 1
    """In half hearts."""
    knock_speed: float = per_second(8)
    stun: int = seconds(0.35)
    """How long it stays still after a knock-back."""
    wind_up: int = 0
    """How long it signals a dive or a charge."""
    recoils: bool = False
    """Whether it springs back from its own blow, and follows every knock-back with a wind-up."""
    shielded: bool = False
    """Whether the sword only pushes it from the side that it faces."""
    warded: bool = False
    """Whether it can be wounded only while it burns. Fire itself and pits do it no harm."""
    seals_exits: bool = False
    shoots: bool = False
    """Whether it shoots along rows and columns, which the editor draws."""
    mover: Mover = Mover.WALKER
    chases: bool = False
    """Whether it chases the player directly, so that a bat attacks from the other side."""
    route_colour: Colour | None = None
    """The colour in which the editor draws its route to the player. None if it only wanders."""
    debris: ParticleType = particles.BONE
    boss: bool = False
    """Whether it raises dust as it runs, and bursts when it dies."""

    @cached_property
    def flies(self) -> bool:
        return Mover.FLYER in self.mover

    @cached_property
    def shuns_traps(self) -> bool:
        return bool(self.mover & ~Mover.EVERYONE)


_ROWS = (
    EnemyType(
        "K",
        mark("Skeleton"),
        mark("Wanders, rests and turns at walls."),
        mind="Skeleton",
        sheet="skeleton",
        speed=per_second(1.25),
        hint=mark("Skeletons wander. A touch costs half a heart."),
    ),
    EnemyType(
        "K2",
        mark("Chasing skeleton"),
        mark("Heads straight for the player, into any trap."),
        mind="Chaser",
        sheet="chaser",
        speed=per_second(3),
        hint=mark("The chasing skeleton runs straight at you, into walls and fire alike."),
        hint_priority=61,
        chases=True,
        route_colour=colours.RED,
    ),
    EnemyType(
        "K3",
        mark("Smart skeleton"),
        mark("Takes the shortest way round walls and traps."),
        mind="SmartSkeleton",
        sheet="smart",
        speed=per_second(3.25),
        hint=mark("The smart skeleton goes round traps, and takes a whole heart."),
        hint_priority=62,
        touch_damage=2,
        mover=Mover.WALKER | Mover.CAUTIOUS,
        chases=True,
        route_colour=colours.BLUE,
    ),
    EnemyType(
        "G",
        mark("Ghost"),
        mark("Drifts on diagonals and bounces off walls."),
        mind="Ghost",
        sheet="ghost",
        speed=per_second(1.5),
        hint=mark("Ghosts drift on diagonals and bounce off walls."),
        mover=Mover.FLYER,
        debris=particles.MIST,
    ),
    EnemyType(
        "L",
        mark("Slime"),
        mark("Moves in short random hops."),
        mind="Slime",
        sheet="slime",
        speed=per_second(1.25),
        hint=mark("Slimes squash down, then hop."),
        debris=particles.SLIME,
    ),
    EnemyType(
        "L2",
        mark("The Infame"),
        mark("Fast and tough. Fetches fire to hand it over."),
        mind="Infame",
        sheet="infame",
        speed=per_second(6),
        hint=mark("The Infame takes three hits. Wait for each charge, then swing."),
        hint_priority=64,
        health=25,
        touch_damage=2,
        # Far enough that a swing in answer to its charge is in time, and soon enough back that
        # it arrives between two swings of a held key.
        knock_speed=per_second(13),
        stun=0,
        wind_up=seconds(0.3),
        recoils=True,
        mover=Mover.WALKER | Mover.BOLD,
        chases=True,
        route_colour=colours.VIOLET,
        debris=particles.ICHOR,
        boss=True,
    ),
    EnemyType(
        "B2",
        mark("Ambush bat"),
        mark("Circles behind the player, then dives."),
        mind="Bat",
        sheet="bat",
        speed=per_second(4.5),
        hint=mark("The bat dives at your back. When it shrieks, turn and swing."),
        hint_priority=63,
        touch_damage=2,
        wind_up=seconds(0.5),
        mover=Mover.FLYER | Mover.CAUTIOUS,
        route_colour=colours.GOLD,
        debris=particles.FUR,
    ),
    EnemyType(
        "KNIGHT",
        mark("Knight"),
        mark("Slow. Its shield stops the sword from the front."),
        mind="Knight",
        sheet="knight",
        speed=per_second(1.5),
        hint=mark("The knight's shield turns slowly. Get round it, or push it into a trap."),
        hint_priority=65,
        health=20,
        touch_damage=2,
        shielded=True,
        mover=Mover.WALKER | Mover.CAUTIOUS,
        chases=True,
        route_colour=colours.TEXT,
        debris=particles.STEEL,
    ),
    EnemyType(
        "ARCHER",
        mark("Archer"),
        mark("Keeps its distance, and shoots along a row or a column."),
        mind="Archer",
        sheet="archer",
        speed=per_second(2.25),
        hint=mark("When the archer draws, step aside or cut the arrow down."),
        hint_priority=66,
        wind_up=seconds(0.7),
        shoots=True,
        mover=Mover.WALKER | Mover.CAUTIOUS,
        route_colour=colours.GREEN,
    ),
    EnemyType(
        "KING",
        mark("The King"),
        mark("The boss. Hurt only while he burns, and he keeps the exits shut."),
        mind="King",
        sheet="king",
        speed=per_second(10),
        hint=mark("The sword hurts the King only while he burns. Lure him into the fire."),
        hint_priority=67,
        health=90,
        touch_damage=2,
        stun=0,
        wind_up=seconds(0.9),
        recoils=True,
        warded=True,
        seals_exits=True,
        debris=particles.ICHOR,
        boss=True,
    ),
)
ENEMIES = {enemy.code: enemy for enemy in _ROWS}
