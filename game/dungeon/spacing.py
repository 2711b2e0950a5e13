"""Keeps enemies apart, so that a crowd spreads round the player and can be counted.

They take their places in order, and each gives way only to those before it. Pushing both of a pair
would let the back of a crowd squeeze the front into one heap.
"""

from collections.abc import Iterator
from math import inf, sqrt, trunc

from game.core.cells import Point
from game.dungeon.ai.mind import AiContext
from game.dungeon.bodies import TOUCH, Enemy, Stance
from game.dungeon.geometry import ahead, distance, heading
from game.dungeon.movement import slide
from game.dungeon.tuning import NUDGE
from game.level.room import WIDTH

_RING = 5
_SECOND_RANK = 2.0


def keep_apart(context: AiContext) -> Iterator[Enemy]:
    """Nudge apart the enemies that stand too close, and yield each one that was moved."""
    spacing, px, py = context.rules.spacing, context.player.x, context.player.y
    if not spacing or len(context.enemies) < 2:
        return
    queue = []
    for enemy in context.enemies:
        if enemy.stance is Stance.LEAPING:
            continue
        dx, dy = enemy.x - px, enemy.y - py
        arrived = -TOUCH <= dx <= TOUCH and -TOUCH <= dy <= TOUCH
        # Those with a route go first, or a chaser stuck on a wall would shut a corridor to them.
        rank = -inf if arrived else -enemy.type.speed * (enemy.type.shuns_traps or enemy.type.boss)
        queue.append((rank, dx * dx + dy * dy, enemy.id, enemy))
    queue.sort()
    # Once the player is surrounded, circling would only crush the crowd together.
    circling = len(queue) <= _RING or queue[_RING - 1][0] > -inf
    # Those placed so far, by column. Flyers pass over walkers, so they have columns of their own.
    columns: list[list[Point]] = [[] for _ in range(2 * WIDTH)]
    for *_, enemy in queue:
        layer = WIDTH * enemy.type.flies
        x, y = enemy.x, enemy.y
        near = [
            (ox, oy)
            for ox, oy in columns[layer + trunc(x)]
            if -spacing < oy - y < spacing and -spacing < ox - x < spacing
        ]
        in_flight = enemy.stun_ticks or enemy.signal or enemy.stance is Stance.DIVING
        if near and not in_flight and _give_way(enemy, near, circling, context):
            x, y = enemy.x, enemy.y
            yield enemy
        for column in range(trunc(x - spacing), trunc(x + spacing) + 1):
            columns[layer + column].append((x, y))


def _give_way(me: Enemy, near: list[Point], circling: bool, context: AiContext) -> bool:
    spacing, at = context.rules.spacing, me.at
    x, y = spot = _clear_of(near, at, spacing)
    if spot == at:
        return False
    if circling and me.type.chases and distance(at, context.player.at) < _SECOND_RANK:
        # One that is held back works its way round, or it would queue behind the others for good.
        out_x, out_y = heading(context.player.at, at)
        held_back = (x - me.x) * out_x + (y - me.y) * out_y
        if held_back > 0:
            spot = ahead(spot, (-out_y, out_x), min(held_back, me.type.speed))
            x, y = spot = _clear_of(near, spot, spacing)
    share = NUDGE / max(NUDGE, distance(at, spot))
    return _step_off_traps(me, (x - me.x) * share, (y - me.y) * share, context)


def _clear_of(others: list[Point], at: Point, spacing: float) -> Point:
    x, y = at
    for other_x, other_y in others:
        dx, dy = x - other_x, y - other_y
        gap = sqrt(dx * dx + dy * dy)
        if not gap:
            x += spacing
        elif gap < spacing:
            x, y = other_x + dx * spacing / gap, other_y + dy * spacing / gap
    return x, y


def _step_off_traps(me: Enemy, dx: float, dy: float, context: AiContext) -> bool:
    """Take the step, or the part of it that leads onto no trap which this enemy shuns."""
    x, y, barriers = me.x, me.y, context.plan.barriers(me.type.mover)
    graph = context.graph(me) if me.type.shuns_traps else None
    for step in ((dx, dy), (dx, 0.0), (0.0, dy)):
        slide(me, *step, barriers, (context.player,))
        if not graph or graph.allows(me.at):
            return True
        me.x, me.y = x, y
    return False
