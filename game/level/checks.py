"""The checks on one room."""

from collections import Counter
from collections.abc import Iterator

from game.content.tiles import FLOOR, PLAYER, Opener
from game.core.cells import SIDES, Cell
from game.core.words import mark, tr
from game.level.barriers import find_opened_by
from game.level.bosses import bosses_to_reach
from game.level.problems import Caution, Problem, errors_first
from game.level.reachability import (
    entrances,
    exits_beside,
    find_buttons,
    flood,
    has_hearth,
    line_of_fire,
    open_cells,
    player_ground,
)
from game.level.room import INNER, Room, border_side, find_tiles, fire_tile, in_corner
from game.level.switches import find_blocks, find_switches
from game.level.tokens import (
    describe,
    explain_unknown,
    is_extension,
    is_known,
    is_number,
    looks_like_a_token,
    quote,
)

_LEAST_FLOOR = 20


def check_room(room: Room, number: int) -> list[Problem]:
    """Every problem that `room` has as level `number`, errors first."""
    problems = [*_values(room), *_player(room, number), *_contents(room), *_fire(room)]
    problems += _switches(room)
    numbers = sum(border_side(cell) is None for cell, value in room if value and is_number(value))
    if 2 * numbers > len(INNER):
        # With the floor read as exits, checks about walking would only bury the cause.
        message = tr(
            "{count} of the {total} inner cells are numbers, and a number is an exit. "
            "Leave floor cells empty, and write tokens in place of tile ids.",
            count=numbers,
            total=len(INNER),
        )
        return errors_first([Problem("numbers-as-floor", message), *problems])
    return errors_first([*problems, *_walking(room, number), *_arrivals(room)])


def check_portable(room: Room) -> Iterator[Problem]:
    for cell, value in room:
        if is_extension(value, room.content):
            message = tr(
                "{token} is an extension, which other programs for this format do not know. "
                "Erase it, or use an original token.",
                token=value,
            )
            yield Problem("not-portable", message, cell)


def meant_as_floor(room: Room) -> str | None:
    """The unknown word or sign that fills more of the room than its real floor does, if any."""
    unknown = Counter(value for _, value in room if value and not is_known(value, room.content))
    for value, count in unknown.most_common():
        if count >= max(_LEAST_FLOOR, len(room.find(FLOOR))) and not looks_like_a_token(
            value, room.content
        ):
            return value
    return None


def _values(room: Room) -> Iterator[Problem]:
    if floor := meant_as_floor(room):
        cells = room.find(floor)
        message = tr(
            "{value} is not a token, and fills {count} cells. "
            "It looks like floor, so leave it empty.",
            value=quote(floor),
            count=len(cells),
        )
        yield Problem("unknown-token", message, cells[0])
    for cell, value in room:
        if not is_known(value, room.content) and value != floor:
            code = "bad-content" if value.upper() in room.content.broken else "unknown-token"
            yield Problem(code, explain_unknown(value, room.content), cell)
    for cell in filter(in_corner, room.exits):
        message = tr("Nobody can reach an exit in a corner. Move it along the wall.")
        yield Problem("corner-exit", message, cell)


def _player(room: Room, number: int) -> Iterator[Problem]:
    players = room.find(PLAYER)
    if number != 0:
        for cell in players:
            message = tr(
                "P counts as floor outside level 0: the player comes in by a door. Erase it."
            )
            yield Problem("player-ignored", message, cell)
    elif not players:
        yield Problem("no-player", tr("Level 0 has no player start (P). Put one on the floor."))
    else:
        for cell in players[1:]:
            message = tr(
                "There is already a player start at {cell}. Keep one P.", cell=players[0].name
            )
            yield Problem("many-players", message, cell)


def _contents(room: Room) -> Iterator[Problem]:
    if not (find_buttons(room) or has_hearth(room)):
        token = room.content.first_tile(lambda tile: tile.opens_exits).code
        message = tr("Nothing opens the exits. Put a button ({token}) on the floor.", token=token)
        yield Problem("no-button", message)
    if not (room.enemies or has_hearth(room)):
        row = next(iter(room.content.enemies.values()))
        message = mark("There is no enemy. Add one, such as {enemy} ({token}).")
        yield Problem("no-enemy", tr(message, enemy=tr(row.the or row.name), token=row.code))
    if len(room.exits) < 2:
        if room.exits:
            cause = tr("There is only one exit; a room needs two.")
        else:
            cause = tr("There is no exit; a room needs two.")
        remedy = tr("Put an exit (a level number) on the border.")
        yield Problem("few-exits", f"{cause} {remedy}")


