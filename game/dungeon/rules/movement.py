"""Moving a body without passing through walls or other bodies."""

from collections.abc import Sequence
from math import sqrt, trunc

from game.core.cells import Cell, Point, Side, beside
from game.dungeon.rules.bodies import Body
from game.dungeon.rules.floorplan import Barriers
from game.dungeon.rules.geometry import EPSILON, HALF
from game.dungeon.rules.tuning import BODY

_EDGE = HALF - EPSILON
_OVERLAP = BODY - EPSILON
_FLUSH = HALF + 0.01


def slide(
    body: Body, dx: float, dy: float, barriers: Barriers, others: Sequence[Body]
) -> tuple[bool, bool]:
    """Move each axis as far as it goes, and say which were stopped short."""
    x = to_x = body.x
    y = to_y = body.y
    if dx:
        to_x = _up_to_wall(x, y, dx, barriers.rows)
        for other in others:
            if abs(other.y - y) < _OVERLAP:
                to_x = _up_to_body(x, to_x, dx, other.x)
    if dy:
        to_y = _up_to_wall(y, to_x, dy, barriers.columns)
        for other in others:
            if abs(other.x - to_x) < _OVERLAP:
                to_y = _up_to_body(y, to_y, dy, other.y)
    body.x, body.y = to_x, to_y
    return to_x != x + dx, to_y != y + dy


def _up_to_wall(along: float, across: float, step: float, lanes: list[list[bool]]) -> float:
    to = along + step
    tile = trunc(to + _EDGE if step > 0.0 else to - _EDGE)
    if lanes[trunc(across - _EDGE)][tile] or lanes[trunc(across + _EDGE)][tile]:
        return tile - HALF if step > 0.0 else tile + 1 + HALF
    return to


def _up_to_body(along: float, to: float, step: float, other: float) -> float:
    sign = 1.0 if step > 0.0 else -1.0
    gap = (other - along) * sign
    if gap > 0.0 and (other - to) * sign < BODY:
        return along + sign * (gap - BODY) if gap > BODY else along
    return to


def follow(body: Body, route: list[Point], stride: float, other: Body) -> None:
    """Go `stride` along a route that is clear of walls, stopping at `other`.

    Points that are passed leave the route, except the last. The body never leaves the route's
    line, so it cannot be deflected into a wall or onto a trap.
    """
    while True:
        x, y = route[0]
        dx, dy = x - body.x, y - body.y
        length = sqrt(dx * dx + dy * dy)
        arrives = length <= stride
        if not arrives:
            share = stride / length
            x, y = body.x + dx * share, body.y + dy * share
        if abs(x - other.x) < _OVERLAP and abs(y - other.y) < _OVERLAP:
            share = _share_before(body, x - body.x, y - body.y, other)
            body.x, body.y = body.x + (x - body.x) * share, body.y + (y - body.y) * share
            return
        body.x, body.y = x, y
        if not arrives or len(route) == 1:
            return
        del route[0]
        stride -= length


def _share_before(body: Body, dx: float, dy: float, other: Body) -> float:
    """How much of a step that would end overlapping `other` may be taken."""
    gap_x, gap_y = other.x - body.x, other.y - body.y
    if body.overlaps(other):
        return 1.0 if gap_x * dx + gap_y * dy <= 0 else 0.0
    share = 0.0
    for gap, step in ((gap_x, dx), (gap_y, dy)):
        if abs(gap) > BODY:
            share = max(share, (abs(gap) - BODY) / abs(step))
    return share


def flush_with(body: Body, side: Side) -> list[Cell]:
    """The cells that one side of a body presses on, the one ahead of its centre first."""
    ahead = Cell(int(body.x + side[0] * _FLUSH), int(body.y + side[1] * _FLUSH))
    if ahead != beside(body.cell, side):
        return []
    edges = (0, EPSILON - HALF, HALF - EPSILON)
    if side[0]:
        return [Cell(ahead.x, int(body.y + edge)) for edge in edges]
    return [Cell(int(body.x + edge), ahead.y) for edge in edges]


def cells_under(at: Point) -> set[Cell]:
    """Those that any part of a body there covers."""
    edges = (-_EDGE, _EDGE)
    return {Cell(trunc(at[0] + dx), trunc(at[1] + dy)) for dx in edges for dy in edges}
