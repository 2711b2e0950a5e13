"""The routes that a room's chasing enemies take to a player standing on one cell."""

from game.core.cells import Cell, Point
from game.core.ticks import seconds
from game.dungeon.rules.bodies import Stance
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.geometry import distance
from game.dungeon.rules.room_state import Visit
from game.dungeon.rules.tuning import GRACE
from game.dungeon.rules.world import World
from game.level.campaign.campaign import Campaign
from game.level.room import Room

_MAX_TICKS = GRACE + seconds(40)
_STUCK_TICKS = seconds(1)
_HEADWAY = 0.3  # In tiles. Being pushed about in a crowd moves less.


class HunterRoutes:
    """Found by playing the room under the real rules, without its wanderers."""

    def __init__(self, room: Room, start_cell: Cell) -> None:
        self.room = room
        wanderers = [cell for cell, enemy in room.enemies.items() if not enemy.hunts]
        visit = Visit(room, slain=frozenset([*wanderers, start_cell]))
        self._world = World(Campaign(), 0, playtest_at=start_cell, known={0: visit})
        enemies = self._world.room_state.enemies
        self._hunting = {enemy: (GRACE, enemy.at) for enemy in enemies}
        """When and where each hunter that is still on its way last made headway."""
        self.lines: dict[Cell, list[Point]] = {enemy.spawn_cell: [enemy.at] for enemy in enemies}
        """Each hunter's line so far, by the cell where it starts."""
        self.shots: dict[Cell, Point] = {}
        """Where each archer aims, from the end of its line."""

    @property
    def finished(self) -> bool:
        return not self._hunting or self._world.ticks >= _MAX_TICKS

    def advance(self) -> None:
        """One tick, so that a caller can spread the work over its frames."""
        world = self._world
        world.player.health = world.player.full_health
        world.step(Controls())
        for enemy, (last_moved, mark) in list(self._hunting.items()):
            line = self.lines[enemy.spawn_cell]
            if distance(line[-1], enemy.at) > 0.005:
                line.append(enemy.at)
            if distance(mark, enemy.at) > _HEADWAY:
                last_moved, _ = self._hunting[enemy] = world.ticks, enemy.at
            attacking = enemy.stance in (Stance.FEINTING, Stance.WINDING_UP)
            stuck = world.ticks - last_moved > _STUCK_TICKS and not attacking
            if aims := enemy.type.shoots and enemy.signal is not None:
                self.shots[enemy.spawn_cell] = world.player.at
            if aims or stuck or enemy.health <= 0 or enemy.meets(world.player):
                del self._hunting[enemy]
