"""What identifies a room whatever numbers its exits have, so that renumbering loses nothing.

A campaign's own token counts as the built-in one that it is like, with the figures that it gives.
So its code, its name, its picture and its words can change freely.

`outline`, `shape` and `layout_of` are part of stored names, so none may ever change.
"""

import hashlib
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from game.content.content import Content
from game.level.reachability import has_narrow_pit
from game.level.room import Room
from game.level.tokens import is_exit

Layout = tuple[str | int, ...]


class AsPlayed(NamedTuple):
    """Equal for two rooms that give the very same runs, though they may look different."""

    rows: tuple[tuple[str, ...], ...]
    own: tuple[tuple[str, str], ...]
    """The code and the meaning of each own token in it."""
    boots: bool
    """Whether it has a pit to dash across, in a campaign that holds boots."""
    base: Content


@lru_cache(maxsize=2048)
def as_played(room: Room) -> AsPlayed:
    content, meanings = room.content, _meanings(room.content)
    own = sorted({(room[cell], meanings[room[cell]]) for cell in room.find(*meanings)})
    boots = content.has_boots and has_narrow_pit(room)
    return AsPlayed(room.rows, tuple(own), boots, content.bare)


def shape(room: Room) -> tuple[str, ...]:
    """The room's values with every exit alike. Saves, medals and ghosts go by it."""
    return _with_exits_alike(room, _meanings(room.content))


def outline(room: Room) -> tuple[str, ...]:
    """As `shape`, without figures, so that a campaign is still recognised after tuning one."""
    return _with_exits_alike(room, _meanings(room.content, with_figures=False))


def layout_of(room: Room) -> Layout:
    """As `shape`, but it also tells which exits lead to the same level. Clears go by it."""
    exits, meanings = room.exits, _meanings(room.content)
    targets = list(dict.fromkeys(exits.values()))
    return tuple(
        targets.index(exits[cell]) if cell in exits else meanings.get(value, value)
        for cell, value in room
    )


@lru_cache(maxsize=2048)
def shape_digest(room: Room) -> str:
    return short_digest(shape(room))


def layout_digest(room: Room) -> str:
    return hashlib.sha256(repr(layout_of(room)).encode(errors="replace")).hexdigest()[:8]


def short_digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def _with_exits_alike(room: Room, meanings: dict[str, str]) -> tuple[str, ...]:
    new = {value: "0" if is_exit(value) else meanings.get(value, value) for value in room.used}
    return tuple(map(new.__getitem__, chain(*room.rows)))


@lru_cache(maxsize=16)
def _meanings(content: Content, with_figures: bool = True) -> dict[str, str]:
    """For the code of each own token, a text such as "K3 health=20.0 speed=4.5"."""
    origins = {code: row.origin for code, row in content.tokens.items() if row.origin}
    return {
        code: origin.like + "".join(f" {k}={v}" for k, v in origin.figures if with_figures)
        for code, origin in origins.items()
    }
