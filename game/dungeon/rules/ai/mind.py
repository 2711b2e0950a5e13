"""`Mind`, the base class of enemy AI, and `AiContext`, through which it senses and moves."""

from copy import copy
from dataclasses import dataclass, field
from math import trunc
from typing import NamedTuple, Self

from game.content.tiles import Mover
from game.core.cells import Point
from game.core.compiling import mypyc_attr
from game.core.dice import Dice
from game.dungeon.rules.arrows import Arrow
from game.dungeon.rules.bodies import NOBODY, Enemy, Player, Stance
from game.dungeon.rules.events import Event, Shot
from game.dungeon.rules.floorplan import Floorplan
from game.dungeon.rules.geometry import EPSILON, main_side
from game.dungeon.rules.movement import follow, slide
from game.dungeon.rules.pathfinding.nav_graph import NavGraph, nav_graph
from game.dungeon.rules.tuning import REPLAN
from game.dungeon.rules.versions import Rules

MINDS: dict[str, type["Mind"]] = {}
"""Every subclass of `Mind`, by its name."""
_MOVING, _STILL = Stance.MOVING, Stance.STILL  # Python 3.11 is slow to look up an enum's members.


class GraphKind(NamedTuple):
    mover: Mover
    through_fire: bool = False
    searched: bool = True
    """False if it is only asked for straight lines, which need no links."""


@dataclass(slots=True)
class AiContext:
    rules: Rules
    plan: Floorplan
    player: Player
    enemies: list[Enemy]
    dice: Dice
    known_position: Point
    """Where the player was a moment ago. Hunters all plan toward it, and so share one search."""
    tick: int = 0
    arrows: list[Arrow] = field(default_factory=list)
    happened: list[Event] = field(default_factory=list)
    blows: list[Enemy] = field(default_factory=list)
    """The enemies that hurt the player in this tick without touching them."""
    _chasers: list[Enemy] | None = None

    def begin_turns(self) -> None:
        self.happened, self.blows, self._chasers = [], [], None

    def chasers(self) -> list[Enemy]:
        """Found once a tick. If each bat looked through all the enemies, a swarm would be slow."""
        if self._chasers is None:
            self._chasers = [enemy for enemy in self.enemies if enemy.type.chases]
        return self._chasers

    def shoot(self, me: Enemy, way: Point) -> None:
        self.arrows.append(Arrow(me.at, way, me.type.shot_speed, me.id, me.kind))
        self.happened.append(Shot(me.at, me.kind))

    def turn_to_plan(self, me: Enemy) -> bool:
        """Enemies take turns, so that their planning is spread over the ticks."""
        return (self.tick + me.id) % REPLAN == 0

    def graph(self, me: Enemy, through_fire: bool = False) -> NavGraph:
        return nav_graph(self.plan, me.type.mover, through_fire)

    def push(self, me: Enemy, way: Point, speed: float | None = None) -> tuple[bool, bool]:
        """Step blindly along the unit `way`, and say which axes were stopped."""
        dx, dy = way
        stride = (speed or me.type.speed) * self.plan.rows[trunc(me.y)][trunc(me.x)].pace
        me.stance, me.facing = _MOVING, main_side(dx, dy)
        barriers = self.plan.barriers(me.type.mover)
        return slide(me, dx * stride, dy * stride, barriers, (self.player,))

    def travel(self, me: Enemy, route: list[Point], speed: float | None = None) -> None:
        """Step along a route that is clear of walls. Standing still, watch the player."""
        x, y = me.x, me.y
        in_the_way = NOBODY if me.aloft else self.player
        pace = self.plan.rows[trunc(y)][trunc(x)].pace
        follow(me, route, (speed or me.type.speed) * pace, in_the_way)
        dx, dy = me.x - x, me.y - y
        if abs(dx) + abs(dy) > EPSILON:
            me.stance, me.facing = _MOVING, main_side(dx, dy)
        else:
            me.stance, me.facing = _STILL, main_side(self.player.x - x, self.player.y - y)


@mypyc_attr(serializable=True)
class Mind:
    """One enemy's AI, with the state that it keeps between ticks."""

    def __init_subclass__(cls) -> None:
        MINDS[cls.__name__] = cls

    def copy(self) -> Self:
        return copy(self)

    def begin(self, me: Enemy, context: AiContext) -> None:
        """Called when the room is entered, and whenever `context.plan` has changed."""

    def graphs(self, me: Enemy) -> list[GraphKind]:
        """The route graphs that it uses, so that they can be built ahead of time."""
        return []

    def follows(self) -> bool:
        """Whether all that it does is walk to the player, so that a `Crowd` can do it instead."""
        return False

    def idle(self, me: Enemy, context: AiContext) -> None:
        """Called in place of `act` in a room's first moments."""

    def plan_ahead(self, me: Enemy, context: AiContext) -> None:
        """Called just before the enemies wake, to fill the caches. It must change nothing else."""

    def look_over(self, me: Enemy, plan: Floorplan) -> None:
        """Fill the caches for a plan that a switch may bring. It must change nothing else."""
        plan.barriers(me.type.mover)

    def cancel_plans(self) -> None:
        """Called while the enemy is knocked back or stunned, which makes its plans stale."""

    def forget_way(self, me: Enemy) -> None:
        """Called when blocks have risen, perhaps across the way that it was going."""

    def nudged(self, me: Enemy, context: AiContext) -> None:
        """Called after the enemy is moved aside for another, maybe off a line that was clear."""

    def act(self, me: Enemy, context: AiContext) -> None:
        raise NotImplementedError
