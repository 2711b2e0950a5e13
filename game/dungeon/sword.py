"""The player's sword."""

from collections.abc import Iterator

from game.core.cells import Point, Side
from game.dungeon.bodies import Enemy, Player
from game.dungeon.events import Event, Struck, Swung
from game.dungeon.floorplan import Floorplan
from game.dungeon.geometry import HALF, Box, inside
from game.dungeon.tuning import BLADE_FROM, BLADE_HALF_WIDTH, BLADE_TO, SWING_GAP, SWORD_DAMAGE


def sword_reach(at: Point, facing: Side, margin: float = 0.0) -> Box:
    """Where an enemy's centre must be for the blade to meet its body."""
    (x, y), (dx, dy) = at, facing
    wide = BLADE_HALF_WIDTH + HALF + margin
    near, far = sorted((dx + dy) * end for end in (BLADE_FROM - HALF, BLADE_TO + HALF + margin))
    if dx:
        return (x + near, y - wide, x + far, y + wide)
    return (x - wide, y + near, x + wide, y + far)


def recover(player: Player) -> None:
    if player.swing is not None:
        player.swing = player.swing + 1 if player.swing + 1 < SWING_GAP else None


def swing_sword(
    player: Player, attack: bool, enemies: list[Enemy], plan: Floorplan
) -> Iterator[Event]:
    if attack and player.swing is None:
        player.swing = 0
        player.struck = []
        yield Swung()
    if not player.swinging:
        return
    reach = [sword_reach(player.at, player.facing)]
    for enemy in enemies:
        in_reach = inside(reach, enemy.at) or enemy.overlaps(player)
        if in_reach and enemy.id not in player.struck and plan.sees(player.at, enemy.at):
            player.struck.append(enemy.id)
            enemy.health -= SWORD_DAMAGE
            enemy.knock_back(player.facing)
            yield Struck(enemy.at, enemy.id, enemy.kind)
