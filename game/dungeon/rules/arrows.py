"""Arrows in flight. Every enemy's projectile is one, whatever it looks like."""

from typing import NamedTuple

from game.content.tiles import Mover
from game.core.cells import Point
from game.dungeon.rules.bodies import Body, Enemy, Player
from game.dungeon.rules.floorplan import Floorplan
from game.dungeon.rules.geometry import HALF, ahead, cell_at, inside
from game.dungeon.rules.sword import sword_reach

HIT_RANGE = HALF + 0.15
"""Over half a tile, so that an archer who stands in the player's row can hit all of it."""


class Arrow(NamedTuple):
    at: Point
    way: Point
    speed: float
    shooter: int
    kind: str
    """The shooter's token."""
    burning: bool = False


def is_cut(arrow: Arrow, player: Player, plan: Floorplan) -> bool:
    if not player.swinging:
        return False
    reach = sword_reach(player.sword, player.at, player.facing)
    return inside(reach, arrow.at) and plan.sees(player.at, arrow.at)


def flown(arrow: Arrow, plan: Floorplan) -> Arrow:
    at = ahead(arrow.at, arrow.way, arrow.speed)
    return arrow._replace(at=at, burning=arrow.burning or plan.under(*at).ignites)


def is_stopped(arrow: Arrow, plan: Floorplan) -> bool:
    return cell_at(arrow.at) not in plan.open_to(Mover.FLYER)


def body_hit(arrow: Arrow, player: Player, enemies: list[Enemy], plan: Floorplan) -> Body | None:
    x, y = arrow.at
    others = (e for e in enemies if e.id != arrow.shooter and not e.aloft)
    for body in others if player.dash else (player, *others):
        near = abs(body.x - x) < HIT_RANGE and abs(body.y - y) < HIT_RANGE
        if near and plan.sees(arrow.at, body.at):
            return body
    return None
