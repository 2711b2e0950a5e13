"""Keeps enemies apart, so that a crowd spreads round the player and can be counted.

They take their places in order, and each gives way only to those before it. Pushing both of a pair
would let the back of a crowd squeeze the front into one heap.
"""

from math import inf, sqrt, trunc

from game.core.cells import Point
from game.dungeon.rules.ai.mind import AiContext
from game.dungeon.rules.bodies import TOUCH, Enemy, Stance
from game.dungeon.rules.geometry import ahead, distance, heading
from game.dungeon.rules.movement import slide
from game.dungeon.rules.tuning import NUDGE
from game.level.room import WIDTH

_FEW = 12  # Up to this many, trying every pair is quicker than putting them in order.
_LEAPING, _DIVING = Stance.LEAPING, Stance.DIVING
_RING = 5
_SECOND_RANK = 2.0
_STRIPS = WIDTH // 2


def keep_apart(enemies: list[Enemy], context: AiContext, left_alone: list[Enemy]) -> list[Enemy]:
    """Nudge apart the enemies that stand too close, and return those that were moved."""
    spacing, px, py = context.rules.spacing, context.player.x, context.player.y
    moved: list[Enemy] = []
    if len(enemies) <= _FEW and not _are_any_close(enemies, spacing):
        return moved
    queue, leaping, diving = [], _LEAPING, _DIVING
    for enemy in enemies:
        if enemy.stance is leaping or enemy in left_alone:
            continue
        dx, dy, row = enemy.x - px, enemy.y - py, enemy.type
        if abs(dx) <= TOUCH and abs(dy) <= TOUCH:
            rank = -inf
        else:
            # Those with a route go first, or a chaser stuck on a wall would shut a corridor.
            rank = -row.speed if row.shuns_traps or row.elite else 0.0
        queue.append((rank, dx * dx + dy * dy, enemy.id, enemy))
    queue.sort()
    # Once the player is surrounded, circling would only crush the crowd together.
    circling = len(queue) <= _RING or queue[_RING - 1][0] > -inf
    # Those placed so far, by strips two tiles wide. Flyers pass over walkers, so have their own.
    placed: list[tuple[Point, ...]] = [()] * (2 * _STRIPS)
    for _, _, _, enemy in queue:
        layer = _STRIPS if enemy.type.flies else 0
        x, y, near = enemy.x, enemy.y, []
        for other in placed[layer + trunc(x * 0.5)]:
            if abs(other[1] - y) < spacing and abs(other[0] - x) < spacing:
                near.append(other)
        free = near and not (enemy.stun_ticks or enemy.signal or enemy.stance is diving)
        if free and _give_way(enemy, near, circling, context):
            x, y = enemy.x, enemy.y
            moved.append(enemy)
        west, east = layer + trunc((x - spacing) * 0.5), layer + trunc((x + spacing) * 0.5)
        placed[west] += ((x, y),)
        if east != west:
            placed[east] += ((x, y),)
    return moved


def _are_any_close(enemies: list[Enemy], spacing: float) -> bool:
    before: list[Enemy] = []
    for enemy in enemies:
        for other in before:
            if -spacing < other.x - enemy.x < spacing and -spacing < other.y - enemy.y < spacing:
                return True
        before.append(enemy)
    return False


def _give_way(me: Enemy, near: list[Point], circling: bool, context: AiContext) -> bool:
    spacing, player, at = context.rules.spacing, context.player, (me.x, me.y)
    spot = _clear_of(near, at, spacing)
    if spot == at:
        return False
    if circling and me.type.chases and distance(at, (player.x, player.y)) < _SECOND_RANK:
        # One that is held back works its way round, or it would queue behind the others for good.
        out_x, out_y = heading(player.at, at)
        held_back = (spot[0] - me.x) * out_x + (spot[1] - me.y) * out_y
        if held_back > 0.0:
            spot = ahead(spot, (-out_y, out_x), min(held_back, me.type.speed))
            spot = _clear_of(near, spot, spacing)
    dx, dy = spot[0] - me.x, spot[1] - me.y
    length = sqrt(dx * dx + dy * dy)
    share = NUDGE / length if length > NUDGE else 1.0
    return _step_off_traps(me, dx * share, dy * share, context)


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
    for step_x, step_y in ((dx, dy), (dx, 0.0), (0.0, dy)):
        slide(me, step_x, step_y, barriers, (context.player,))
        if not graph or graph.allows((me.x, me.y)):
            return True
        me.x, me.y = x, y
    return False
