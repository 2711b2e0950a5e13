"""A puzzle's solution, as the steps that a winning run took."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.content.tiles import Opener, Pickup, Tile
from game.core.cells import Cell, Side, beside
from game.core.words import mark, tr
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.playing import play_room
from game.dungeon.analysis.proof import Proof
from game.dungeon.analysis.search import Budget, Search
from game.dungeon.analysis.wording import the
from game.dungeon.bot.errands import Greed
from game.dungeon.rules.bodies import PLAYER_ID
from game.dungeon.rules.controls import Controls, each_tick
from game.dungeon.rules.events import (
    ArrowStopped,
    Dashed,
    Event,
    Ignited,
    Lit,
    Opened,
    Taken,
    Thrown,
)
from game.dungeon.rules.geometry import cell_at, distance
from game.dungeon.rules.movement import cells_under
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.world import World
from game.level.reachability import steps_in
from game.level.room import NEIGHBOURS, find_tiles

_KEYS_BUDGET = 10_000
_CARRY, _LIGHT = mark("carry fire to {thing} at {cell}"), mark("light {thing} at {cell}")
_FUSE = mark("let the fire spread to {thing} at {cell}")
_HELPED = mark("have an enemy light {thing} at {cell}")
_TAKE, _UNLOCK = mark("take {thing} at {cell}"), mark("open {thing} at {cell}")
_DASH = mark("dash over {thing} at {cell}")
_BREAK, _STRIKE = mark("break {thing} at {cell}"), mark("strike {thing} at {cell}")
_ASTRIDE = mark("stand on a block and strike {thing} at {cell}")
_SHOT = mark("have an arrow hit {thing} at {cell}")
_THROWS = (_STRIKE, _ASTRIDE, _SHOT)
_OPENINGS = {Opener.KEY: _UNLOCK, Opener.SWORD: _BREAK}
_SLAY = mark("slay every enemy to lift {thing} at {cell}")


class Step(NamedTuple):
    sentence: str
    """Marked English, so that a step outlasts a change of language."""
    tile: Tile
    cell: Cell

    def __str__(self) -> str:
        return tr(self.sentence, thing=the(self.tile), cell=self.cell.name)


def solution(course: Course, proof: Proof) -> tuple[Step, ...]:
    """The steps on the way that is rated. There are none if nothing has to be opened."""
    in_the_way = find_tiles(course.room, lambda tile: tile.opened_by or tile.swaps)
    if not (proof.replays and (in_the_way or steps_in(course.room) != NEIGHBOURS)):
        return ()
    way = course.rated_crossings[0]
    replay = max(
        proof.replays,
        key=lambda run: (run.start().player.cell == way.start_cell, run.outcome.room == way.target),
    )
    steps = _steps(replay.start(), list(each_tick(replay.steps)))
    keys = find_tiles(course.room, lambda tile: tile.pickup is Pickup.KEY)
    # A proof may walk past a key that is for another room, and a player would not.
    if not {step.cell for step in steps}.issuperset(keys):
        search = Search(replay.start(), replay.outcome.room, Budget(_KEYS_BUDGET), Greed.UNLOCKED)
        if run := search.find():
            steps = _steps(replay.start(), run.inputs)
    return steps if any(step.sentence != _TAKE for step in steps) else ()


def describe_solution(steps: Sequence[Step | str]) -> str:
    text = ", ".join(map(str, steps))
    return f"{text[:1].upper()}{text[1:]}."


def _steps(world: World, inputs: list[Controls]) -> tuple[Step, ...]:
    """Without a throw that was undone or never used, or dashes to and fro, as in a fight."""
    state, steps, is_unused = world.room_state, list[Step](), False
    for new in trace_steps(world, inputs):
        for step in new:
            if is_unused and step.sentence in _THROWS:
                steps.pop()
            elif step.sentence != _DASH or step not in steps[-1:]:
                steps.append(step)
            is_unused = step.sentence in _THROWS and not is_unused
        # A throw is used once the player steps on a block that it lowered.
        is_unused &= state.player.cell not in state.blocks.cells - state.blocks.waiting
    return tuple(steps)


def trace_steps(world: World, inputs: list[Controls]) -> Iterator[list[Step]]:
    """Play the inputs in `world`, and yield the steps of each tick."""
    state, was_burning = world.room_state, False
    for _, events in play_room(world, inputs):
        was_burning |= any(isinstance(e, Ignited) and e.body == PLAYER_ID for e in events)
        yield list(_steps_in(events, state, was_burning and not state.player.burn))
        was_burning = bool(state.player.burn)


def _steps_in(events: list[Event], state: RoomState, gave_fire: bool) -> Iterator[Step]:
    """Of one tick. What follows by itself, such as a gate that lifts, is no step."""
    tile_at, burnt = state.room.tile_at, set[Cell]()
    for event in events:
        match event:
            case Taken(cell) if tile_at(cell).pickup in (Pickup.KEY, Pickup.BOOTS):
                yield Step(_TAKE, tile_at(cell), cell)
            case Thrown(cell):
                yield Step(_how_thrown(cell, events, state), tile_at(cell), cell)
            case Dashed(at, way) if pit := _pit_in_the_way(state, cell_at(at), way):
                yield Step(_DASH, tile_at(pit), pit)
            case Opened(cells):
                tile = tile_at(cell := min(cells, key=lambda c: distance(c, state.player.cell)))
                if tile.opened_by is Opener.FIRE:
                    burnt.update(cells)
                elif tile.opened_by and tile.opened_by is not Opener.BRAZIERS:
                    yield Step(_OPENINGS.get(tile.opened_by, _SLAY), tile, cell)
            case Lit(cell) if not burnt.isdisjoint(NEIGHBOURS[cell]):
                if tile_at(cell).stays_lit:
                    yield Step(_FUSE, tile_at(cell), cell)
            case Lit(cell) if gave_fire:
                yield Step(_LIGHT if tile_at(cell).stays_lit else _CARRY, tile_at(cell), cell)
            case Lit(cell):
                yield Step(_HELPED, tile_at(cell), cell)


def _how_thrown(switch: Cell, events: list[Event], state: RoomState) -> str:
    if any(isinstance(event, ArrowStopped) and cell_at(event.at) == switch for event in events):
        return _SHOT
    return _STRIKE if state.blocks.waiting.isdisjoint(cells_under(state.player.at)) else _ASTRIDE


def _pit_in_the_way(state: RoomState, start: Cell, way: Side) -> Cell | None:
    """The pit that a dash from `start` crosses, unless it could be walked round."""
    pit, plan = beside(start, way), state.plan
    landing = beside(pit, way)
    crosses = plan.tiles[pit].bottomless and landing in plan.floor
    return pit if crosses and landing not in plan.region_of(start) else None
