"""Runs that beat a room and leave its puzzle undone."""

from collections.abc import Collection, Iterator
from itertools import chain

from game.content.tiles import Opener, Pickup
from game.core.cells import Cell
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.search import SHORT_BUDGET, Budget, Run, Search
from game.dungeon.bot.dashes import leaps_in, leaps_of, spread
from game.dungeon.bot.orders import doors_to
from game.dungeon.bot.switching import Aim, fewest_throws, has_switches
from game.dungeon.replay.replay import Replay, record
from game.dungeon.rules.pathfinding.flow_field import Leaps
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.world import World
from game.level.reachability import exits_beside, regions

_ALL_AT_ONCE = (Opener.BRAZIERS, Opener.VICTORY)
_PUZZLES = (Opener.KEY, Opener.FIRE, *_ALL_AT_ONCE)
"""A crack is left out, as a secret is meant to be missed."""


def find_skip(start: World, target: int, run: Run, replay: Replay) -> Replay | None:
    """A run to the target that opens none of the barriers that are meant to be in its way."""
    state = start.room_state
    raised = list(state.blocks.up) if has_switches(state) else []
    if not (kinds := [cells for cells in (*map(state.things.left, _PUZZLES), raised) if cells]):
        return None
    leaps = leaps_in(state.room) if state.things.left(Pickup.BOOTS) else leaps_of(state)

    def targets_past(barriers: Collection[Cell]) -> set[int]:
        return set(exits_beside(state.room, _ground(state, barriers, leaps)).values())

    # Barriers that guard some other exit are not this crossing's puzzle.
    free = targets_past(())
    barriers = {cell for kind in kinds if targets_past(kind) <= free | {target} for cell in kind}
    if not barriers:
        return None
    gone = run.world.checkpoint.visits[start.number].gone
    if barriers.isdisjoint(gone) and barriers.isdisjoint(raised):
        return replay
    if not _can_cross(state, target, (), leaps):
        return None
    return _run_without(start, target, [cell for kind in kinds for cell in kind])


def find_dash_skip(course: Course) -> Replay | None:
    """A run with boots that does less than a walker must.

    It leaves a barrier shut, throws fewer switches, or does without an enemy's help.
    """
    for crossing in course.first_crossings:
        walker, dasher = (course.start(crossing.with_boots(boots), 0) for boots in (False, True))
        for shut in _spared_by_a_dash(walker.room_state, dasher.room_state, crossing.target):
            if found := _run_without(dasher, crossing.target, shut):
                return found
    return None


def _spared_by_a_dash(walker: RoomState, dasher: RoomState, target: int) -> Iterator[set[Cell]]:
    """Each set of barriers that a dash may get round. It is empty if less has to be done."""
    things, aim = walker.things, Aim(doors_to(walker, target, None))
    every = walker.blocks.cells.union(*map(things.left, Opener))
    # If a walker cannot cross at all, the dash is a part of the puzzle.
    if not (every and leaps_of(dasher) and _can_cross(walker, target, every, {})):
        return
    joined = (regions(things.left(opener)).values() for opener in (Opener.KEY, Opener.FIRE))
    for shut in dict.fromkeys((*chain(*joined), *(tuple(things.left(o)) for o in _ALL_AT_ONCE))):
        rest = every.difference(shut)
        is_needed = not _can_cross(walker, target, rest, {})
        if is_needed and _can_cross(dasher, target, rest, leaps_of(dasher)):
            yield set(shut)
    if (throws := fewest_throws(walker, aim)) is None:
        return
    alone, dashing_alone = (fewest_throws(each, aim, lures=False) for each in (walker, dasher))
    needs_no_enemy = alone is None and dashing_alone is not None
    if needs_no_enemy or (fewest_throws(dasher, aim) or 0) < throws:
        yield set()


def _ground(state: RoomState, opened: Collection[Cell], leaps: Leaps) -> dict[Cell, int]:
    return spread([state.player.cell], state.plan.floor.union(opened), leaps)


def _can_cross(state: RoomState, target: int, opened: Collection[Cell], leaps: Leaps) -> bool:
    ground = _ground(state, opened, leaps)
    is_pressed = state.pressed or not ground.keys().isdisjoint(state.plan.buttons)
    if any(e.type.boss and not e.type.phases and e.cell not in ground for e in state.enemies):
        return False
    return is_pressed and target in exits_beside(state.room, ground).values()


def _run_without(start: World, target: int, shut: Collection[Cell]) -> Replay | None:
    found = Search(start, target, Budget(SHORT_BUDGET), shut=shut).find()
    return found and record(start.copy(), found.inputs)
