"""Takes the quickest way, and goes through fire when that pays. `Guard` does its fencing."""

from dataclasses import dataclass, field, replace
from math import inf
from typing import Self

from game.core.cells import Point
from game.dungeon.rules.ai.forecast import bypass, forecast, survives
from game.dungeon.rules.ai.guard import Guard
from game.dungeon.rules.ai.hunter import Hunter, approach
from game.dungeon.rules.ai.mind import AiContext, GraphKind
from game.dungeon.rules.bodies import Enemy, Stance
from game.dungeon.rules.geometry import distance, main_side, nearest_in, square
from game.dungeon.rules.pathfinding.pursuit import CONTACT, pursuit
from game.dungeon.rules.tuning import (
    CHARGE_RANGE,
    FETCH_DELIVERY,
    FETCH_DETOUR,
    GRACE,
    LUNGE_SPEED,
    SHORTCUT_GAIN,
)

_SIGHT_RANGE = 1.5
_ROUSED = GRACE // 3


@dataclass
class Infame(Hunter):
    daring: bool = False
    """Whether its route was chosen in spite of fire, or for it."""
    wound: int | None = None
    """Ticks of winding up so far, or None if it is not due to."""
    guard: Guard = field(default_factory=Guard)

    def copy(self) -> Self:
        clone = super().copy()
        clone.guard = replace(self.guard)
        return clone

    def graphs(self, me: Enemy) -> list[GraphKind]:
        return [*super().graphs(me), GraphKind(me.type.mover, through_fire=True)]

    def idle(self, me: Enemy, context: AiContext) -> None:
        if me.type.recoils and not me.type.feints and context.tick > _ROUSED:
            me.stance = Stance.WINDING_UP  # It may start within a stride of the door.

    def plan_ahead(self, me: Enemy, context: AiContext) -> None:
        self.copy()._plan(me, context)

    def cancel_plans(self) -> None:
        super().cancel_plans()
        self.daring, self.wound, self.guard = False, 0, Guard()

    def act(self, me: Enemy, context: AiContext) -> None:
        player = context.player
        if me.type.feints:
            if self.guard.take_turn(me, context, passing_by=self.daring and not me.burn):
                self.route = []
                return
        elif me.type.recoils and self.wound is not None and self.wound < me.type.wind_up:
            self.wound += 1
            me.stance, me.facing = Stance.WINDING_UP, main_side(player.x - me.x, player.y - me.y)
            return
        if not self.route or context.turn_to_plan(me):
            self._plan(me, context)
        if len(self.route) == 1:
            self._close_in(me, context)
        context.travel(me, self.route, LUNGE_SPEED if self.guard.lunging else None)
        near = distance((me.x, me.y), (player.x, player.y)) < CHARGE_RANGE
        if near and (me.stance is Stance.MOVING or me.meets(player)):
            me.stance = Stance.CHARGING

    def _close_in(self, me: Enemy, context: AiContext) -> None:
        """The known position lags a running player, so the last stretch goes by sight."""
        at = me.at
        aim = nearest_in(square(context.player.at, CONTACT), at)
        graph = context.graph(me, through_fire=True) if self.daring and me.burn else self._graph
        if (price := graph.price(at, aim)) <= _SIGHT_RANGE or price <= distance(at, aim):
            self.route = [aim]

    def _plan(self, me: Enemy, context: AiContext) -> None:
        plan, fireless = context.plan, self._graph
        has_fire = context.graph(me, through_fire=True) is not fireless
        at_the_fire = not fireless.allows(me.at)
        if self.daring and at_the_fire and not me.burn and len(self.route) > 1:
            return  # One step from the fire, it is too late to compare routes round it.
        committed = plan.under(me.x, me.y).ignites or (self.daring and bool(me.burn))
        ways_round = pursuit(fireless, context.known_position)
        safe = None if committed else ways_round.route(me.at)
        fiery = None
        if has_fire and (self.daring or committed or not at_the_fire):
            fiery = _through_fire(me, context, safe.cost if safe else inf)
        if committed and not fiery:
            safe = ways_round.route(me.at)
        self.daring = fiery is not None
        self.route = fiery or (safe.points if safe else approach(me, context, fireless))


def _through_fire(me: Enemy, context: AiContext, way_round: float) -> list[Point] | None:
    """A route through fire that is better than a safe route costing `way_round`, or None."""
    graph = context.graph(me, through_fire=True)
    ways, speed = pursuit(graph, context.known_position), me.type.speed
    if way_round - ways.least_cost(me.at) > SHORTCUT_GAIN * speed:
        quickest = ways.route(me.at)
        if quickest is None:
            return None
        shortcut = way_round - quickest.cost > SHORTCUT_GAIN * speed
        if shortcut and survives(me, quickest, context.plan):
            return quickest.points
    if me.burn or context.player.burn:
        return None
    fetch = ways.route_by_fire(me.at, way_round + FETCH_DETOUR * speed, FETCH_DELIVERY * speed)
    points = fetch and bypass(me.at, fetch.points, context.known_position, graph)
    if not points:
        return None
    run = forecast(me, points, context.plan)
    in_time = run.caught is not None and run.ticks - run.caught <= FETCH_DELIVERY
    worth_it = run.ticks - way_round / speed <= FETCH_DETOUR
    return points if run.survives and in_time and worth_it else None
