"""Keeps the bot clear of what is signalled: arrows, charges, slams, and spikes."""

from math import inf

from game.content.attacks import Attack
from game.core.cells import SIDES, Point, Side
from game.dungeon.bot.perception import SeenEnemy
from game.dungeon.bot.steering import DIAGONALS, STILL, is_safe
from game.dungeon.rules import spikes
from game.dungeon.rules.arrows import HIT_RANGE, Arrow
from game.dungeon.rules.geometry import DIAGONAL, ahead, cell_at, crosses, distance, square
from game.dungeon.rules.pathfinding.flow_field import FlowField
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.tuning import BODY, PLAYER_SPEED, SPIKES_TURN, SPIKES_UP

_MOMENTS = (3, 6, 9, 12, 16, 20, 24, 30)
_MARGIN = 0.12
_TILE_TICKS = 1 / PLAYER_SPEED
_WAYS = (STILL, *SIDES, *DIAGONALS)


def dodge(state: RoomState, enemies: list[SeenEnemy], arrows: list[Arrow], wanted: Side) -> Side:
    """`wanted`, or else the way that is least in the line of what is coming."""
    threats = [enemy for enemy in enemies if enemy.signal or enemy.rushing]
    if not (threats or arrows) or not _danger(state, threats, arrows, wanted):
        return wanted
    best, least = wanted, inf
    for way in sorted(_WAYS, key=lambda way: -(way[0] * wanted[0] + way[1] * wanted[1])):
        if (danger := _danger(state, threats, arrows, way, least)) < least:
            best, least = way, float(danger)
    return best


def cannot_be_dodged(state: RoomState, arrow: Arrow, arrows: list[Arrow]) -> bool:
    """Whether it would hit one who stood still, and one of `arrows` would whichever way they go."""
    hits = _danger(state, [], [arrow], STILL)
    return bool(hits) and all(_danger(state, [], arrows, way) for way in SIDES)


def _danger(
    state: RoomState, threats: list[SeenEnemy], arrows: list[Arrow], way: Side, enough: float = 1
) -> int:
    """At how many of the next moments it would be in harm's way. It stops counting at `enough`."""
    player, plan = state.player, state.plan
    stride = PLAYER_SPEED * plan.under(*player.at).pace * (DIAGONAL if all(way) else 1)
    at, last, count, tick = player.at, 0, 0, state.tick
    for moment in _MOMENTS:
        if count >= enough:
            break
        onward = ahead(at, way, stride * (moment - last))
        if is_safe(plan, cell_at(ahead(onward, way, 0.3))):
            at = onward
        for arrow in arrows:
            start = ahead(arrow.at, arrow.way, arrow.speed * last)
            end = ahead(arrow.at, arrow.way, arrow.speed * moment)
            if crosses([square(at, HIT_RANGE + _MARGIN)], start, end) and plan.sees(arrow.at, at):
                count += 4
        for enemy in threats:
            count += _threatens(enemy, at, tick + moment)
        last = moment
    return count


def _threatens(enemy: SeenEnemy, at: Point, tick: int) -> bool:
    body = [square(at, BODY + 2 * _MARGIN)]
    if not (signal := enemy.signal):
        return crosses(body, enemy.at, enemy.after(_MOMENTS[-1]))
    if signal.attack is Attack.SLAM:
        return distance(signal.at, at) < signal.radius + 2 * _MARGIN
    if signal.attack in (Attack.LEAP, Attack.KINDLE):
        return crosses(body, signal.at, signal.at)
    if signal.attack is Attack.CHARGE:
        # While it burns, its wind-up is the moment to close in.
        return (tick > signal.ends or not enemy.burning) and crosses(body, enemy.at, signal.at)
    loosed = signal.attack is Attack.SHOT and tick > signal.ends
    return loosed and crosses([square(at, HIT_RANGE + _MARGIN)], enemy.at, signal.at)


def mind_the_spikes(state: RoomState, flow: FlowField, way: Side, wanted: Side) -> Side:
    """Hurry along `way` off spikes that are about to rise, and wait short of those ahead."""
    plan, player, tick = state.plan, state.player, state.tick
    here = plan.tiles[player.cell]
    urgent = here.spiked and spikes.ticks_until_up(here, tick) < 2 * _TILE_TICKS
    wanted = way if urgent else wanted
    onto = cell_at(ahead(player.at, wanted, 2 * PLAYER_SPEED))
    tile = plan.tiles[onto]
    if onto == player.cell or not tile.spiked or tile is here:
        return wanted
    stretch = 0
    for cell in flow.way(player.cell)[1:]:
        if plan.tiles[cell] is not tile:
            break
        stretch += 1
    needed = min(max(1, stretch) * _TILE_TICKS + 6, SPIKES_TURN - SPIKES_UP - 6)
    return wanted if spikes.ticks_until_up(tile, tick) > needed else STILL
