"""How far the blocks of a room let a player go from each entrance.

A room is always entered with its switches as they were painted, so this never depends on earlier
visits. It does not count on an enemy holding a block down.
"""

from functools import lru_cache
from itertools import product

from game.core.cells import Cell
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
    """The cells that can be reached from `start`, if all else that can be opened is."""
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

    states = [(start, False)]
    seen = set(states)
    for cell, thrown in states:
        onward = [(to, thrown) for to in steps[cell] if to in ground and to not in up[thrown]]
        # A block under the player waits, so it can be left for either side.
        onward += [(cell, not thrown)] if can_throw(cell, thrown) else []
        states += (state for state in onward if state not in seen)
        seen.update(onward)
    return frozenset(cell for cell, _ in seen)


def exits_shut_by_blocks(room: Room, start: Cell) -> set[int]:
    """The levels whose exits only blocks cut off from `start`."""
    if not find_blocks(room):
        return set()
    reached = exits_beside(room, past_the_blocks(room, start))
    return {*exits_from(room, start).values()} - {*reached.values()}
