"""Keeps the enemies' route graphs in step with a room that changes.

Building a graph at once would stall a frame, so it is done a little each tick. Meanwhile enemies
use a plan that is no more open than the room. Each tick does a fixed amount of work, so a change
takes effect on the same tick on every machine.
"""

from collections.abc import Iterable

from game.content.tiles import Mover
from game.core.cells import Cell
from game.core.compiling import mypyc_attr
from game.dungeon.rules.ai.mind import GraphKind
from game.dungeon.rules.floorplan import Floorplan, Plans
from game.dungeon.rules.pathfinding.nav_graph import NavGraph, nav_graph
from game.dungeon.rules.tuning import GRACE, REROUTE_PAIRS

_NODE_TICKS = 2


@mypyc_attr(serializable=True)
class Rerouting:
    def __init__(self, kinds: list[GraphKind], plans: Plans) -> None:
        self._kinds = kinds
        self.plan = plans.now
        """The one that routes are over."""
        self.narrowed = False
        """Whether it last changed by shutting a way."""
        self._ready = plans.settled
        """Built ahead for both throws of the switch, so that a throw takes effect at once."""
        self._seen = self._served = plans
        self._building: Plans | None = None
        self._ticks = 0

    def prepare(self, plans: Plans, tick: int) -> bool:
        """Do a tick's work toward `plans`. Returns whether `plan` has changed."""
        if tick <= GRACE:
            for graph in self._searched_graphs(self._ready or (self.plan,)):
                graph.build_links(tick / GRACE)
        if plans is self._served:
            return False
        before, self.narrowed = self.plan, False
        if plans.settled and plans is not self._seen:
            self._follow_the_blocks(plans.now)
        self._seen = plans
        if self.plan is not before:  # Everyone plans afresh, which is work enough for one tick.
            return True
        if self._building is None:
            self._building, self._ticks = plans, 0
        if not (missing := self._missing(self._building)):
            self._served, self._building = self._building, None
        elif self._build(missing):
            self.plan, self._ready = self._served = self._seen = self._building
            self._building = None
        return self.plan is not before

    def _follow_the_blocks(self, now: Floorplan) -> None:
        """Take the most open of the plans that are built and lead into no block."""
        if self._building and not _air(self._building.now) <= _air(now):
            self._building = None
        self.narrowed = not _air(self.plan) <= _air(now)
        fitting = (plan for plan in (self.plan, *self._ready) if _air(plan) <= _air(now))
        self.plan = max(fitting, key=lambda plan: len(_air(plan)))
        # Blocks that rise one by one make enough plans to push these out of the cache.
        self._searched_graphs(self._ready)

    def _missing(self, plans: Plans) -> list[Floorplan]:
        built = [plan.room for plan in (self.plan, *self._ready)]
        return [*{p.room: p for p in (plans.now, *plans.settled) if p.room not in built}.values()]

    def _build(self, plans: list[Floorplan]) -> bool:
        """Returns whether their graphs are whole."""
        self._ticks += 1
        begun = [(plan, kind) for plan in plans for kind in self._kinds]
        if self._ticks <= len(begun):
            plan, kind = begun[self._ticks - 1]
            nav_graph(plan, *kind[:2])
            return False
        graphs = self._searched_graphs(plans)
        turn, part = divmod(self._ticks - len(begun) - 1, _NODE_TICKS)
        if turn < len(graphs):
            graphs[turn].find_nodes((part + 1) / _NODE_TICKS)
            return False
        pairs = sum(len(graph.nodes) * len(graph.nodes) // 2 for graph in graphs)
        tried = (self._ticks - len(begun) - _NODE_TICKS * len(graphs)) * REROUTE_PAIRS
        for graph in graphs:
            graph.build_links(min(1.0, tried / max(1, pairs)))
        return tried >= pairs

    def _searched_graphs(self, plans: Iterable[Floorplan]) -> list[NavGraph]:
        graphs = [(nav_graph(p, *k[:2]), k.searched) for p in plans for k in self._kinds]
        return list(dict.fromkeys(graph for graph, searched in graphs if searched))


def _air(plan: Floorplan) -> frozenset[Cell]:
    return plan.open_to(Mover.FLYER)
