"""The tiles of a room that change: what is taken, opened, burnt or lit."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from game.content.tiles import FLOOR, Opener, Pickup, Tile
from game.core.cells import SIDES, Cell, Side
from game.dungeon.rules import events
from game.dungeon.rules.bodies import Body, Player
from game.dungeon.rules.events import Event
from game.dungeon.rules.geometry import bearing, centre
from game.dungeon.rules.movement import flush_with
from game.dungeon.rules.tuning import CORNER_EASING, CRATE_BURN, HEART_HEALTH, MOST_VESSELS
from game.level.reachability import flood
from game.level.room import NEIGHBOURS, Room, find_tiles
from game.level.zones import joined_locks


@dataclass(slots=True)
class Things:
    room: Room
    """As it was designed."""
    gone: frozenset[Cell] = frozenset()
    """Taken, opened or burnt away."""
    lit: frozenset[Cell] = frozenset()
    burning: dict[Cell, int] = field(default_factory=dict)
    """The ticks that each burning crate has left."""

    def copy(self) -> "Things":
        return replace(self, burning=dict(self.burning))

    def value_at(self, cell: Cell) -> str:
        return FLOOR if cell in self.gone else self.room[cell]

    def tile_at(self, cell: Cell) -> Tile:
        return self.room.content.tile_of(self.value_at(cell))

    def left(self, what: Opener | Pickup) -> list[Cell]:
        """The tiles that are opened that way, or hold that, and are not gone."""
        return [cell for cell in _cells_of(self.room).get(what, ()) if cell not in self.gone]

    @property
    def unlit(self) -> list[Cell]:
        return [cell for cell in _cells_of(self.room).get(None, ()) if cell not in self.lit]

    @property
    def need_fire_carried_in(self) -> bool:
        """Whether something is left to light, in a room with no flame of its own."""
        to_light = self.unlit or self.left(Opener.FIRE)
        return bool(to_light) and not find_tiles(self.room, lambda tile: tile.ignites)

    def opened_room(self) -> Room:
        """The room with floor where something solid has gone. Pickups change no route."""
        room = self.room
        for cell in find_tiles(room, lambda tile: tile.opened_by) if self.gone else ():
            room = room.put(cell, FLOOR) if cell in self.gone else room
        return room

    def pick_up(self, player: Player) -> Iterator[Event]:
        tile = self.tile_at(cell := player.cell)
        needless = tile.pickup is Pickup.HEART and player.health >= player.full_health
        if not tile.pickup or needless or tile.price > player.inventory.purse:
            return
        self.gone |= {cell}
        player.inventory = player.inventory.paying(tile.price)
        if tile.pickup is Pickup.HEART:
            player.heal(HEART_HEALTH)
            yield events.Healed(centre(cell))
            return
        if tile.pickup is not Pickup.VESSEL:
            player.inventory = player.inventory.plus(tile.pickup)
        else:
            more = player.inventory[Pickup.VESSEL] < MOST_VESSELS
            player.inventory = player.inventory.plus(Pickup.VESSEL, more)
            player.full_health += HEART_HEALTH * more
            player.heal()
        yield events.Taken(cell, tile.code)

    def break_crack(self, cell: Cell) -> Iterator[Event]:
        if self.tile_at(cell).opened_by is Opener.SWORD:
            yield from self._open(flood([cell], self.left(Opener.SWORD)))

    def unlock(self, player: Player, way: Side, floor: Container[Cell]) -> Iterator[Event]:
        """Spend a key on a lock that stops the player from walking along `way`."""
        for side in ((way[0], 0), (0, way[1])):
            if side == (0, 0) or not player.inventory[Pickup.KEY]:
                continue
            ahead = {cell: self.tile_at(cell) for cell in flush_with(player, side)}
            locks = [cell for cell, tile in ahead.items() if tile.opened_by is Opener.KEY]
            gaps = (
                cell
                for cell, tile in ahead.items()
                if (cell in floor if tile.swaps else not tile.stops)
            )
            # A player who nearly hits a gap beside the lock is eased into it, and keeps the key.
            off = (bearing(player.at, side, centre(gap))[1] for gap in gaps)
            if locks and all(miss > CORNER_EASING for miss in off):
                player.inventory = player.inventory.plus(Pickup.KEY, -1)
                yield from self._open(joined_locks(self.opened_room(), locks[0]))

    def take_fire_from(self, body: Body) -> Iterator[Event]:
        if not (self.unlit or self.left(Opener.FIRE)):
            return
        for cell in (cell for side in SIDES for cell in flush_with(body, side)):
            if lit := [*self.set_alight(cell)]:
                body.burn = 0
                yield from lit
                return

    def set_alight(self, cell: Cell) -> Iterator[Event]:
        tile = self.tile_at(cell)
        if tile.opened_by is Opener.FIRE and cell not in self.burning:
            self.burning[cell] = CRATE_BURN
        elif tile.stays_lit and cell not in self.lit:
            self.lit |= {cell}
        else:
            return
        yield events.Lit(cell, tile.code)
        if tile.stays_lit and not self.unlit:
            yield from self.open_all(Opener.BRAZIERS)

    def burn_one_tick(self) -> Iterator[Event]:
        self.burning = {cell: left - 1 for cell, left in self.burning.items()}
        spent = [cell for cell, left in self.burning.items() if not left]
        yield from self._open(spent)
        for cell in spent:
            del self.burning[cell]
            for neighbour in NEIGHBOURS[cell]:
                yield from self.set_alight(neighbour)

    def burnt_out(self) -> "Things":
        """The state once all has burnt out. A row left half burnt might never be lit again."""
        later = self.copy()
        while later.burning:
            list(later.burn_one_tick())
        return later

    def open_all(self, opener: Opener) -> Iterator[Event]:
        return self._open(self.left(opener))

    def _open(self, cells: Iterable[Cell]) -> Iterator[Event]:
        if cells := tuple(cells):
            self.gone = self.gone.union(cells)
            yield events.Opened(cells, self.room[cells[0]])


@lru_cache(maxsize=8)
def _cells_of(room: Room) -> dict[Opener | Pickup | None, list[Cell]]:
    """A room's changing tiles by what opens or fills them. Braziers are under None."""
    found: dict[Opener | Pickup | None, list[Cell]] = {}
    for cell in find_tiles(room, lambda tile: tile.changes):
        tile = room.tile_at(cell)
        found.setdefault(tile.opened_by or tile.pickup, []).append(cell)
    return found
