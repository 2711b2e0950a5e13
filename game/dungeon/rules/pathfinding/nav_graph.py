"""A room as a visibility graph, for enemies that move at any angle.

A quickest way bends only at an obstacle's corner or where the pace changes. Corners are exact.
The edges of slow tiles are sampled every half tile, as in Sun and Reif's weighted regions.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from math import dist, inf, sqrt, trunc
from typing import TypeVar

from game.content.tiles import Mover, Tile
from game.core.cells import SIDES, Cell, Point, beside
from game.dungeon.rules.floorplan import PLANS_KEPT, Floorplan
from game.dungeon.rules.geometry import (
    EPSILON,
    HALF,
    ahead,
    cell_at,
    centre,
    cover,
    distance,
    inside,
    nearest_in,
    square,
)
from game.dungeon.rules.pathfinding.ground import Ground
from game.dungeon.rules.tuning import TRAP_MARGIN
from game.level.reachability import regions
from game.level.room import CELLS, HEIGHT, INNER, NEIGHBOURS, WIDTH

_T = TypeVar("_T")
_CLEARANCE = 0.005  # Keeps a route off the very line where rounding would decide.
_FIRE_NODE_DEPTH = 0.15  # More than a tick's stride, so that a runner cannot skip the flames.
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))


class NavGraph(Ground):
    """Where a body's centre may go. It must stay `margins[cell]` from each cell; 0 is open."""

    def __init__(self, tiles: dict[Cell, Tile], margins: dict[Cell, float]) -> None:
        self.tiles, self.margins = tiles, margins
        self.cells = [cell for cell in INNER if not margins[cell]]
        self._regions = regions(self.cells)
        obstacles = [
            (0.0, box)
            for margin in (HALF, TRAP_MARGIN)
            for box in cover((cell for cell in INNER if margins[cell] == margin), margin - EPSILON)
        ]
        self._slow = [
            (pace, box)
            for pace in {tiles[cell].pace for cell in self.cells} - {1.0}
            for box in cover((c for c in self.cells if tiles[c].pace == pace), _CLEARANCE / 2)
        ]
        super().__init__(obstacles + self._slow)
        self.fire_nodes = list(dict.fromkeys(self._fire_nodes()))
        """Points just inside the rim of each fire. They are the first of `nodes`."""
        self._nodes, self._cells_done = [*self.fire_nodes, *self._corners()], 0
        self._all_nodes: list[Point] | None = None
        self._links: list[list[tuple[int, float]]] = []
        self._paces = _by_row([None if margins[cell] else tiles[cell].pace for cell in CELLS])

    def nearest(self, start: Point, target: Point) -> Point:
        """The point nearest to `target` that can be reached from `start`."""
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

    def find_nodes(self, share: float) -> None:
        """Find that share of the nodes on slow ground, ahead of their first use."""
        while self._cells_done < share * len(self.cells):
            self._nodes += self._slow_edges(self.cells[self._cells_done])
            self._cells_done += 1

    @property
    def nodes(self) -> list[Point]:
        if self._all_nodes is None:
            self.find_nodes(1.0)
            self._all_nodes = list(dict.fromkeys(self._nodes))
        return self._all_nodes

    def build_links(self, share: float) -> None:
        """Build that share of `links`, the costly part, ahead of its first use."""
        # Each node is tried against all before it, so the work grows as the square.
        while len(self._links) < sqrt(share) * len(self.nodes):
            self._link_next()

    @property
    def links(self) -> list[list[tuple[int, float]]]:
        """For each node, the nodes in a straight line from it and the price of each."""
        self.build_links(1.0)
        return self._links

    def gaps_from(self, point: Point) -> list[float]:
        """How far each node is. Only for bounds, as the last digit may differ between systems."""
        return list(map(dist, self.nodes, repeat(point)))

    def least_by_fire(self, a: Point, b: Point) -> float:
        """A lower bound on the cost of any way from `a` to `b` through a fire node."""
        return min([dist(a, node) + dist(node, b) for node in self.fire_nodes], default=inf)

    def _link_next(self) -> None:
        paces, links, i = self._paces, self._links, len(self._links)
        ax, ay = a = self.nodes[i]
        links.append([])
        for j, b in enumerate(self.nodes[:i]):
            # Three samples rule out most lines: one that changes pace is never the best.
            dx, dy = b[0] - ax, b[1] - ay
            middle = paces[trunc(ay + dy * 0.47)][trunc(ax + dx * 0.47)]
            if (
                middle is not None
                and middle == paces[trunc(ay + dy * 0.2)][trunc(ax + dx * 0.2)]
                and middle == paces[trunc(ay + dy * 0.8)][trunc(ax + dx * 0.8)]
                and (price := self.price(a, b)) < inf
                and (middle < 1 or price == distance(a, b) or price < 0.1)
            ):
                links[i].append((j, price))
                links[j].append((i, price))

    def _corners(self) -> Iterator[Point]:
        rows = _by_row([self.margins[cell] for cell in CELLS])
        for x, y in self.cells:
            for dx, dy in _CORNERS:
                margin = rows[y + dy][x + dx]
                if margin > rows[y][x + dx] and margin > rows[y + dy][x]:
                    yield ahead((x + 0.5, y + 0.5), (dx, dy), 0.5 - margin - _CLEARANCE)

    def _slow_edges(self, cell: Cell) -> Iterator[Point]:
        """The middle and both ends of each edge where the pace changes, on the quicker side."""
        pace = self.tiles[cell].pace
        for side in SIDES:
            pool = beside(cell, side)
            if self.tiles[pool].pace >= pace or self.margins[pool]:
                continue
            middle = ahead(centre(cell), side, 0.5 - _CLEARANCE)
            yield middle
            slower = [box for other, box in self._slow if other < pace]
            for along in ((side[1], side[0]), (-side[1], -side[0])):
                # Past the end if the pool stops here; else as far as the neighbours allow.
                past = 0.0 if self.tiles[beside(pool, along)].pace < pace else _CLEARANCE
                short = [-_CLEARANCE - margin for margin in (0.0, TRAP_MARGIN, HALF)]
                ends = (ahead(middle, along, 0.5 + extra) for extra in (past, *short))
                x, y = next(e for e in ends if self.allows(e) and not inside(slower, e))
                yield (round(x, 6), round(y, 6))

    def _fire_nodes(self) -> Iterator[Point]:
        lit: set[Point] = set()
        fires = dict.fromkeys(cell for cell in self.cells if self.tiles[cell].ignites)
        for cell in fires:
            rim = [n for n in NEIGHBOURS[cell] if not self.margins[n] and n not in fires]
            for dx, dy in _CORNERS:
                corner = ahead(centre(cell), (dx, dy), 0.5)
                if corner not in lit and any(distance(corner, centre(near)) < 1 for near in rim):
                    lit.add(corner)
                    depths = (_FIRE_NODE_DEPTH, HALF + _CLEARANCE)
                    yield next(filter(self.allows, (ahead(corner, (-dx, -dy), d) for d in depths)))


