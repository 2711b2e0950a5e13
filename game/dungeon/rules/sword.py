"""The player's sword."""

from collections.abc import Iterator
from itertools import islice

from game.content.tiles import Mover
from game.core.cells import Cell, Point, Side
from game.dungeon.rules.bodies import Enemy, Player, Stance
from game.dungeon.rules.events import Blocked, Dodged, Event, Struck, Swung
from game.dungeon.rules.floorplan import Floorplan
from game.dungeon.rules.geometry import HALF, Box, ahead, bearing, cell_at, inside
from game.dungeon.rules.tuning import BLADE_FROM, BLADE_TO, SWORD_DAMAGE
from game.dungeon.rules.versions import Sword


def sword_reach(sword: Sword, at: Point, facing: Side, margin: float = 0.0) -> list[Box]:
    """Where an enemy's centre must be for the blade to meet its body."""
    wide, far = sword.half_width + HALF + margin, BLADE_TO + HALF + margin
    boxes = [_box_ahead(at, facing, BLADE_FROM - HALF, far, wide)]
    if sword.sweep:
        boxes.append(_box_ahead(at, facing, BLADE_FROM, sweep := sword.sweep + margin, sweep))
    return boxes


def _box_ahead(at: Point, facing: Side, start: float, end: float, wide: float) -> Box:
    (x, y), (dx, dy) = at, facing
    near, far = sorted(((dx + dy) * start, (dx + dy) * end))
    if dx:
        return (x + near, y - wide, x + far, y + wide)
    return (x - wide, y + near, x + wide, y + far)


def cells_struck(player: Player, plan: Floorplan) -> list[Cell]:
    """The solid cells that the blade meets, the one straight ahead first."""
    (dx, dy), wide = player.facing, player.sword.half_width
    edges = (ahead(player.at, (dy, dx), off) for off in (0, -wide, wide))
    struck: list[Cell] = []
    for edge in edges:
        along = (cell_at(ahead(edge, (dx, dy), far)) for far in (BLADE_FROM, 1, BLADE_TO))
        struck += islice((cell for cell in along if cell not in plan.open_to(Mover.FLYER)), 1)
    return struck


def recover(player: Player) -> None:
    if player.swing is not None:
        player.swing = player.swing + 1 if player.swing + 1 < player.sword.gap else None
    player.pounced_on = player.pounced_on and player.swing is not None


def swing_sword(
    player: Player, attack: bool, enemies: list[Enemy], plan: Floorplan
) -> Iterator[Event]:
    # Only a fresh press waits its turn, or one slow tap would swing twice.
    pressed, player.attack_held = attack and not player.attack_held, attack
    if player.swing is None and (attack or player.swing_queued) and not player.dash:
        player.swing, player.swing_queued, player.turned = 0, False, False
        player.struck, player.struck_a_switch = [], False
        yield Swung()
    elif pressed and player.sword.buffered and not player.swinging:
        player.swing_queued = True
    if not player.swinging:
        return
    reach = sword_reach(player.sword, player.at, player.facing)
    for enemy in enemies:
        if enemy.out_of_reach:
            continue
        in_reach = inside(reach, enemy.at) or enemy.overlaps(player)
        if in_reach and enemy.id not in player.struck and plan.sees(player.at, enemy.at):
            if enemy.on_guard:
                if enemy.stance is not Stance.DODGING:
                    enemy.stance, enemy.stun_ticks = Stance.DODGING, 0
                    yield Dodged(enemy.at, enemy.id, enemy.kind)
                continue
            player.struck.append(enemy.id)
            out, off = bearing(enemy.at, enemy.facing, player.at)
            wounded = not (enemy.type.shielded and out > off) and enemy.wound(SWORD_DAMAGE)
            if not enemy.braced and not (wounded and enemy.type.warded):  # It leaps away instead.
                enemy.knock_back(player.facing)
            yield (Struck if wounded else Blocked)(enemy.at, enemy.id, enemy.kind)
