"""A room as a bat sees it: traps are to be avoided, but not at any price."""

from collections.abc import Sequence
from functools import lru_cache, partial

from game.core.cells import Cell
from game.dungeon.floorplan import ROOMS_KEPT, Floorplan
from game.dungeon.geometry import Box, Point, centre, cover, crosses, nearest_in, square
from game.dungeon.pathfinding.flow_field import FlowField
from game.dungeon.pathfinding.pursuit import CONTACT
from game.dungeon.tuning import TRAP_MARGIN
from game.level.room import NEIGHBOURS
from game.level.tokens import FIRE, SLUDGE, TRAPS

# Each toll outweighs any number of the smaller ones that a way could collect.
SWORD_TOLL = 30.0
TRAP_TOLL = 1e3
PLAYER_TOLL = 1e7
_TRAP_TOLLS = {SLUDGE: TRAP_TOLL, FIRE: 10 * TRAP_TOLL}
_LOOKAHEAD = 5


class Airspace:
    def __init__(self, plan: Floorplan) -> None:
        self._plan = plan
        self._graph = plan.whole
        self._traps = cover(plan.room.find(*TRAPS), TRAP_MARGIN)
        self.tolls = {cell: _TRAP_TOLLS.get(plan.room[cell], 1.0) for cell in self._graph.cells}
        self.flight = lru_cache(maxsize=256)(partial(_flight, self.tolls))
        """Ways to a goal when some tiles cost extra."""

    def is_narrow(self, cell: Cell) -> bool:
        """Whether two bodies cannot pass here: the tile is part of no open 2 by 2 block."""
        x, y = cell
        return not any(
            self._plan.floor.issuperset((Cell(x + dx, y), Cell(x, y + dy), Cell(x + dx, y + dy)))
            for dx in (-1, 1)
            for dy in (-1, 1)
        )

    def is_bottleneck(self, cell: Cell) -> bool:
        """Whether one body here shuts the way."""
        return self.is_narrow(cell) and len(self._plan.floor.intersection(NEIGHBOURS[cell])) <= 2

    def is_open(self, a: Point, b: Point) -> bool:
        return self._graph.clear(a, b)

    def over_traps(self, a: Point, b: Point) -> bool:
        return crosses(self._traps, a, b)

    def can_swoop(self, bat: Point, player: Point, over_traps: bool) -> bool:
        end = nearest_in(square(player, CONTACT), bat)
        return self._graph.clear(bat, end) and (over_traps or not self.over_traps(bat, end))

    def steer(self, at: Point, way: list[Cell], end: Point, dangers: Sequence[Box]) -> Point:
        """The farthest point along a way of tiles that can be flown to straight and safely."""
        points = [*map(centre, way[1 : _LOOKAHEAD + 1]), end]
        for point in reversed(points):
            risky = self.over_traps(at, point) or crosses(dangers, at, point)
            if not risky and self._graph.clear(at, point):
                return point
        return points[0] if self._graph.clear(at, points[0]) else centre(way[0])


@lru_cache(maxsize=ROOMS_KEPT)
def airspace_of(plan: Floorplan) -> Airspace:
    return Airspace(plan)


def _flight(
    tolls: dict[Cell, float], goal: Cell, extra: Sequence[tuple[Cell, float]] = ()
) -> FlowField:
    tolls = dict(tolls)
    for cell, toll in extra:
        tolls[cell] += toll
    return FlowField(tolls, [goal])
