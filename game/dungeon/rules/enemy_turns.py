"""The enemies of a room, and their turn in a tick."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from game.dungeon.rules import events, tuning
from game.dungeon.rules.ai.mind import MINDS, AiContext
from game.dungeon.rules.bodies import Enemy, Player, Stance
from game.dungeon.rules.events import Event
from game.dungeon.rules.floorplan import Floorplan
from game.dungeon.rules.geometry import HALF, cell_at, centre
from game.dungeon.rules.movement import slide
from game.dungeon.rules.pathfinding.nav_graph import NavGraph, nav_graph
from game.dungeon.rules.spacing import keep_apart

_NODE_TICKS = 2


class EnemyTurns:
    def __init__(self, context: AiContext) -> None:
        self.context = context
        self._minds = {enemy.id: MINDS[enemy.type.mind]() for enemy in context.enemies}
        self._next_plan, self._rerouting = context.plan, 0
        kinds = (kind for e in context.enemies for kind in self._minds[e.id].graphs(e))
        self._graph_kinds = list(dict.fromkeys(kinds))
        self._begin()

    def copy(self, player: Player) -> "EnemyTurns":
        clone, context = copy(self), self.context
        enemies, dice = [replace(enemy) for enemy in context.enemies], replace(context.dice)
        clone.context = replace(
            context, player=player, enemies=enemies, dice=dice, arrows=context.arrows[:]
        )
        clone._minds = {enemy.id: self._minds[enemy.id].copy() for enemy in enemies}
        return clone

    def prepare(self, plan: Floorplan) -> None:
        """Build routes a little each tick, as all at once would stall a frame."""
        context = self.context
        if context.tick <= tuning.GRACE:
            for graph in self._searched_graphs(context.plan):
                graph.build_links(context.tick / tuning.GRACE)
            for enemy in context.enemies:
                self._minds[enemy.id].idle(enemy, context)
        if self._rerouting or plan is not context.plan:
            self._next_plan = self._next_plan if self._rerouting else plan
            self._reroute()

    def plan_ahead(self) -> None:
        """Start a third of the searches a tick before the enemies wake, to spread the work."""
        for enemy in self.context.enemies[::3]:
            self._minds[enemy.id].plan_ahead(enemy, self.context)

    def _reroute(self) -> None:
        """Build routes for a way that has opened. Until then enemies use the old, safe plan.

        Each tick does a fixed amount of work, so it ends on the same tick on every machine.
        """
        plan, kinds = self._next_plan, self._graph_kinds
        self._rerouting += 1
        if self._rerouting <= len(kinds):
            nav_graph(plan, *kinds[self._rerouting - 1][:2])
            return
        graphs = self._searched_graphs(plan)
        turn, part = divmod(self._rerouting - len(kinds) - 1, _NODE_TICKS)
        if turn < len(graphs):
            graphs[turn].find_nodes((part + 1) / _NODE_TICKS)
            return
        pairs = sum(len(graph.nodes) * len(graph.nodes) // 2 for graph in graphs)
        tried = (self._rerouting - len(kinds) - _NODE_TICKS * len(graphs)) * tuning.REROUTE_PAIRS
        for graph in graphs:
            graph.build_links(min(1.0, tried / max(1, pairs)))
        if tried >= pairs:
            self.context.plan, self._rerouting = plan, 0
            self._begin()

    def _searched_graphs(self, plan: Floorplan) -> list[NavGraph]:
        graphs = [(nav_graph(plan, *kind[:2]), kind.searched) for kind in self._graph_kinds]
        return list(dict.fromkeys(graph for graph, searched in graphs if searched))

    def take(self) -> Iterator[Event]:
        context, minds = self.context, self._minds
        context.happened, context.blows = [], []
        for enemy in context.enemies:
            mind = minds[enemy.id]
            if enemy.stun_ticks:
                mind.cancel_plans()
                self._reel(enemy)
                continue
            stance = enemy.stance
            mind.act(enemy, context)
            if enemy.stance is not stance:
                if enemy.stance is Stance.WINDING_UP:
                    yield events.WoundUp(enemy.at, enemy.kind)
                elif enemy.stance in (Stance.DIVING, Stance.CHARGING, Stance.LEAPING):
                    yield events.Dived(enemy.at, enemy.kind)
        yield from context.happened
        for enemy in keep_apart(context):
            minds[enemy.id].nudged(enemy, context)

    def _begin(self) -> None:
        for enemy in self.context.enemies:
            self._minds[enemy.id].begin(enemy, self.context)

    def _reel(self, enemy: Enemy) -> None:
        plan, (dx, dy) = self.context.plan, enemy.knock
        enemy.stun_ticks -= 1
        if enemy.stun_ticks < enemy.type.stun:
            return
        stride = enemy.type.knock_speed * plan.under(enemy.x, enemy.y).pace
        barriers = plan.barriers(enemy.type.mover)
        stopped = slide(enemy, dx * stride, dy * stride, barriers, [self.context.player])
        for is_stopped, way_x, way_y in ((stopped[0], dx, 0), (stopped[1], 0, dy)):
            if is_stopped and not enemy.type.flies and not enemy.type.warded:
                reach = (HALF + 0.01) / abs(way_x + way_y)
                brink = cell_at((enemy.x + way_x * reach, enemy.y + way_y * reach))
                if plan.tiles[brink].bottomless:
                    (enemy.x, enemy.y), enemy.health = centre(brink), 0
                    return
