"""The bot's swordplay: when to swing, and where to stand until then."""

from math import inf

from game.core.cells import SIDES, Point, Side
from game.dungeon.bot.dodging import cannot_be_dodged
from game.dungeon.bot.perception import SeenEnemy
from game.dungeon.bot.steering import DIAGONALS, STILL, head_for, is_safe, is_safe_step
from game.dungeon.rules.arrows import Arrow
from game.dungeon.rules.bodies import Player
from game.dungeon.rules.geometry import (
    DIAGONAL,
    ahead,
    bearing,
    cell_at,
    distance,
    inside,
    main_side,
)
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.sword import sword_reach
from game.dungeon.rules.tuning import BODY, PLAYER_SPEED

_SURE_HIT = -0.08
_FORESIGHT = 8
_TOO_CLOSE = BODY + 0.2
_LINED_UP = 0.35
_STRIKING_DISTANCE = 1.6
_PUSHING_DISTANCE = 1.05
_OUT_OF_REACH = 2.0
_FLANK = 1.2


def attack_side(state: RoomState, near: list[SeenEnemy], lead: int) -> Side | None:
    """The side on which a swing begun now would land, within `lead` ticks."""
    for enemy in near:
        side = _side_toward(state, enemy.at) or _side_toward(state, enemy.after(lead))
        if side and _is_worth_a_swing(state, enemy):
            return side
    return None


def side_to_cut(state: RoomState, arrows: list[Arrow], lead: int) -> Side | None:
    """The same for an arrow, which is cut only as a last resort."""
    for arrow in arrows:
        side = _side_toward(state, ahead(arrow.at, arrow.way, arrow.speed * lead))
        if side and cannot_be_dodged(state, arrow, arrows):
            return side
    return None


def _side_toward(state: RoomState, spot: Point) -> Side | None:
    player, at = state.player, state.player.at
    if distance(at, spot) > _OUT_OF_REACH:
        return None
    for side in (player.facing, *SIDES):
        lands = inside(sword_reach(player.sword, at, side, _SURE_HIT), spot)
        if lands and (side == player.facing or is_safe_step(state.plan, at, side)):
            return side
    return None


def _is_worth_a_swing(state: RoomState, enemy: SeenEnemy) -> bool:
    """A shield is struck only to push it away."""
    if enemy.on_guard:
        return False
    if not _is_shielded(enemy, state.player.at):
        return True
    return enemy.gap < _PUSHING_DISTANCE or not _flank(state, enemy)


def _is_shielded(enemy: SeenEnemy, at: Point) -> bool:
    out, off = bearing(enemy.at, enemy.facing, at)
    return enemy.type.shielded and out > off - 0.15


def _flank(state: RoomState, enemy: SeenEnemy) -> Side | None:
    """The step toward the nearer open side of a shield."""
    plan, at, (dx, dy) = state.plan, state.player.at, enemy.facing
    out = bearing(enemy.at, enemy.facing, at)[0]
    lane = (out, *range(int(out) + 1))
    ways = [
        (distance(at, spot), side, spot)
        for side in ((dy, dx), (-dy, -dx))
        for spot in [ahead(enemy.at, side, _FLANK)]
        if all(is_safe(plan, cell_at(ahead(spot, enemy.facing, far))) for far in lane)
    ]
    if not ways:
        return None
    _, side, spot = min(ways)
    return side if bearing(enemy.at, side, at)[0] < _TOO_CLOSE else head_for(at, spot)


def footwork(state: RoomState, near: list[SeenEnemy], way: Side) -> Side:
    """Face a bat, wait out a feint, dodge, or line up on a hunter. Or else go on along `way`."""
    player = state.player
    if bat := next((enemy for enemy in near if enemy.striking), None):
        side = _side_of(player, bat.at)
        if side != player.facing:
            return side
    if player.standing:
        return STILL
    fencer = next((e for e in near if e.fencing or (e.on_guard and is_closing(e, player.at))), None)
    if fencer and not bat:
        side = _side_of(player, fencer.at)
        return STILL if side == player.facing else side
    if ticks_to_ready(player) > 1 and _clearance(player.at, near) < _TOO_CLOSE:
        return _dodge(state, near)
    if _is_shielded(near[0], player.at):
        return _flank(state, near[0]) or way
    if hunter := next((e for e in near if e.type.chases and is_closing(e, player.at)), None):
        return _line_up(player, hunter.at)
    if prey := bat or next((enemy for enemy in near if enemy.dazed), None):
        return head_for(player.at, prey.at) if ticks_to_ready(player) < _FORESIGHT else STILL
    if _clearance(ahead(player.at, way, PLAYER_SPEED * _FORESIGHT / 2), near) < _TOO_CLOSE:
        return STILL if ticks_to_ready(player) else _line_up(player, near[0].at)
    return way


def side_of_a_lurker(player: Player, near: list[SeenEnemy]) -> Side | None:
    """Where the shriek that its swing must have drawn will come from."""
    bat = next((enemy for enemy in near if enemy.lurking), None)
    return _side_of(player, bat.at) if bat and player.standing and not player.swinging else None


def ticks_to_ready(player: Player) -> int:
    return 0 if player.swing is None else player.sword.gap - player.swing


def is_closing(enemy: SeenEnemy, player: Point) -> bool:
    return distance(ahead(enemy.at, enemy.velocity, 1), player) < enemy.gap - 0.01


def _side_of(player: Player, at: Point) -> Side:
    return main_side(at[0] - player.x, at[1] - player.y)


def _line_up(player: Player, target: Point) -> Side:
    """The blade is narrow, so one that comes on a diagonal leaves little time to swing."""
    side = _side_of(player, target)
    out, off = bearing(player.at, side, target)
    if off * min(1, _STRIKING_DISTANCE / max(out, BODY)) <= _LINED_UP:
        return STILL
    dx, dy = head_for(player.at, target)
    return (0, dy) if side[0] else (dx, 0)


def _dodge(state: RoomState, near: list[SeenEnemy]) -> Side:
    at = state.player.at

    def room_after(way: Side) -> float:
        pace = state.plan.under(*at).pace * (DIAGONAL if all(way) else 1)
        spot = ahead(at, way, PLAYER_SPEED * _FORESIGHT * pace)
        is_open = way == STILL or is_safe(state.plan, cell_at(ahead(spot, way, 0.2)))
        return _clearance(spot, near) if is_open else 0.0

    return max((STILL, *SIDES, *DIAGONALS), key=room_after)


def _clearance(at: Point, near: list[SeenEnemy]) -> float:
    """How far the nearest enemy will soon be from `at`, across or down."""
    least = inf
    for enemy in near:
        for ticks in (_FORESIGHT / 2, _FORESIGHT):
            x, y = enemy.after(ticks)
            least = min(least, max(abs(at[0] - x), abs(at[1] - y)))
    return least
