"""Moves the player from the controls, easing them round corners."""

from collections.abc import Sequence

from game.core.cells import Side
from game.dungeon.rules.bodies import Body, Player, Stance
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.floorplan import Barriers
from game.dungeon.rules.geometry import DIAGONAL, EPSILON, HALF
from game.dungeon.rules.movement import slide
from game.dungeon.rules.tuning import CORNER_EASING, PLAYER_SPEED


def walk(
    player: Player, controls: Controls, pace: float, barriers: Barriers, others: Sequence[Body]
) -> None:
    dx, dy = controls.way
    if (dx or dy) and player.facing not in ((dx, 0), (0, dy)) and _can_turn(player):
        player.facing, player.turned = (dx, 0) if dx else (0, dy), True
    if player.standing or not (dx or dy):
        player.stance = Stance.STILL
        return
    player.stance = Stance.MOVING
    step(player, (dx, dy), PLAYER_SPEED * pace, barriers, others)


def step(
    player: Player, way: Side, length: float, barriers: Barriers, others: Sequence[Body]
) -> None:
    dx, dy = way
    stride = length * (DIAGONAL if dx and dy else 1.0)
    x, y = player.x, player.y
    stopped_x, stopped_y = slide(player, dx * stride, dy * stride, barriers, others)
    spare = stride - abs(player.x - x) - abs(player.y - y)
    if stopped_x and not dy:
        slide(player, 0, _ease(player.x, player.y, dx, barriers.rows, spare), barriers, others)
    elif stopped_y and not dx:
        slide(player, _ease(player.y, player.x, dy, barriers.columns, spare), 0, barriers, others)


def _can_turn(player: Player) -> bool:
    """People press an arrow and the attack key together, and either may come first."""
    if player.swing is None or not player.swinging:
        return not player.pounced_on
    return player.swing <= player.sword.turnable and not (player.turned or player.struck)


def _ease(along: float, across: float, sign: int, lanes: list[list[bool]], spare: float) -> float:
    """The sideways step that lines the player up with a gap which they have nearly hit."""
    tile = int(along + sign * (HALF + EPSILON))
    near = [int(across - HALF + EPSILON), int(across + HALF - EPSILON)]
    free = [lane for lane in near if not lanes[lane][tile]]
    if len(free) != 1 or abs(free[0] + 0.5 - across) > CORNER_EASING:
        return 0.0
    return spare if free[0] + 0.5 > across else -spare
