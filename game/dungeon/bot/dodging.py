"""Keeps the bot clear of what is signalled: arrows, charges, slams, and spikes."""

from game.content.attacks import Attack
from game.core.cells import SIDES, Cell, Point, Side
from game.dungeon.bot.perception import SeenEnemy
from game.dungeon.bot.steering import DIAGONALS, STILL, is_safe
from game.dungeon.rules import spikes
from game.dungeon.rules.arrows import HIT_RANGE, Arrow
from game.dungeon.rules.geometry import DIAGONAL, ahead, cell_at, crosses, distance, square
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.tuning import BODY, PLAYER_SPEED, SPIKES_TURN, SPIKES_UP

_MOMENTS = (3, 6, 9, 12, 16, 20, 24, 30)
_MARGIN = 0.12
_TILE_TICKS = 1 / PLAYER_SPEED


def dodge(state: RoomState, enemies: list[SeenEnemy], arrows: list[Arrow], wanted: Side) -> Side:
    """`wanted`, or else the way that is least in the line of what is coming."""
    threats = [enemy for enemy in enemies if enemy.signal or enemy.rushing]
    if not (threats or arrows) or not _danger(state, threats, arrows, wanted):
        return wanted

    def rank(way: Side) -> tuple[int, int]:
        return _danger(state, threats, arrows, way), -(way[0] * wanted[0] + way[1] * wanted[1])

    return min((STILL, *SIDES, *DIAGONALS), key=rank)


def arrows_to_cut(state: RoomState, arrows: list[Arrow]) -> list[Arrow]:
    """Those that would hit, whichever way it went."""
    if not arrows or not all(_danger(state, [], arrows, way) for way in (STILL, *SIDES)):
        return []
    return [arrow for arrow in arrows if _danger(state, [], [arrow], STILL)]


def _danger(state: RoomState, threats: list[SeenEnemy], arrows: list[Arrow], way: Side) -> int:
    """At how many of the next moments it would be in harm's way."""
    player, plan = state.player, state.plan
    stride = PLAYER_SPEED * plan.under(*player.at).pace * (DIAGONAL if all(way) else 1)
    at, last, count = player.at, 0, 0
    for moment in _MOMENTS:
        onward = ahead(at, way, stride * (moment - last))
        if is_safe(plan, cell_at(ahead(onward, way, 0.3))):
            at = onward
        body = [square(at, HIT_RANGE + _MARGIN)]
        for arrow in arrows:
            start, end = (ahead(arrow.at, arrow.way, arrow.speed * t) for t in (last, moment))
            count += 4 * (crosses(body, start, end) and plan.sees(arrow.at, at))
        count += sum(_threatens(enemy, at, state.tick + moment) for enemy in threats)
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


def mind_the_spikes(state: RoomState, route: list[Cell], way: Side, wanted: Side) -> Side:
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
    for cell in route[1:]:
        if plan.tiles[cell] is not tile:
            break
        stretch += 1
    needed = min(max(1, stretch) * _TILE_TICKS + 6, SPIKES_TURN - SPIKES_UP - 6)
    return wanted if spikes.ticks_until_up(tile, tick) > needed else STILL
