"""The state of the player and the enemies: position, health, fire and timers."""

from dataclasses import dataclass, field
from enum import Enum, auto
from math import ceil, inf, sqrt
from typing import NamedTuple

from game.content.attacks import Attack
from game.content.enemies import EnemyType
from game.core.cells import DOWN, Cell, Point, Side
from game.dungeon.rules.geometry import EPSILON, cell_at
from game.dungeon.rules.inventory import NOTHING, Inventory
from game.dungeon.rules.tuning import BODY, KNOCK
from game.dungeon.rules.versions import Sword

PLAYER_ID = 0
TOUCH = BODY + EPSILON


class Stance(Enum):
    STILL = auto()
    MOVING = auto()
    CROUCHING = auto()
    HOPPING = auto()
    WINDING_UP = auto()
    DIVING = auto()
    CHARGING = auto()
    LEAPING = auto()
    FEINTING = auto()
    DODGING = auto()


WALKING = (Stance.MOVING, Stance.CHARGING)
_FENCING = (Stance.FEINTING, Stance.DODGING, Stance.WINDING_UP)


class Signal(NamedTuple):
    """What an enemy is seen to be about to do."""

    attack: Attack
    at: Point
    """The end of the lane, the landing place, or what it aims at."""
    began: int
    ends: int
    """Both are ticks of the room."""
    radius: float = 0
    """How far round `at` a slam will hurt."""


class Dash(NamedTuple):
    way: Side
    """It may be diagonal."""
    left: float
    """The tiles still to go."""
    began_on: Cell
    passes: Cell | None = None
    """The one cell of pit, fire or spikes that it goes over."""
    landing: Point | None = None
    """Where it clears a pit, while it is over one."""


@dataclass(slots=True, eq=False, kw_only=True)
class Body:
    id: int
    kind: str
    x: float
    y: float
    health: float
    facing: Side = DOWN
    stance: Stance = Stance.STILL
    burn: int = 0
    """Ticks of fire left."""
    dose: int = 0
    """Ticks until the fire next hurts."""
    aloft: bool = False
    """Whether it is up in the air, where it touches nothing."""

    @property
    def at(self) -> Point:
        return (self.x, self.y)

    @property
    def cell(self) -> Cell:
        return cell_at((self.x, self.y))

    def meets(self, other: "Body") -> bool:
        return abs(self.x - other.x) <= TOUCH and abs(self.y - other.y) <= TOUCH

    def among(self, others: "list[Enemy]") -> "list[Enemy]":
        """The enemies that it touches. In a crowd, calling `meets` would take most of a tick."""
        x, y = self.x, self.y
        return [o for o in others if abs(o.x - x) <= TOUCH and abs(o.y - y) <= TOUCH]

    def overlaps(self, other: "Body") -> bool:
        return abs(self.x - other.x) < BODY - EPSILON and abs(self.y - other.y) < BODY - EPSILON


@dataclass(slots=True, eq=False, kw_only=True)
class Player(Body):
    full_health: int
    sword: Sword
    inventory: Inventory = NOTHING
    safety: int = 0
    """Ticks until a touch can hurt again."""
    swing: int | None = None
    """Ticks since the swing began, or None when ready for the next."""
    struck: list[int] = field(default_factory=list)
    turned: bool = False
    """Whether this swing has been turned, which it can be once."""
    pounced_on: bool = False
    """Whether it is too late to turn round, which lasts until this swing is over."""
    attack_held: bool = False
    swing_queued: bool = False
    struck_a_switch: bool = False
    """Whether this swing has thrown one, which it can do once."""
    leaning_on: Cell | None = None
    """The sign that they are walking into. It is read again only after they let go."""
    dash: Dash | None = None
    dash_rest: int = 0
    """Ticks until the next dash can begin."""
    dash_held: bool = False
    dash_wanted: int = 0
    """Ticks for which the last press of the dash button still counts."""

    @property
    def skimming(self) -> bool:
        """Whether a dash carries them over the tile that they are on."""
        return self.dash is not None and self.dash.passes == self.cell

    @property
    def swinging(self) -> bool:
        """Whether the blade is out."""
        return self.swing is not None and self.swing < self.sword.blade_out

    @property
    def standing(self) -> bool:
        """Whether a swing keeps them from walking."""
        return self.swing is not None and self.swing < self.sword.standing

    def heal(self, amount: float = inf) -> None:
        self.health = min(self.health + amount, self.full_health)

    def faces(self, other: Body, cosine: float) -> bool:
        """`cosine` is that of the widest angle that counts."""
        dx, dy, (side_x, side_y) = other.x - self.x, other.y - self.y, self.facing
        return dx * side_x + dy * side_y > cosine * sqrt(dx * dx + dy * dy)


@dataclass(slots=True, eq=False, kw_only=True)
class Enemy(Body):
    type: EnemyType
    spawn_cell: Cell
    """Where the designer put it."""
    stun_ticks: int = 0
    """Ticks of knock-back and stun left."""
    knock: Point = (0.0, 0.0)
    signal: Signal | None = None
    spiked_at: int | None = None
    """The tick on which the spikes that last hurt it rose."""
    keeps_fire_until: int = 0
    """The tick before which it hands no fire to another enemy."""
    exposed: bool = False
    """Whether one that feints has begun a real attack, and so cannot dodge."""
    lurking: bool = False
    """Whether it holds its dive until the player swings at something else."""
    pouncing: bool = False
    """Whether its wind-up or its dive answers such a swing."""
    force: int = 1
    """How many times over its touch hurts."""
    turning_to: Side | None = None
    """The side to which its shield is about to turn."""

    @property
    def phase(self) -> int:
        """Which of its row's phases it is in, from 0. Each lasts an equal share of its health."""
        count = len(self.type.phases) or 1
        return count - max(1, ceil(self.health * count / self.type.health))

    @property
    def braced(self) -> bool:
        """Whether the sword fails to move it, so that it cannot be pinned to a wall."""
        if self.type.warded:
            return self.stance is not Stance.CHARGING
        return self.type.recoils and not self.type.feints and self.stance is Stance.WINDING_UP

    @property
    def on_guard(self) -> bool:
        """Whether it would dodge the sword."""
        return self.type.feints and not self.exposed

    @property
    def fencing(self) -> bool:
        """Whether it is in a feint, or the dodge or wind-up that ends one."""
        return self.type.feints and self.stance in _FENCING

    def spares(self, player: Player) -> bool:
        """Whether its touch is harmless. One that feints may be backed against a wall."""
        is_reeling = self.stun_ticks > 0 and self.id in player.struck
        return self.fencing or (self.type.feints and is_reeling)

    @property
    def out_of_reach(self) -> bool:
        return self.aloft and self.stance in (Stance.MOVING, Stance.LEAPING)

    def wound(self, damage: float) -> bool:
        """Take the damage unless a ward stops it. A wound puts out a warded enemy's flames."""
        if self.type.warded:
            if not self.burn:
                return False
            self.burn = 0
        self.health -= damage
        return True

    def daze(self, ticks: int) -> None:
        self.signal, self.force = None, 1
        self.exposed = self.lurking = self.pouncing = False
        self.knock, self.stun_ticks, self.stance = (0.0, 0.0), ticks, Stance.STILL

    def knock_back(self, way: Point) -> None:
        self.daze(KNOCK + self.type.stun)
        self.knock = way


NOBODY = Body(id=-1, kind="", x=-inf, y=-inf, health=0)
"""For a move that no other body can stop."""
