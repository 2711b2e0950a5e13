"""Which bosses the player must get to, as their room's exits stay shut while they live."""

from game.content.tiles import Mover
from game.core.cells import Cell
from game.level.reachability import flood, open_cells
from game.level.room import Room


def bosses_to_reach(room: Room) -> list[Cell]:
    """Those that cannot come over walls or pits, and that nothing but the sword might slay."""
    bosses = [cell for cell, enemy in room.enemies.items() if enemy.boss]
    if not bosses or any(enemy.phases for enemy in room.enemies.values()):
        return []
    return [cell for cell in bosses if not _might_die_from_afar(room, cell)]


def _might_die_from_afar(room: Room, boss: Cell) -> bool:
    pen = flood([boss], set(open_cells(room, Mover.FLYER)))
    tiles = [room.tile_at(cell) for cell in pen]
    enemies = {cell: enemy for cell, enemy in room.enemies.items() if cell in pen}
    flies_out = enemies[boss].flies and any(tile.bottomless for tile in tiles)
    can_be_shot = any(enemy.shoots for cell, enemy in enemies.items() if cell != boss)
    # Any that is lured into fire may hand it on.
    can_be_lured = any(Mover.CAUTIOUS not in enemy.mover for enemy in enemies.values())
    return flies_out or can_be_shot or (can_be_lured and any(tile.harm for tile in tiles))
