"""Level files: their names, and reading and writing one."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path

from game.content.content import BUILT_IN, Content
from game.content.tiles import PLAYER, Opener
from game.core.cells import Cell
from game.core.words import mark, tr
from game.level.barriers import exits_opened_from_behind
from game.level.bosses import bosses_to_reach
from game.level.checks import check_room, meant_as_floor
from game.level.formats.csv_grid import SizeError
from game.level.formats.csv_text import format_room, parse_grid
from game.level.manifest import MANIFEST
from game.level.problems import Problem, errors, errors_first
from game.level.reachability import (
    Arrival,
    Entrance,
    Passage,
    best_entrance,
    exits_from,
    find_boots,
    walkable_from,
    ways_in,
)
from game.level.room import HEIGHT, WIDTH, Room, border_side
from game.level.switches import find_blocks
from game.level.tokens import LAST_LEVEL, normalise, quote
from game.level.zones import Zone, find_keys, is_divided, lock_sets, zones_of
from game.storage.atomic import leaves_folder, write_atomically
from game.storage.file_kinds import kind_at, kind_of
from game.storage.paths import real
from game.storage.reading import MEBIBYTE
from game.storage.text import UnreadableError, decode, read_limited

_LEVEL_NAME = re.compile(r"level_0*([0-9]{1,4})\.csv", re.IGNORECASE)
_LAST_DIGITS = re.compile(r"[0-9]+$")
_WALLED = mark(
    "{value} is read as a wall: the border holds only walls and exits. Move it inside, or write W."
)


@dataclass(frozen=True)
class Level:
    """A room with its number, as read from `path` or as it would be saved there."""

    path: Path
    number: int
    room: Room
    """With a `fault`, as much of the room as could be read."""
    fault: Problem | None = None
    """Why the file holds no proper grid."""
    replaced: tuple[Problem, ...] = ()
    """What the border rule turned into walls."""
    digest: bytes = field(default=b"", compare=False)
    """A hash of the file's bytes. Empty if they could not be read."""

    @cached_property
    def problems(self) -> list[Problem]:
        if self.fault:
            return [self.fault]
        return errors_first([*check_room(self.room, self.number), *self.replaced])

    @cached_property
    def valid(self) -> bool:
        return not errors(self.problems)

    @cached_property
    def onward(self) -> dict[Cell, list[Arrival]]:
        """From each cell where the player can arrive, the levels that can be walked to, and how."""
        starts = (way.start_cell for way in self._ways_in)
        exits = {start: exits_from(self.room, start).items() for start in starts}
        return {
            start: [Arrival(target, Passage(self.number, door)) for door, target in doors]
            for start, doors in exits.items()
        }

    @cached_property
    def shortcuts(self) -> set[int]:
        """The levels whose exits, from some entrance, are behind crates that cannot be lit."""
        starts = (way.start_cell for way in self._ways_in)
        return set().union(*(exits_opened_from_behind(self.room, s, Opener.FIRE) for s in starts))

    @cached_property
    def first_exits(self) -> list[tuple[int, Cell]]:
        """Each level that an exit leads to, lowest first, with the first such exit."""
        return sorted({to: door for door, to in reversed(self.room.exits.items())}.items())

    @cached_property
    def keys(self) -> list[Cell]:
        return find_keys(self.room)

    @cached_property
    def locks(self) -> list[Cell]:
        """One cell of each set of joined locks."""
        return sorted(joined[0] for joined in lock_sets(self.room))

    @cached_property
    def zones(self) -> dict[int, Zone]:
        if self.valid and not is_divided(self.room) and all(map(border_side, self.room.exits)):
            # Most rooms. Each part is told by its doors, which is far quicker than walking it.
            parts: dict[tuple[Arrival, ...], Zone] = {}
            for start, onward in self.onward.items():
                exits = {passage.exit: n for n, passage in onward if passage and passage.exit}
                zone = parts.setdefault(tuple(onward), Zone(has_button=True, exits=exits))
                zone.starts.add(start)
            return dict(enumerate(parts.values()))
        return zones_of(self.room, (way.start_cell for way in self._ways_in))

    @cached_property
    def zones_with_blocks_down(self) -> dict[int, Zone]:
        starts = (way.start_cell for way in self._ways_in)
        return zones_of(self.room, starts, True) if find_blocks(self.room) else self.zones

    @cached_property
    def bosses(self) -> list[Cell]:
        """Those that the player must get to, and that no wall cuts off."""
        bosses, starts = bosses_to_reach(self.room), (way.start_cell for way in self._ways_in)
        return bosses and sorted(walkable_from(self.room, starts).intersection(bosses))

    @cached_property
    def holds_boots(self) -> bool:
        return bool(find_boots(self.room))

    def start_cell(self, passage: Passage | None) -> Cell | None:
        """Where the player arrives. None if there is nowhere to stand."""
        way = best_entrance(self.room, self._ways_in, passage)
        return way.start_cell if way else None

    def routes_as(self, other: "Level | None") -> bool:
        """Whether the checks of a campaign would say the same with either level in it."""
        return other is not None and (other is self or other._routes == self._routes)

    @property
    def _routes(self) -> object:
        walks = (self._ways_in, self.onward, self.shortcuts, self.zones)
        return self.path, self.room.exits, errors(self.problems), walks

    @cached_property
    def _ways_in(self) -> Sequence[Entrance]:
        return ways_in(self.room, self.number)


