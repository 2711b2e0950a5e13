"""Plays tries again. Every figure about a player comes from here, and none from their file."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum, auto
from itertools import chain

from msgspec import Struct

from game.core.cells import Cell, Point
from game.dungeon.replay.replay import TRAIL_GAP, Mark, Outcome, Recording, Replay, add_tick
from game.dungeon.rules.controls import Controls, Steps, each_tick, format_steps, parse_steps
from game.dungeon.rules.events import Departed, Hurt, Won
from game.dungeon.rules.geometry import cell_at, centre
from game.dungeon.rules.world import World
from game.dungeon.runs.tries import Try, edition_of

_GRAIN = 12  # Parts of a tile, so that a position across the room fits a byte.


class Ending(StrEnum):
    CLEARED = auto()
    DIED = auto()
    RESTARTED = auto()
    """Also by going back to the room before, or down a difficulty."""
    UNFINISHED = auto()


class Injury(Struct, frozen=True, array_like=True):
    tick: int
    cause: str
    cell: Cell
    halves: int


class Result(Struct, frozen=True, array_like=True):
    ending: Ending
    ticks: int
    cell: Cell
    """Where it ended."""
    won: bool
    health: int
    kills: int
    harms: tuple[Injury, ...]
    trail: bytes
    """An x and a y for every sixth tick and for the last."""

    @property
    def points(self) -> list[Point]:
        across, down = self.trail[::2], self.trail[1::2]
        return [(x / _GRAIN, y / _GRAIN) for x, y in zip(across, down, strict=True)]

    def place(self, tick: int) -> Point:
        """Where the player was, in tiles."""
        last = len(self.trail) // 2 - 1
        step = min(tick // TRAIL_GAP, last - 1)
        ax, ay, bx, by = self.trail[2 * step : 2 * step + 4]
        part = min(1, tick / TRAIL_GAP - step)
        return (ax + (bx - ax) * part) / _GRAIN, (ay + (by - ay) * part) / _GRAIN


Results = dict[str, Result]
"""By each try's key."""


def play(tries: Iterable[Try]) -> Results:
    return {each.key: _play(each.world(), each_tick(parse_steps(each.inputs))) for each in tries}


def batches(tries: Iterable[Try], ticks: int) -> Iterator[list[Try]]:
    """Each different try once, in lists of about `ticks` each, to be played by workers."""
    batch, length = [], 0
    for each in {each.key: each for each in tries}.values():
        batch.append(each)
        if (length := length + each.ticks + 200) >= ticks:  # To set a room up has a cost too.
            yield batch
            batch, length = [], 0
    if batch:
        yield batch


def tries_in(replay: Replay) -> Iterator[tuple[Try, Result]]:
    """Only playing a replay tells where each of its tries ends. Those after a win are left out."""
    edition = edition_of({number: visit.room for number, visit in replay.rooms.items()})
    world, inputs = replay.start(), each_tick(replay.steps)

    def noting(held: Iterable[Controls], used: Steps) -> Iterator[Controls]:
        for controls in held:
            add_tick(used, controls)
            yield controls

    while not world.won and (first := next(inputs, None)):
        if world.dead:
            world.retry()
        begun, used = Try.beginning(world, edition), Steps()
        result = _play(world, noting(chain([first], inputs), used))
        yield replace(begun, inputs=format_steps(used)), result


def replay_of(played: Try, result: Result) -> Replay:
    """The try as a replay to watch."""
    number, exits = played.number, played.visit.room.exits
    word = {Ending.CLEARED: "left", Ending.DIED: "died"}.get(result.ending, "stopped")
    ticks = result.ticks - (result.ending is Ending.RESTARTED)
    room = exits[result.cell] if result.ending is Ending.CLEARED else number
    begun = Recording(world := played.world()).replay()
    return replace(
        begun,
        rooms=dict.fromkeys(exits.values(), played.visit) | {number: played.visit},
        steps=parse_steps(played.inputs),
        outcome=Outcome(word, ticks, room, result.health, result.kills, int(word == "died")),
        hurts=[Mark(harm.tick, number, *centre(harm.cell)) for harm in result.harms],
        resumed=world.checkpoint,
    )


def _play(world: World, inputs: Iterator[Controls]) -> Result:
    """Step until the try ends. The inputs that follow are not taken."""
    state, player, enemies = world.room_state, world.player, len(world.room_state.enemies)
    ending, won, ticks = Ending.UNFINISHED, False, 0
    harms: list[Injury] = []
    trail = bytearray(_position(player.at))
    for ticks, controls in enumerate(inputs, 1):
        happened = world.step(controls)
        if happened:
            hurts = (event for event in happened if isinstance(event, Hurt))
            harms += (Injury(ticks, hurt.cause, cell_at(hurt.at), hurt.damage) for hurt in hurts)
        if player.health <= 0:
            ending = Ending.DIED
            break
        if world.room_state is not state:
            left = any(isinstance(event, Departed) for event in happened)
            ending, won = Ending.CLEARED if left else Ending.RESTARTED, Won() in happened
            break
        if ticks % TRAIL_GAP == 0:
            trail.extend(_position(player.at))
    trail.extend(_position(player.at))
    health, kills = int(player.health), enemies - len(state.enemies)
    return Result(ending, ticks, player.cell, won, health, kills, tuple(harms), bytes(trail))


def _position(at: Point) -> tuple[int, int]:
    return round(at[0] * _GRAIN), round(at[1] * _GRAIN)
