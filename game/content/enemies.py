"""The enemy table. Each row names a `Mind` and a sprite sheet."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.content import particles
from game.content.attacks import ARROW, GLOB, Attack, Phase, Projectile
from game.content.particles import ParticleType
from game.content.tiles import Mover, Origin
from game.core import colours
from game.core.colours import Colour
from game.core.sheets import EFFECT_ART, HUD_ART, Animation, Sheet
from game.core.ticks import per_second, seconds
from game.core.words import mark, mark_plural


class Sounds(NamedTuple):
    """The names of the effects that an enemy makes."""

    wind_up: str = "windup"
    dive: str = "dive"
    """As a dive or a charge begins."""
    volley: str = "gurgle"
    leap: str = "leap"
    new_phase: str = "roar"
    """Made by a boss, when it is met and as each later phase begins."""
    slain: str = "slain"


@dataclass(frozen=True)
class EnemyType:
    code: str
    name: str
    about: str
    mind: str
    """The name of its subclass of `Mind`."""
    sheet: Sheet
    speed: float
    hint: str
    hint_priority: int = 30
    the: str = ""
    some: tuple[str, str] | None = None
    """Its nouns for the middle of a sentence. Without them it goes by its bare name."""
    cost: int = 1
    """What it takes from a generated room's budget."""
    first_depth: int | None = None
    """How deep generated rooms must be to have it. None if they never do."""
    hunts: bool = False
    """Whether it goes after the player by a route. The editor then draws that."""
    health: float = 10
    touch_damage: int = 1
    """In half hearts."""
    knock_speed: float = per_second(8)
    stun: int = seconds(0.35)
    """How long it stays still after a knock-back."""
    wind_up: int = 0
    """How long it signals a dive, a charge or a shot, unless its `phases` say."""
    rest: int = 0
    """How long it waits after a shot, or after a phase's attack."""
    phases: tuple[Phase, ...] = ()
    """In the order that they come. The `Leaper` mind needs at least one."""
    projectile: Projectile = ARROW
    shot_speed: float = 0
    recoils: bool = False
    """Whether it springs back from its own blow."""
    feints: bool = False
    """Whether it dodges the sword until it has wound up. Only the `Infame` mind can."""
    shielded: bool = False
    """Whether the sword only pushes it from the side that it faces."""
    warded: bool = False
    """Whether it can be wounded only while it burns. Fire itself and pits do it no harm."""
    boss: bool = False
    """Whether the exits stay shut while it lives, and its health is in the status bar."""
    elite: bool = False
    """Whether it is too strong to be suggested in numbers. It goes to the front of a crowd."""
    shoots: bool = False
    """Whether it shoots along rows and columns, which the editor draws."""
    mover: Mover = Mover.WALKER
    chases: bool = False
    """Whether it chases the player directly, so that a bat attacks from the other side."""
    route_colour: Colour = colours.TEXT
    debris: ParticleType = particles.BONE
    raises_dust: bool = False
    burst: Colour | None = None
    """The colour of the ring, if it dies in a burst that shakes the room."""
    hud_icon: Animation = HUD_ART / "skull"
    seal: Animation | None = None
    """What is drawn on the exits that a boss keeps shut, if that is not its `hud_icon`."""
    sounds: Sounds = Sounds()  # noqa: RUF009  It is immutable.
    music: str = ""
    """What plays in place of the theme's music while it lives."""
    since: int = 1
    """The first version of the rules that has it."""
    origin: Origin | None = None
    """Only a campaign's own rows have one."""

    @cached_property
    def flies(self) -> bool:
        return Mover.FLYER in self.mover

    @cached_property
    def shuns_traps(self) -> bool:
        return bool(self.mover & ~Mover.EVERYONE)


