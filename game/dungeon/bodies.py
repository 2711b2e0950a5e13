"""The state of the player and the enemies: position, health, fire and timers."""

from dataclasses import dataclass, field
from enum import Enum, auto

from game.content.enemies import EnemyType
from game.core.cells import DOWN, Cell, Point, Side
from game.dungeon.geometry import EPSILON
from game.dungeon.tuning import BODY, KNOCK, STUN, SWING

PLAYER_ID = 0
TOUCH = BODY + EPSILON


class Stance(Enum):
    STILL = auto()
    MOVING = auto()
    HOPPING = auto()
    WINDING_UP = auto()
    DIVING = auto()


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

    @property
    def at(self) -> Point:
        return (self.x, self.y)

    @property
    def cell(self) -> Cell:
        return Cell(int(self.x), int(self.y))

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
    safety: int = 0
    """Ticks until a touch can hurt again."""
    swing: int | None = None
    """Ticks since the swing began, or None when ready for the next."""
    struck: list[int] = field(default_factory=list)

    @property
    def swinging(self) -> bool:
        return self.swing is not None and self.swing < SWING


@dataclass(slots=True, eq=False, kw_only=True)
class Enemy(Body):
    type: EnemyType
    spawn_cell: Cell
    """Where the designer put it."""
    stun_ticks: int = 0
    """Ticks of knock-back and stun left."""
    knock: Point = (0.0, 0.0)

    def knock_back(self, way: Point) -> None:
        self.knock = way
        self.stun_ticks = KNOCK + STUN
        self.stance = Stance.STILL
