"""What identifies a room whatever numbers its exits have, so that renumbering loses nothing.

Both forms are part of stored names, so neither may ever change.
"""

import hashlib
from functools import lru_cache

from game.level.room import Room
from game.level.tokens import is_exit

Layout = tuple[str | int, ...]


def shape(room: Room) -> tuple[str, ...]:
    """The room's values with every exit alike. Saves, medals and ghosts go by it."""
    return tuple("0" if is_exit(value) else value for _, value in room)


def layout_of(room: Room) -> Layout:
    """As `shape`, but it also tells which exits lead to the same level. Clears go by it."""
    exits = room.exits
    targets = list(dict.fromkeys(exits.values()))
    return tuple(targets.index(exits[cell]) if cell in exits else value for cell, value in room)


@lru_cache(maxsize=2048)
def shape_digest(room: Room) -> str:
    return short_digest(shape(room))


def layout_digest(room: Room) -> str:
    return hashlib.sha256(repr(layout_of(room)).encode(errors="replace")).hexdigest()[:8]


def short_digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
