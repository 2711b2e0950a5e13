"""The player's quickest clear of a room, as a trail that races beside their later tries.

It stores positions and not key presses, so it is the same whatever the room's number or seed.
"""

from typing import Annotated, NamedTuple

from msgspec import Meta

from game.core.cells import DIRECTIONS, SIDE_NAMES, Point
from game.core.words import mark, trn
from game.dungeon.analysis.clears import LONGEST_CLEAR
from game.dungeon.rules.bodies import Player
from game.level.room import HEIGHT, WIDTH
from game.storage.json_store import JsonStore, Report
from game.storage.paths import home
from game.storage.schema import InvalidDataError, Record, between, one_of

GAP = 3
"""Ticks from one footprint to the next."""
_PARTS = 64  # Of a tile.


class Footprint(NamedTuple):
    x: Annotated[int, between(0, WIDTH * _PARTS)]
    y: Annotated[int, between(0, HEIGHT * _PARTS)]
    facing: Annotated[str, one_of(DIRECTIONS)]
    swinging: bool

    @classmethod
    def of(cls, player: Player) -> "Footprint":
        x, y = (round(along * _PARTS) for along in player.at)
        return cls(x, y, SIDE_NAMES[player.facing], player.swinging or player.standing)


class BestTrail(Record, frozen=True):
    ticks: Annotated[int, between(1, LONGEST_CLEAR)]
    trail: Annotated[list[Footprint], Meta(description=mark("a list of [x, y, facing, swinging]"))]
    """From tick 0 until the last one in the room."""

    def footprint(self, tick: int) -> Footprint:
        return self.trail[min(tick // GAP, len(self.trail) - 1)]

    def place(self, tick: int) -> Point:
        last, coming, share = self.footprint(tick), self.footprint(tick + GAP), tick % GAP / GAP
        x, y = last.x + (coming.x - last.x) * share, last.y + (coming.y - last.y) * share
        return x / _PARTS, y / _PARTS


def stored_ghost(name: str, report: Report) -> JsonStore[BestTrail]:
    """`name` is the campaign's `stored_name`, a slash, and the name of the room's ghost."""
    return JsonStore(home() / "ghosts" / f"{name}.json", BestTrail, _checked, lambda g: g, report)


def _checked(ghost: BestTrail) -> BestTrail:
    if len(ghost.trail) != (length := (ghost.ticks - 1) // GAP + 1):
        raise InvalidDataError(
            trn('"trail" must have {count} item', '"trail" must have {count} items', length)
        )
    return ghost
