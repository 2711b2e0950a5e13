"""Moving a body without passing through walls or other bodies."""

from collections.abc import Iterable, Sequence
from math import sqrt, trunc
from operator import attrgetter

from game.core.cells import Point
from game.dungeon.bodies import Body
from game.dungeon.floorplan import Barriers
from game.dungeon.geometry import EPSILON, HALF
from game.dungeon.tuning import BODY

_EDGE = HALF - EPSILON
_OVERLAP = BODY - EPSILON
_X_THEN_Y, _Y_THEN_X = attrgetter("x", "y"), attrgetter("y", "x")


def slide(
    body: Body, dx: float, dy: float, barriers: Barriers, others: Sequence[Body]
) -> tuple[bool, bool]:
    """Move each axis as far as it goes, and say which were stopped short."""
    wanted_x, wanted_y = body.x + dx, body.y + dy
    if dx:
        body.x = _travel(body.x, body.y, dx, barriers.rows, map(_X_THEN_Y, others))
    if dy:
        body.y = _travel(body.y, body.x, dy, barriers.columns, map(_Y_THEN_X, others))
    return body.x != wanted_x, body.y != wanted_y


def _travel(
    along: float, across: float, step: float, lanes: list[list[bool]], others: Iterable[Point]
) -> float:
    sign = 1 if step > 0 else -1
    to = along + step
    tile = trunc(to + sign * _EDGE)
    if lanes[trunc(across - _EDGE)][tile] or lanes[trunc(across + _EDGE)][tile]:
        to = tile + 0.5 - sign * (0.5 + HALF)
    for other_along, other_across in others:
        gap = (other_along - along) * sign
        if gap > 0 and abs(other_across - across) < _OVERLAP and (other_along - to) * sign < BODY:
            to = along + sign * max(0.0, gap - BODY)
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
