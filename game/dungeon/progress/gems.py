"""The gems of a whole campaign. Screens call them treasure, as a campaign may restyle them."""

from game.content.tiles import Pickup
from game.core.cells import Cell
from game.dungeon.progress.known_rooms import gone_by_room
from game.dungeon.rules.world import World
from game.level.campaign.campaign import Campaign
from game.level.reachability import player_ground
from game.level.room import find_tiles


class Gems:
    """Counts only the gems that a run can walk to before it wins, so a full set is possible."""

    def __init__(self, campaign: Campaign) -> None:
        self._cells: dict[int, set[Cell]] = {}
        for number, level in campaign.levels.items():
            gems = find_tiles(level.room, lambda tile: tile.pickup is Pickup.GEM)
            if gems and level.valid and number in campaign.before_winning.passages:
                self._cells[number] = player_ground(level.room, number).intersection(gems)
        self.total = sum(map(len, self._cells.values()))

    def found(self, world: World) -> int:
        gone = gone_by_room(world)
        return sum(len(cells & gone[n]) for n, cells in self._cells.items() if n in gone)

    def all_found(self, world: World) -> bool:
        return 0 < self.total == self.found(world)
