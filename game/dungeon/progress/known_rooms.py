"""The rooms of a run as its player knows them, without what only an unbroken crack leads to."""

from game.content.tiles import FLOOR, WALL
from game.core.cells import Cell
from game.dungeon.rules.world import World
from game.level.reachability import Arrival, Passage, start_cell_in, walkable_from
from game.level.room import Room, around, find_tiles


def gone_by_room(world: World) -> dict[int, frozenset[Cell]]:
    """What has been taken, opened or burnt in each room that was visited."""
    gone = {number: visit.gone for number, visit in world.checkpoint.visits.items()}
    return gone | {world.number: world.room_state.things.gone}


def known_rooms(world: World) -> dict[int, Room]:
    """Each visited room, with wall in place of what is still hidden."""
    rooms: dict[int, Room] = {}
    passages: dict[int, Passage] = {}
    for number, gone in gone_by_room(world).items():
        room = world.checkpoint.visits[number].room
        if cracks := set(find_tiles(room, lambda tile: tile.secret)) - gone:
            # A run does not keep its entrances, but its visits are in the order of first arrival.
            stood_on = {start_cell_in(room, Arrival(number, passages.get(number))), *gone}
            stood_on |= {world.checkpoint.start_cell} if number == world.number else set()
            room = _walled_up(room, cracks, stood_on)
        rooms[number] = room
        passages |= {target: Passage(number, door) for door, target in room.exits.items()}
    return rooms


def _walled_up(room: Room, cracks: set[Cell], stood_on: set[Cell]) -> Room:
    ground = room.with_values(dict.fromkeys(stood_on, FLOOR))
    known = walkable_from(ground.with_values(dict.fromkeys(cracks, WALL)), stood_on)
    hidden = walkable_from(ground, stood_on) - known
    # Exits, signs and pits are not walked on, so they go with the ground beside them.
    return room.with_values(dict.fromkeys(hidden | (around(hidden) - around(known)), WALL))
