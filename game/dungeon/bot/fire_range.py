"""How far a player can carry fire, and the quickest way to carry it.

Steps between cells are too coarse for this: a player cuts corners, catches fire at a tile's edge,
and hands it on with the side of their body. So the search is over points an eighth of a tile
apart, on which the edges of tiles and of a body that is flush with them all lie.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from math import inf, sqrt

from game.core.cells import Cell, Point
from game.dungeon.rules.geometry import HALF
from game.dungeon.rules.tuning import BURN, PLAYER_SPEED
from game.level.reachability import open_cells
from game.level.room import CELLS, HEIGHT, WIDTH, Room, find_tiles

LONGEST_CARRY = BURN - 1
"""The most ticks from leaving a flame to a touch that hands the fire on."""
IN_A_FLAME = 90.0
"""The ticks that a touch counts for if it is made in a flame, which lights the player again."""

_FINE = 8
_HALF = round(HALF * _FINE)
_ROW = WIDTH * _FINE + 1
_POINTS = _ROW * (HEIGHT * _FINE + 1)
_STRAIGHT = (1, -1, _ROW, -_ROW)
_SLANTS = [(across, down) for across in (1, -1) for down in (_ROW, -_ROW)]
_SLANT = sqrt(2)
_QUICKEST = 1 / (_FINE * PLAYER_SPEED)


def fire_range(room: Room, fires: Iterable[Cell]) -> dict[Cell, float]:
    """The cells that a player who catches fire on any of `fires` can stand on or light in time.

    Each has the fewest ticks that this takes. What is shut in `room` stays shut, and no other
    flame tops the fire up.
    """
    takers = find_tiles(room, lambda tile: tile.takes_fire)
    times = _Times(room, {point: 0.0 for cell in fires for point in _on(cell)}, takers)
    places = {cell: _on(cell) for cell in open_cells(room)} | {c: _against(c) for c in takers}
    ticks = {cell: min(map(times.of, points)) for cell, points in places.items()}
    return {cell: taken for cell, taken in ticks.items() if taken <= LONGEST_CARRY}


class Carry:
    """The quickest ways to touch any of `takers`, and none of the `others` that would take fire."""

    def __init__(self, room: Room, takers: Collection[Cell], others: Collection[Cell]) -> None:
        self.takers, self.others = takers, others
        flames = set(find_tiles(room, lambda tile: tile.ignites))
        touches = (point for cell in takers for point in _against(cell))
        starts = {point: IN_A_FLAME * flames.issuperset(_cells_at(point)) for point in touches}
        self._times = _Times(room, starts, others)

    def ticks_from(self, at: Point) -> float:
        """Infinite if it is far more than a fire lasts."""
        (x, across), (y, down) = divmod(at[0] * _FINE, 1), divmod(at[1] * _FINE, 1)
        first, ticks = int(y) * _ROW + int(x), 0.0
        for row, share in ((first, 1 - down), (first + _ROW, down)):
            for point, weight in ((row, share * (1 - across)), (row + 1, share * across)):
                if weight > 1e-4:  # Or a body that is flush with a wall would count as in it.
                    ticks += weight * self._times.of(point)
        return ticks

    def best_start(self, fires: Iterable[Cell]) -> tuple[float, Cell, Point] | None:
        """The ticks from the nearest of `fires`, which it is, and where on its edge to leave it."""
        flames = {point: cell for cell in fires for point in _on(cell)}
        if (point := self._times.nearest(flames)) is None:
            return None
        y, x = divmod(point, _ROW)
        return self._times.of(point), flames[point], (x / _FINE, y / _FINE)


carry_to = lru_cache(maxsize=48)(Carry)


class _Times:
    """Dijkstra's search, which goes only as far as it is asked, and not much past a fire's end."""

    def __init__(self, room: Room, starts: Mapping[int, float], takers: Iterable[Cell]) -> None:
        self._steps = _step_ticks(room)
        self._ends = {point for cell in takers for point in _against(cell)}
        self._ticks = [inf] * _POINTS
        self._heap = sorted((starts[point], point) for point in starts if self._steps[point] < inf)
        for ticks, point in self._heap:
            self._ticks[point] = ticks

    def of(self, point: int) -> float:
        heap, ticks = self._heap, self._ticks
        while heap and heap[0][0] < ticks[point] and self._steps[point] < inf:
            self._spread()
        return ticks[point]

    def nearest(self, points: Collection[int]) -> int | None:
        heap, ticks = self._heap, self._ticks
        while points:
            best = min(points, key=ticks.__getitem__)
            if not heap or ticks[best] <= heap[0][0]:
                return best if ticks[best] < inf else None
            for _ in range(200):
                if heap:
                    self._spread()
        return None

    def _spread(self) -> None:
        heap, ticks, steps = self._heap, self._ticks, self._steps
        so_far, point = heappop(heap)
        if so_far != ticks[point] or point in self._ends or so_far > BURN * 1.1:
            return
        here, soonest = steps[point], so_far + _QUICKEST
        for offset in _STRAIGHT:
            if soonest < ticks[near := point + offset]:
                then = so_far + max(here, steps[near])
                if then < ticks[near]:
                    ticks[near] = then
                    heappush(heap, (then, near))
        for across, down in _SLANTS:
            if soonest < ticks[near := point + across + down]:
                slowest = max(here, steps[near], steps[point + across], steps[point + down])
                if (then := so_far + _SLANT * slowest) < ticks[near] - 1e-9:
                    ticks[near] = then
                    heappush(heap, (then, near))


@lru_cache(maxsize=8)
def _step_ticks(room: Room) -> list[float]:
    """How long a straight step takes at each point. On a tile's edge, the quicker side counts."""
    steps = [inf] * _POINTS

    def fill(cell: Cell, margin: int, ticks: float) -> None:
        left, top = cell.x * _FINE - margin, cell.y * _FINE - margin
        left, right = max(0, left), min(_ROW, left + _FINE + 2 * margin + 1)
        for y in range(max(0, top), min(_POINTS // _ROW, top + _FINE + 2 * margin + 1)):
            steps[y * _ROW + left : y * _ROW + right] = [ticks] * (right - left)

    paces = {cell: room.tile_at(cell).pace for cell in open_cells(room)}
    for cell in sorted(paces, key=paces.__getitem__):
        fill(cell, 0, _QUICKEST / paces[cell])
    for cell in CELLS:
        if cell not in paces:
            fill(cell, _HALF - 1, inf)
    return steps


def _cells_at(point: int) -> list[Cell]:
    y, x = divmod(point, _ROW)
    return [Cell((x - left) // _FINE, (y - up) // _FINE) for left in (0, 1) for up in (0, 1)]


def _on(cell: Cell) -> list[int]:
    """The points of a cell, with its edges."""
    first = (cell.y * _ROW + cell.x) * _FINE
    return [first + y * _ROW + x for y in range(_FINE + 1) for x in range(_FINE + 1)]


def _against(cell: Cell) -> list[int]:
    """The points at which a body presses on a side of `cell`."""
    first = (cell.y * _ROW + cell.x) * _FINE
    sides = [(out, on) for out in (-_HALF, _FINE + _HALF) for on in range(1 - _HALF, _FINE + _HALF)]
    points = (first + y * _ROW + x for a, b in sides for x, y in ((a, b), (b, a)))
    return [point for point in points if 0 <= point < _POINTS]