def _fire(room: Room) -> Iterator[Problem]:
    gates = find_opened_by(room, Opener.BRAZIERS)
    if gates and not find_tiles(room, lambda tile: tile.stays_lit):
        message = tr(
            "A gate opens when every brazier is lit, and there is none. Add a {token}.",
            token=room.content.first_tile(lambda tile: tile.stays_lit).code,
        )
        yield Problem("no-brazier", message, gates[0])
    warded = [cell for cell, enemy in room.enemies.items() if enemy.warded]
    fuel = find_tiles(room, lambda tile: tile.takes_fire)
    if not (warded or fuel) or find_tiles(room, lambda tile: tile.ignites):
        return
    if warded:
        message = tr(
            "{name} can be hurt only while burning, and there is no fire. Add some ({token}).",
            token=fire_tile(room).code,
            name=describe(room[warded[0]], room.content),
        )
        yield Problem("no-fire", message, warded[0])
        return
    unlit = room.tile_at(fuel[0])
    cause = tr("There is no fire to light {tile}.", tile=tr(unlit.the or unlit.name))
    remedy = tr("Add some ({token}), unless it is to be carried in.", token=fire_tile(room).code)
    yield Caution("no-fire", f"{cause} {remedy}", fuel[0])


def _switches(room: Room) -> Iterator[Problem]:
    if (blocks := find_blocks(room)) and not find_switches(room):
        message = tr(
            "Blocks move only when a switch is thrown, and there is none. Add a {token}.",
            token=room.content.first_tile(lambda tile: tile.throws).code,
        )
        yield Problem("no-switch", message, blocks[0])


def _walking(room: Room, number: int) -> Iterator[Problem]:
    ground = player_ground(room, number)
    buttons = find_buttons(room)
    exits = [cell for cell in room.exits if not in_corner(cell)]
    if buttons and (ground if number == 0 else exits) and ground.isdisjoint(buttons):
        if number == 0:
            cause = tr("No button can be walked to from P.")
        else:
            cause = tr("No button can be walked to from any exit.")
        remedy = tr("Open a way, or move the button.")
        yield Problem("unreachable-button", f"{cause} {remedy}", buttons[0])
    if not ground:
        return
    reached = exits_beside(room, ground)
    if find_tiles(room, lambda tile: tile.bottomless):
        cut_off = mark("Walls or pits cut off the exit to level {level}. Open a way, or remove it.")
        sealed = mark("{name} is cut off from the player. Open a way to it.")
    else:
        cut_off = mark("Walls cut off the exit to level {level}. Open a way, or remove it.")
        sealed = mark("{name} is walled off from the player. Open a way to it.")
    if number == 0 and exits and not reached:
        message = tr("No exit can be walked to from P. Open a way to one.")
        yield Problem("no-way-out", message, room.find(PLAYER)[0])
    for cell in exits:
        if cell not in reached:
            yield Problem("unreachable-exit", tr(cut_off, level=room[cell]), cell)
    for cell in (cell for cell in room.enemies if cell not in ground):
        message = tr(sealed, name=describe(room[cell], room.content))
        if cell in bosses_to_reach(room):
            cause = tr("The exits stay shut while a boss lives.")
            yield Problem("sealed-boss", f"{cause} {message}", cell)
        elif not _attacks_from_afar(room, cell, ground):
            yield Problem("sealed-enemy", message, cell)


def _attacks_from_afar(room: Room, cell: Cell, ground: set[Cell]) -> bool:
    """Whether the enemy there can fly to `ground`, or shoot at it."""
    enemy = room.enemies[cell]
    if not (enemy.flies or enemy.shoots):
        return False
    for spot in find_tiles(room, lambda tile: tile.opened_by):
        room = room.put(spot, FLOOR)
    reach = flood([cell], set(open_cells(room, enemy.mover)))
    shot = (hit for post in reach for side in SIDES for hit in line_of_fire(room, post, side))
    return not ground.isdisjoint(shot if enemy.shoots else reach)


def _arrivals(room: Room) -> Iterator[Problem]:
    for door, cell in entrances(room):
        if door and (room[cell] in room.content.enemies or room.tile_at(cell).harm):
            message = tr(
                "{name} is where the player arrives from {door}. Move it further in.",
                name=describe(room[cell], room.content),
                door=door.name,
            )
            yield Problem("unsafe-entrance", message, cell)