def _by_row(values: list[_T]) -> list[list[_T]]:
    return [values[y * WIDTH : (y + 1) * WIDTH] for y in range(HEIGHT)]


def nav_graph(plan: Floorplan, mover: Mover, through_fire: bool = False) -> NavGraph:
    """The graph for one kind of mover. Movers that are kept off the same cells share one."""
    graphs = _graphs_of(plan)
    if graph := graphs.get((mover, through_fire)):
        return graph
    shunned = {
        tile: bool(mover & tile.shunned_by) and not (through_fire and tile.ignites)
        for tile in dict.fromkeys(plan.tiles.values())
    }
    margins = dict.fromkeys(CELLS, HALF)
    margins |= {cell: TRAP_MARGIN * shunned[plan.tiles[cell]] for cell in plan.open_to(mover)}
    alike = (graph for graph in graphs.values() if graph.margins == margins)
    graphs[mover, through_fire] = graph = next(alike, None) or NavGraph(plan.tiles, margins)
    return graph


@lru_cache(maxsize=PLANS_KEPT)
def _graphs_of(plan: Floorplan) -> dict[tuple[Mover, bool], NavGraph]:
    return {}


# Not cached on the graph itself, which would then be a cycle and outlive its room.
_nearest_from = lru_cache(maxsize=16)(NavGraph._find_nearest)