ROWS = (
    EnemyType(
        "K",
        mark("Skeleton"),
        mark("Wanders, rests and turns at walls."),
        the=mark("the skeleton"),
        some=mark_plural("one skeleton", "{n} skeletons"),
        first_depth=1,
        mind="Skeleton",
        sheet=Sheet("skeleton"),
        speed=per_second(1.25),
        hint=mark("Skeletons wander. A touch costs half a heart."),
    ),
    EnemyType(
        "K2",
        mark("Chasing skeleton"),
        mark("Heads straight for the player, into any trap."),
        the=mark("the chasing skeleton"),
        some=mark_plural("one chasing skeleton", "{n} chasing skeletons"),
        cost=2,
        first_depth=2,
        hunts=True,
        mind="Chaser",
        sheet=Sheet("chaser"),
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
        the=mark("the smart skeleton"),
        some=mark_plural("one smart skeleton", "{n} smart skeletons"),
        cost=3,
        first_depth=4,
        hunts=True,
        mind="SmartSkeleton",
        sheet=Sheet("smart"),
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
        the=mark("the ghost"),
        some=mark_plural("one ghost", "{n} ghosts"),
        first_depth=2,
        mind="Ghost",
        sheet=Sheet("ghost"),
        speed=per_second(1.5),
        hint=mark("Ghosts drift on diagonals and bounce off walls."),
        mover=Mover.FLYER,
        debris=particles.MIST,
    ),
    EnemyType(
        "L",
        mark("Slime"),
        mark("Moves in short random hops."),
        the=mark("the slime"),
        some=mark_plural("one slime", "{n} slimes"),
        first_depth=1,
        mind="Slime",
        sheet=Sheet("slime"),
        speed=per_second(1.25),
        hint=mark("Slimes squash down, then hop."),
        debris=particles.SLIME,
    ),
    EnemyType(
        "L2",
        mark("The Infame"),
        mark("Fast and tough. Feints, and fetches fire to hand it over."),
        the=mark("the Infame"),
        some=mark_plural("one Infame", "{n} Infames"),
        cost=7,
        first_depth=13,
        hunts=True,
        mind="Infame",
        sheet=Sheet("infame"),
        speed=per_second(6),
        hint=mark("The Infame's crouch is a feint. Wait, and swing when it rears up and growls."),
        hint_priority=64,
        health=25,
        touch_damage=2,
        knock_speed=per_second(13),
        stun=0,
        wind_up=seconds(0.6),
        recoils=True,
        feints=True,
        mover=Mover.WALKER | Mover.BOLD,
        chases=True,
        elite=True,
        route_colour=colours.VIOLET,
        debris=particles.ICHOR,
        raises_dust=True,
        burst=colours.VIOLET,
        sounds=Sounds(wind_up="growl", dive="charge"),
    ),
    EnemyType(
        "B2",
        mark("Ambush bat"),
        mark("Circles behind the player, then dives."),
        the=mark("the ambush bat"),
        some=mark_plural("one ambush bat", "{n} ambush bats"),
        cost=4,
        first_depth=8,
        hunts=True,
        mind="Bat",
        sheet=Sheet("bat"),
        speed=per_second(4.5),
        hint=mark("The bat dives at your back, often as you swing. Face its shriek at once."),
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
        the=mark("the knight"),
        some=mark_plural("one knight", "{n} knights"),
        cost=4,
        first_depth=10,
        hunts=True,
        mind="Knight",
        sheet=Sheet("knight"),
        speed=per_second(1.5),
        hint=mark("The knight's shield turns slowly. Get round it, or push it into a trap."),
        hint_priority=65,
        health=20,
        touch_damage=2,
        shielded=True,
        mover=Mover.WALKER | Mover.CAUTIOUS,
        chases=True,
        debris=particles.STEEL,
        since=2,
    ),
    EnemyType(
        "ARCHER",
        mark("Archer"),
        mark("Keeps its distance, and shoots along a row or a column."),
        the=mark("the archer"),
        some=mark_plural("one archer", "{n} archers"),
        cost=3,
        first_depth=6,
        hunts=True,
        mind="Archer",
        sheet=Sheet("archer"),
        speed=per_second(2.25),
        hint=mark("When the archer draws, step aside or cut the arrow down."),
        hint_priority=66,
        wind_up=seconds(0.7),
        rest=seconds(1.3),
        shot_speed=per_second(7),
        shoots=True,
        mover=Mover.WALKER | Mover.CAUTIOUS,
        route_colour=colours.GREEN,
        sounds=Sounds(wind_up="draw"),
        since=2,
    ),
    EnemyType(
        "KING",
        mark("The King"),
        mark("The boss. Hurt only while he burns, and he keeps the exits shut."),
        the=mark("the King"),
        some=mark_plural("one King", "{n} Kings"),
        first_depth=15,
        mind="Leaper",
        sheet=Sheet("king"),
        speed=per_second(10),
        hint=mark("The sword hurts the King only while he burns. Lure him into the fire."),
        hint_priority=67,
        health=90,
        touch_damage=2,
        stun=0,
        rest=seconds(1.3),
        phases=(
            Phase(Attack.CHARGE, seconds(0.9), patience=3, overrun=2.5),
            Phase(Attack.SLAM, seconds(1.3), patience=3, radius=1.5),
            Phase(Attack.VOLLEY, seconds(0.7), patience=1, repeats=4, least_range=2.5),
        ),
        projectile=GLOB,
        shot_speed=per_second(5),
        recoils=True,
        warded=True,
        boss=True,
        elite=True,
        debris=particles.ICHOR,
        raises_dust=True,
        burst=colours.TEXT,
        hud_icon=HUD_ART / "crown",
        seal=EFFECT_ART / "seal",
        sounds=Sounds(wind_up="growl", dive="charge", slain="dethroned"),
        music="king",
        since=2,
    ),
)
