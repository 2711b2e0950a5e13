"""A room as a graph of straight lines, for those who move at any angle.

A quickest way bends only at an obstacle's corner or at the edge of sludge. Corners are exact.
Sludge edges are sampled every half tile, as in Sun and Reif's approach to weighted regions.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import inf, sqrt, trunc

from game.core.cells import SIDES, Cell, beside
from game.dungeon.geometry import (
    EPSILON,
    HALF,
    Point,
    ahead,
    cell_at,
    centre,
    cover,
    crosses,
    distance,
    inside,
    nearest_in,
    square,
)
from game.dungeon.tuning import SLUDGE_PACE, TRAP_MARGIN
from game.level.reachability import open_cells, regions
from game.level.room import CELLS, HEIGHT, INNER, NEIGHBOURS, WIDTH, Room
from game.level.tokens import FIRE, SLUDGE

_CLEARANCE = 0.005  # Keeps a route off the very line where rounding would decide.
_FIRE_NODE_DEPTH = 0.15  # More than a tick's stride, so that a runner cannot skip the flames.
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_NEAR = 1 + HALF - EPSILON  # How near the room's edge a centre can be.


class NavGraph:
    """Where a body's centre may go when it treats the `shunned` traps as walls."""

    def __init__(self, room: Room, shunned: tuple[str, ...]) -> None:
        self.room = room
        floor = set(open_cells(room))
        self._margins = {
            cell: HALF if cell not in floor else TRAP_MARGIN if room[cell] in shunned else 0.0
            for cell in CELLS
        }
        self.cells = [cell for cell in INNER if not self._margins[cell]]
        self._regions = regions(self.cells)
        self._obstacles = [
            box
            for margin in (HALF, TRAP_MARGIN)
            for box in cover(
                (cell for cell in INNER if self._margins[cell] == margin), margin - EPSILON
            )
        ]
        self._sludge = cover((cell for cell in self.cells if room[cell] == SLUDGE), _CLEARANCE / 2)
        self.fire_nodes = list(dict.fromkeys(self._fire_nodes()))
        """Points just inside the rim of each fire. They are the first of `nodes`."""
        self.nodes = list(dict.fromkeys([*self.fire_nodes, *self._corners(), *self._slow_edges()]))
        self._from_fire: list[float] = []
        self._links: list[list[tuple[int, float]]] = []
        self._terrain = [
            [None if self._margins[Cell(x, y)] else value == SLUDGE for x, value in enumerate(row)]
            for y, row in enumerate(room.rows)
        ]

    def allows(self, point: Point) -> bool:
        return self.clear(point, point)

    def clear(self, a: Point, b: Point) -> bool:
        """Whether one at `a` can go straight to `b`."""
        in_bounds = _NEAR < b[0] < WIDTH - _NEAR and _NEAR < b[1] < HEIGHT - _NEAR
        return in_bounds and not crosses(self._obstacles, a, b)

    def price(self, a: Point, b: Point) -> float:
        """A straight line's cost in floor tiles.

        A line that wades at all is priced as wading throughout. That is never too low, and exact
        for the lines of a quickest way, which change terrain only at nodes.
        """
        if crosses(self._obstacles, a, b):
            return inf
        return distance(a, b) / (SLUDGE_PACE if crosses(self._sludge, a, b) else 1.0)

    def nearest(self, start: Point, target: Point) -> Point:
        """As near to `target` as one can come from `start`."""
        return _nearest_from(self, self._regions[cell_at(start)][0], target)

    def _find_nearest(self, region_head: Cell, target: Point) -> Point:
        region = self._regions[region_head]
        x, y = target[0] - 0.5, target[1] - 0.5
        cell = min(region, key=lambda c: ((c.x - x) * (c.x - x) + (c.y - y) * (c.y - y), c))
        spots = [
            nearest_in(square(centre(cell), 0.5 - margin - _CLEARANCE), target)
            for margin in (TRAP_MARGIN, HALF)
        ]
        return next(filter(self.allows, spots))

    def build_links(self, share: float) -> None:
        """Have that share of `links`, the costly part, built ahead of its first use."""
        # Each node is tried against all before it, so the work grows as the square.
        while len(self._links) < sqrt(share) * len(self.nodes):
            self._link_next()

    @cached_property
    def links(self) -> list[list[tuple[int, float]]]:
        """For each node, the nodes in a straight line from it and the price of each."""
        self.build_links(1.0)
        return self._links

    @cached_property
    def from_fire(self) -> list[float]:
        """For each node, how far the nearest ember is."""
        self.build_links(1.0)
        return self._from_fire

    def _link_next(self) -> None:
        terrain, links, i = self._terrain, self._links, len(self._links)
        ax, ay = a = self.nodes[i]
        links.append([])
        self._from_fire.append(
            min((distance(a, fire_node) for fire_node in self.fire_nodes), default=inf)
        )
        for j, b in enumerate(self.nodes[:i]):
            # Three samples rule out most lines: one that changes terrain is never the best.
            dx, dy = b[0] - ax, b[1] - ay
            middle = terrain[trunc(ay + dy * 0.47)][trunc(ax + dx * 0.47)]
            if (
                middle is not None
                and middle is terrain[trunc(ay + dy * 0.2)][trunc(ax + dx * 0.2)]
                and middle is terrain[trunc(ay + dy * 0.8)][trunc(ax + dx * 0.8)]
                and (price := self.price(a, b)) < inf
                and (middle or price == distance(a, b) or price < 0.1)
            ):
                links[i].append((j, price))
                links[j].append((i, price))

    def _corners(self) -> Iterator[Point]:
        margins = self._margins
        for x, y in self.cells:
            for dx, dy in _CORNERS:
                margin = margins[Cell(x + dx, y + dy)]
                if margin > max(margins[Cell(x + dx, y)], margins[Cell(x, y + dy)]):
                    yield ahead((x + 0.5, y + 0.5), (dx, dy), 0.5 - margin - _CLEARANCE)

    def _slow_edges(self) -> Iterator[Point]:
        """The middle and both ends of each edge between sludge and dry ground, on the dry side."""
        for cell in self.cells:
            for side in SIDES:
                pool = beside(cell, side)
                if self.room[cell] == SLUDGE or self.room[pool] != SLUDGE or self._margins[pool]:
                    continue
                middle = ahead(centre(cell), side, 0.5 - _CLEARANCE)
                yield middle
                for along in ((side[1], side[0]), (-side[1], -side[0])):
                    # Past the end if the pool stops here; else as far as the neighbours allow.
                    past = 0.0 if self.room[beside(pool, along)] == SLUDGE else _CLEARANCE
                    short = [-_CLEARANCE - margin for margin in (0.0, TRAP_MARGIN, HALF)]
                    ends = (ahead(middle, along, 0.5 + extra) for extra in (past, *short))
                    x, y = next(e for e in ends if self.allows(e) and not inside(self._sludge, e))
                    yield (round(x, 6), round(y, 6))

    def _fire_nodes(self) -> Iterator[Point]:
        lit: set[Point] = set()
        for cell in self.cells:
            if self.room[cell] != FIRE:
                continue
            rim = [n for n in NEIGHBOURS[cell] if not self._margins[n] and self.room[n] != FIRE]
            for dx, dy in _CORNERS:
                corner = ahead(centre(cell), (dx, dy), 0.5)
                if corner not in lit and any(distance(corner, centre(near)) < 1 for near in rim):
                    lit.add(corner)
                    depths = (_FIRE_NODE_DEPTH, HALF + _CLEARANCE)
                    yield next(filter(self.allows, (ahead(corner, (-dx, -dy), d) for d in depths)))


# Not on the ground itself, which would then be a cycle and outlive its room.
_nearest_from = lru_cache(maxsize=16)(NavGraph._find_nearest)
