"""A try at one room, which is the unit that a player's runs are made of."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from msgspec import to_builtins

from game.dungeon.replay.records import encode_checkpoint
from game.dungeon.rules.room_state import Visit
from game.dungeon.rules.versions import RULES
from game.dungeon.rules.world import Checkpoint, World
from game.level.campaign.campaign import Campaign
from game.level.fingerprints import shape_digest, short_digest
from game.level.manifest import Manifest
from game.level.room import Room

_TICKS = re.compile(r"\d+")


@dataclass(frozen=True)
class Try:
    """From a room's entrance to a death, an exit, a restart, or where the player stopped."""

    rules: int
    seed: int
    difficulty: str
    start: Checkpoint
    """It has no room but its own, so a try can be played alone."""
    is_final: bool
    """Whether its room was the one that wins the campaign."""
    can_retreat: bool
    inputs: str = ""
    """As `format_steps` writes them, which takes far less memory than the steps do."""
    edition: str = ""
    """Identifies the version of the campaign, since edits can renumber its rooms."""
    alone: bool = False
    """Whether the room was played by itself, for medals."""

    @classmethod
    def beginning(cls, world: World, edition: str, alone: bool = False) -> "Try":
        """The try that starts where `world` stands, which must be at an entrance."""
        here = world.checkpoint
        start = replace(here, visits={here.number: here.visits[here.number]}, kills=0, won=False)
        is_final = here.number == world.campaign.final
        run = world.rules.version, world.seed, world.difficulty
        return cls(*run, start, is_final, world.can_retreat, edition=edition, alone=alone)

    @property
    def number(self) -> int:
        """Of its room, when it was played."""
        return self.start.number

    @property
    def visit(self) -> Visit:
        return self.start.visits[self.number]

    @cached_property
    def ticks(self) -> int:
        return sum(map(int, _TICKS.findall(self.inputs)))

    @cached_property
    def shape(self) -> str:
        return shape_digest(self.visit.room)

    @cached_property
    def start_key(self) -> str:
        start, rows = to_builtins(encode_checkpoint(self.start)), self.visit.room.rows
        run = self.rules, self.seed, self.difficulty, self.is_final, self.can_retreat
        return short_digest((run, start, self.shape, rows))

    @cached_property
    def key(self) -> str:
        """Equal for tries that play out alike, whichever files they came in."""
        return short_digest((self.start_key, self.inputs))

    def is_start_of(self, other: "Try") -> bool:
        """Whether `other` is this try, or this try played further."""
        before = self.inputs.rpartition(":")[0]
        if self.start_key != other.start_key or not other.inputs.startswith(f"{before}:"):
            return False
        own, theirs = (_TICKS.search(each.inputs, len(before)) for each in (self, other))
        return bool(own and theirs and int(own[0]) <= int(theirs[0]))

    def world(self) -> World:
        """At its start. What lies past the exits plays no part, so those rooms are blank."""
        room, number = self.visit.room, self.number
        blank = Room.empty(room.content)
        rooms = dict.fromkeys(room.exits.values(), Visit(blank, generated=True))
        rooms[number] = self.visit
        manifest = Manifest(final=number if self.is_final else None, content=room.content)
        run = self.seed, self.difficulty, number, self.start.start_cell, rooms, RULES[self.rules]
        world = World(Campaign(manifest=manifest), *run)
        visits = {**self.start.visits}
        if self.can_retreat and (behind := self.start.previous) is not None and behind != number:
            visits[behind] = Visit(blank.put((0, 1), str(number)), generated=True)
        world.enter(replace(self.start, visits=visits))
        return world


@dataclass(frozen=True)
class Runs:
    """What one file holds: one player's tries, in the order played."""

    tries: tuple[Try, ...]
    title: str = ""
    campaign_id: str = ""
    player_id: str = ""
    """Random, and different for each campaign. A plain replay has none."""
    name: str = ""
    note: str = ""

    @property
    def ticks(self) -> int:
        return sum(each.ticks for each in self.tries)


def edition_of(rooms: dict[int, Room]) -> str:
    return short_digest([(number, room.rows) for number, room in rooms.items()])[:8]
