"""How far the blocks of a room let a player go from each entrance.

A room is always entered with its switches as they were painted, so this never depends on earlier
visits. It does not count on an enemy holding a block down.
"""

from functools import lru_cache
from itertools import product

from game.core.cells import Cell
from game.core.searches import cheapest, reach
from game.level.reachability import exits_beside, exits_from, ground_of, steps_in
from game.level.room import NEIGHBOURS, Room, around, find_tiles


def find_blocks(room: Room) -> list[Cell]:
    return find_tiles(room, lambda tile: tile.swaps)


def find_switches(room: Room) -> list[Cell]:
    return find_tiles(room, lambda tile: tile.throws)


def has_shooter(room: Room) -> bool:
    """If so, any switch might be thrown from anywhere, by luring a shot."""
    return any(enemy.shoots or enemy.phases for enemy in room.enemies.values())


@lru_cache(maxsize=256)
def past_the_blocks(room: Room, start: Cell) -> frozenset[Cell]:
    """The cells that can be reached from `start` and left again, if all else is opened."""
    ground, steps, switches = set(ground_of(room)), steps_in(room), find_switches(room)
    up_at_first = {cell for cell in find_blocks(room) if room.tile_at(cell).stops}
    up = {False: up_at_first, True: set(find_blocks(room)) - up_at_first}
    posts = {near for switch in switches for near in NEIGHBOURS[switch]}
    posts = ground if switches and has_shooter(room) else posts
    near_posts = around(posts, corners=True)

    def can_throw(cell: Cell, thrown: bool) -> bool:
        """A body can stand astride up to four cells, and strike from any of them."""
        x, y = cell
        ways = product((-1, 0, 1), (-1, 0, 1)) if cell in near_posts else ()
        stands = ({cell, Cell(x + dx, y), Cell(x, y + dy), Cell(x + dx, y + dy)} for dx, dy in ways)
        return any(
            under & posts and under <= ground and under & up[thrown] <= {cell} for under in stands
        )

    def onward(state: tuple[Cell, bool]) -> list[tuple[Cell, bool]]:
        cell, thrown = state
        walks = [(to, thrown) for to in steps[cell] if to in ground and to not in up[thrown]]
        # A block under the player waits, so it can be left for either side.
        return [*walks, (cell, not thrown)] if can_throw(cell, thrown) else walks

    sources = reach((start, False), onward)
    # That block then rises, and may shut the player in. So work back from the ways out.
    doorsteps = {start, *around(room.exits)}
    ways_out = ((cell, thrown) for cell, thrown in sources if cell in doorsteps)
    safe = cheapest(ways_out, lambda state: ((before, 1) for before in sources[state]))
    return frozenset(cell for cell, _ in safe)


def exits_shut_by_blocks(room: Room, start: Cell) -> set[int]:
    """The levels whose exits only blocks cut off from `start`."""
    if not find_blocks(room):
        return set()
    reached = exits_beside(room, past_the_blocks(room, start))
    return {*exits_from(room, start).values()} - {*reached.values()}
