"""Runs that beat a room and leave its puzzle undone."""

from collections.abc import Collection

from game.content.tiles import Opener, Pickup
from game.core.cells import Cell
from game.dungeon.analysis.search import SHORT_BUDGET, Budget, Run, Search
from game.dungeon.bot.dashes import leaps_in, leaps_of, spread
from game.dungeon.bot.switching import has_switches
from game.dungeon.replay.replay import Replay, record
from game.dungeon.rules.pathfinding.flow_field import Leaps
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.world import World
from game.level.reachability import exits_beside

_PUZZLES = (Opener.KEY, Opener.FIRE, Opener.BRAZIERS, Opener.VICTORY)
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
    if not can_cross(state, target, (), leaps):
        return None
    return run_without(start, target, [cell for kind in kinds for cell in kind])


def _ground(state: RoomState, opened: Collection[Cell], leaps: Leaps) -> dict[Cell, int]:
    return spread([state.player.cell], state.plan.floor.union(opened), leaps)


def can_cross(state: RoomState, target: int, opened: Collection[Cell], leaps: Leaps) -> bool:
    ground = _ground(state, opened, leaps)
    is_pressed = state.pressed or not ground.keys().isdisjoint(state.plan.buttons)
    if any(e.type.boss and not e.type.phases and e.cell not in ground for e in state.enemies):
        return False
    return is_pressed and target in exits_beside(state.room, ground).values()


def run_without(start: World, target: int, shut: Collection[Cell]) -> Replay | None:
    found = Search(start, target, Budget(SHORT_BUDGET), shut=shut).find()
    return found and record(start.copy(), found.inputs)
