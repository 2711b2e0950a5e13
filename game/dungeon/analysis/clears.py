"""A designer's own win as a proof. Its key presses are replayed, and its stored outcome ignored."""

from collections.abc import Iterable
from itertools import islice

from game.core.ticks import seconds
from game.dungeon.analysis.playing import play_room
from game.dungeon.analysis.search import Run
from game.dungeon.replay.replay import Replay, advance, record
from game.dungeon.rules.controls import Controls, each_tick
from game.dungeon.rules.events import Departed
from game.dungeon.rules.world import World
from game.level.fingerprints import layout_of

LONGEST_CLEAR = seconds(15 * 60)


def clear_from(playtest: Replay) -> Replay | None:
    """Just the try in which a playtest first left its room. None if it never did."""
    if len(playtest.rooms) == 1:
        return None
    world, inputs = playtest.start(), list[Controls]()
    for controls in each_tick(playtest.steps):
        events = advance(world, controls)
        inputs.append(controls)
        if world.dead or controls.restart:
            inputs.clear()
        if any(isinstance(event, Departed) for event in events):
            return record(playtest.start(), inputs)
    return None


def follow(start: World, clears: Iterable[Replay], target: int) -> Run | None:
    """The first clear of this room and entrance whose key presses still win from `start`."""
    for clear in clears:
        same_room = layout_of(clear.rooms[clear.number].room) == layout_of(start.room_state.room)
        if not same_room or clear.start_cell != start.checkpoint.start_cell:
            continue
        world = start.copy()
        played = play_room(world, islice(each_tick(clear.steps), LONGEST_CLEAR))
        run = Run(world, [controls for controls, _ in played])
        if (
            world.checkpoint.rooms_entered > start.checkpoint.rooms_entered
            and world.number == target
            and run.health_left > 0
        ):
            return run
    return None