def file_name(number: int) -> str:
    return f"level_{number}.csv"


def level_number(path: Path) -> int | None:
    """N for a file called `level_N.csv`, in any letter case."""
    named = _LEVEL_NAME.fullmatch(path.name)
    return int(named[1]) if named else None


def read_level(path: Path, content: Content = BUILT_IN, known: Level | None = None) -> Level:
    """Read a level file. Problems are returned in the `Level`, never raised.

    `known` itself is returned, with all that it has worked out, if its file is unchanged.
    """
    try:
        return parse_level(path, read_limited(path, MEBIBYTE), content, known)
    except UnreadableError as error:
        return _level(path, [], Problem("unreadable", str(kind_at(path) or error)), b"", content)


def parse_level(path: Path, data: bytes, content: Content, known: Level | None = None) -> Level:
    """As `read_level`, for the bytes of a file that has already been read."""
    fault, digest = None, hashlib.sha256(data).digest()
    try:
        if known and (known.digest, known.path, known.room.content) == (digest, path, content):
            return known
        if path.name.lower() == MANIFEST:
            raise UnreadableError(
                tr("It is a campaign's settings. Choose the folder that holds it.")
            )
        if kind := kind_of(data):
            raise UnreadableError(str(kind))
        rows = parse_grid(decode(data), content)
    except UnreadableError as error:
        fault, rows = Problem("unreadable", str(error)), []
    except SizeError as error:
        # A link may lead to a private file, whose words must not be saved as a room's cells.
        fault, rows = Problem("size", str(error)), [] if leaves_folder(path) else error.rows
    return _level(path, rows, fault, digest, content)


def _level(
    path: Path, rows: list[list[str]], fault: Problem | None, digest: bytes, content: Content
) -> Level:
    rows = [(row + [""] * WIDTH)[:WIDTH] for row in (rows + [[]] * HEIGHT)[:HEIGHT]]
    room = Room.from_rows(rows, content)
    walled = {
        cell: typed
        for cell, value in room
        if (typed := rows[cell.y][cell.x]) != value and normalise(typed, content) not in ("", value)
    }
    floor = meant_as_floor(room) if walled else None
    replaced = tuple(
        Problem("border-replaced", tr(_WALLED, value=quote(typed)), cell)
        for cell, typed in walled.items()
        if typed != floor
    )
    return Level(path, _guess_number(path, room), room, fault, replaced, digest)


def _guess_number(path: Path, room: Room) -> int:
    digits = _LAST_DIGITS.search(path.stem)
    if digits and int(digits[0]) <= LAST_LEVEL:
        return int(digits[0])
    return 0 if room.find(PLAYER) else 1


def write_room(room: Room, path: str | PathLike[str]) -> None:
    """Save `room` as canonical CSV. On an `OSError` the old file is still whole.

    A link is followed if it leads to a file that exists.
    """
    write_atomically(Path(path), format_room(room).encode(), through=real(Path(path)))
