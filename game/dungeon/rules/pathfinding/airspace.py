"""Route-finding for bats, where a trap has a high cost (a toll) but is not impassable."""

from collections.abc import Sequence
from functools import lru_cache, partial

from game.content.tiles import Mover
from game.core.cells import Cell, Point
from game.dungeon.rules.floorplan import ROOMS_KEPT, Floorplan
from game.dungeon.rules.geometry import Box, centre, cover, crosses, nearest_in, square
from game.dungeon.rules.pathfinding.flow_field import FlowField
from game.dungeon.rules.pathfinding.nav_graph import nav_graph
from game.dungeon.rules.pathfinding.pursuit import CONTACT
from game.dungeon.rules.tuning import TRAP_MARGIN
from game.level.room import NEIGHBOURS, find_tiles

# Each toll outweighs any number of the smaller ones that a way could collect.
SWORD_TOLL = 30.0
TRAP_TOLL = 1e3
PLAYER_TOLL = 1e7
_LOOKAHEAD = 5


class Airspace:
    def __init__(self, plan: Floorplan, mover: Mover) -> None:
        self._open = plan.open_to(mover)
        self.graph = nav_graph(plan, mover & Mover.EVERYONE)
        traps = find_tiles(plan.room, lambda tile: mover & tile.shunned_by)
        self._traps = cover(traps, TRAP_MARGIN)
        tolls = {cell: TRAP_TOLL * (10 if plan.tiles[cell].harm else 1) for cell in traps}
        self.tolls = {cell: tolls.get(cell, 1.0) for cell in self.graph.cells}
        self.flight = lru_cache(maxsize=256)(partial(_flight, self.tolls))
        """Returns the `FlowField` to a goal, given extra tolls for some tiles."""

    def is_narrow(self, cell: Cell) -> bool:
        """Whether two bodies cannot pass here: the tile is part of no open 2 by 2 block."""
        x, y = cell
        return not any(
            self._open.issuperset(((x + dx, y), (x, y + dy), (x + dx, y + dy)))
            for dx in (-1, 1)
            for dy in (-1, 1)
        )

    def is_bottleneck(self, cell: Cell) -> bool:
        """Whether one body here shuts the way."""
        return self.is_narrow(cell) and len(self._open.intersection(NEIGHBOURS[cell])) <= 2

    def over_traps(self, a: Point, b: Point) -> bool:
        return crosses(self._traps, a, b)

    def is_open(self, a: Point, b: Point) -> bool:
        return self.graph.clear(a, b) and not self.over_traps(b, b)

    def can_dive(self, bat: Point, player: Point, over_traps: bool) -> bool:
        end = nearest_in(square(player, CONTACT), bat)
        return self.graph.clear(bat, end) and (over_traps or not self.over_traps(bat, end))

    def steer(self, at: Point, way: list[Cell], end: Point, dangers: Sequence[Box]) -> Point:
        """The farthest point along a way of tiles that can be flown to straight and safely."""
        points = [*map(centre, way[1 : _LOOKAHEAD + 1]), end]
        for point in reversed(points):
            risky = self.over_traps(at, point) or crosses(dangers, at, point)
            if not risky and self.graph.clear(at, point):
                return point
        return points[0] if self.graph.clear(at, points[0]) else centre(way[0])


@lru_cache(maxsize=ROOMS_KEPT)
def airspace_of(plan: Floorplan, mover: Mover) -> Airspace:
    return Airspace(plan, mover)


def _flight(
    tolls: dict[Cell, float], goal: Cell, extra: Sequence[tuple[Cell, float]] = ()
) -> FlowField:
    tolls = dict(tolls)
    for cell, toll in extra:
        tolls[cell] += toll
    return FlowField(tolls, [goal])
