"""Keeps its distance, lines up on a row or a column, draws and shoots."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import inf

from game.content.attacks import Attack
from game.core.cells import SIDES, Cell, Point, Side
from game.dungeon.rules import tuning
from game.dungeon.rules.ai.hunter import Hunter, approach
from game.dungeon.rules.ai.mind import AiContext
from game.dungeon.rules.arrows import HIT_RANGE
from game.dungeon.rules.bodies import Enemy, Signal, Stance
from game.dungeon.rules.floorplan import Floorplan
from game.dungeon.rules.geometry import ahead, bearing, cell_at, centre, distance, main_side
from game.dungeon.rules.pathfinding.flow_field import FlowField
from game.dungeon.rules.pathfinding.nav_graph import NavGraph
from game.level.reachability import line_of_fire

_NEAR_TOLL = 8.0
_OFF_MIDDLE = 0.2


@dataclass
class Archer(Hunter):
    rest: int = 0

    def act(self, me: Enemy, context: AiContext) -> None:
        self.rest = max(0, self.rest - 1)
        if me.signal:
            if context.tick >= me.signal.ends:
                context.shoot(me, me.facing)
                me.signal, me.stance, self.rest = None, Stance.STILL, me.type.rest
            return
        if not self.route or context.turn_to_plan(me):
            self.route = _way_to_a_post(me, context, self._graph)
        player = context.player.at
        gap = distance(me.at, player)
        retreating = gap < tuning.ARCHER_DISTANCE and distance(self.route[0], player) > gap + 0.2
        if retreating or not (side := _lined_up(me, context)):
            context.travel(me, self.route)
            return
        me.facing, me.stance = side, Stance.STILL
        if not self.rest:
            end = ahead(me.at, side, len(line_of_fire(context.plan.room, me.cell, side)) + 0.5)
            me.signal = Signal(Attack.SHOT, end, context.tick, context.tick + me.type.wind_up)
            me.stance = Stance.WINDING_UP


def _lined_up(me: Enemy, context: AiContext) -> Side | None:
    player = context.player
    side = main_side(player.x - me.x, player.y - me.y)
    out, off = bearing(me.at, side, player.at)
    # Near the middle of the row, or the arrow could miss its flames and threaten the next row too.
    in_line = bearing(me.at, side, centre(player.cell))[1] < _OFF_MIDDLE
    in_sight = in_line and off < HIT_RANGE and context.plan.sees(me.at, ahead(me.at, side, out))
    return side if in_sight else None


def _way_to_a_post(me: Enemy, context: AiContext, graph: NavGraph) -> list[Point]:
    player = cell_at(context.known_position)
    for least in (tuning.ARCHER_DISTANCE, 1):
        flow = _ways_to_posts(context.plan, graph, player, least)
        if flow.cost(me.cell) < inf and graph.allows(me.at):
            onward = centre(flow.onward(me.cell) or me.cell)
            return [onward if graph.clear(me.at, onward) else centre(me.cell)]
    return approach(me, context, graph)


@lru_cache(maxsize=64)
def _ways_to_posts(plan: Floorplan, graph: NavGraph, player: Cell, least: int) -> FlowField:
    tolls = {
        cell: _NEAR_TOLL if abs(cell.x - player.x) + abs(cell.y - player.y) <= 2 else 1.0
        for cell in graph.cells
    }
    return FlowField(tolls, (cell for cell in _posts(plan, player, least) if cell in tolls))


def _posts(plan: Floorplan, player: Cell, least: int) -> Iterator[Cell]:
    for side in SIDES:
        yield from line_of_fire(plan.room, player, side)[least - 1 :]
