"""Works out the bot's next errand in a room with switches, by searching forward.

A throw shuts ways as it opens others, so chaining back from the exit will not do. At each stage the
search does all that can do no harm, and branches only on throws, locks and archers. What the plan
can do without is then struck from it, the dearest first. That order does not depend on where the
player stands, so the bot never goes to and fro between two plans.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from game.content.tiles import Opener
from game.core.cells import Cell
from game.dungeon.bot.outlook import Act, Deed, Move, Outlook
from game.dungeon.bot.stages import Stage, touches
from game.dungeon.bot.steering import ways_for
from game.dungeon.bot.tasks import Errand, Task
from game.dungeon.rules.room_state import RoomState

_MOST_STAGES = 300
_CHORES = (Act.PRESS, Act.TAKE, Act.BREAK, Act.LIGHT, Act.SLAY)
_OPENERS = {
    Act.BREAK: Opener.SWORD,
    Act.LIGHT: Opener.FIRE,
    Act.SLAY: Opener.VICTORY,
    Act.UNLOCK: Opener.KEY,
}
_TOLLS = {Act.HAUL: 500.0, Act.DRAW_A_SHOT: 80.0, Act.TAKE: 1.0}

Plan = tuple[Move, ...]


class Aim(NamedTuple):
    doors: tuple[Cell, ...]
    """With none, it is enough to press a button."""
    deeds: Collection[tuple[Cell, ...]] = ()
    """One cell of each must be taken or opened first."""
    spared: frozenset[Cell] = frozenset()
    """The locks that must stay shut."""


def has_switches(state: RoomState) -> bool:
    return bool(state.blocks.cells) and any(tile.throws for tile in state.plan.tiles.values())


def switching_errand(state: RoomState, aim: Aim, tolls: Mapping[Opener, float]) -> Errand | None:
    prizes = [cells[0] for cells in aim.deeds if state.room.tile_at(cells[0]).pickup]
    has_fire = any(tile.ignites for tile in state.plan.tiles.values())
    for wades in (False, True)[: 1 + has_fire]:
        outlook = Outlook(state, prizes, wades)
        if (plan := _least_plan(outlook, aim, tolls)) is not None:
            return _first_errand(state, outlook, plan, aim)
    return None


def fewest_throws(state: RoomState, aim: Aim, lures: bool = True) -> int | None:
    """By the sword or by arrows. None if it finds no way. `lures` lets enemies help."""
    outlook = Outlook(state, lures=lures)
    plans = (p for stage, p in _explore(outlook, lambda _: True) if _is_met(outlook, aim, stage))
    return min((sum(m.before.thrown != m.after.thrown for m in p) for p in plans), default=None)


def stages_of(outlook: Outlook) -> list[Stage]:
    """All that the player can come to."""
    return [stage for stage, _ in _explore(outlook, lambda _: True)]


def _least_plan(outlook: Outlook, aim: Aim, tolls: Mapping[Opener, float]) -> Plan | None:
    def rank(deed: Deed) -> tuple[float, int, tuple[Cell, ...]]:
        return _TOLLS.get(deed.act) or tolls[_OPENERS[deed.act]], deed.act.value, deed.cells

    def search(allowed: Callable[[Deed], bool]) -> Plan | None:
        stages = _explore(outlook, lambda d: allowed(d) and aim.spared.isdisjoint(d.cells))
        return next((plan for stage, plan in stages if _is_met(outlook, aim, stage)), None)

    if (plan := search(lambda _: True)) is None:
        return None
    needed = {Deed(Act.PRESS), Deed(Act.THROW)}
    while doubtful := {move.deed for move in plan} - needed:
        dearest = max(doubtful, key=rank)
        without = search(lambda deed: deed in needed or rank(deed) < rank(dearest))  # noqa: B023
        if without is None:
            needed.add(dearest)
        else:
            plan = without
    return plan


def _explore(outlook: Outlook, allowed: Callable[[Deed], bool]) -> Iterator[tuple[Stage, Plan]]:
    """Each stage with its chores done, and the moves to it. The fewest choices come first."""
    queue: list[tuple[Stage, Plan]] = [
        (stage, (move,) if move else ())
        for stage, move in outlook.starts()
        if not move or allowed(move.deed)
    ]
    seen: set[Stage] = set()
    for stage, plan in queue:
        while chore := next(_chores(outlook, stage, allowed), None):
            stage, plan = chore.after, (*plan, chore)
        if stage not in seen and len(seen) < _MOST_STAGES:
            seen.add(stage)
            yield stage, plan
            queue += [(m.after, (*plan, m)) for m in outlook.choices(stage) if allowed(m.deed)]


def _chores(outlook: Outlook, stage: Stage, allowed: Callable[[Deed], bool]) -> Iterator[Move]:
    return (move for act in _CHORES for move in outlook.chores(stage, act) if allowed(move.deed))


def _is_met(outlook: Outlook, aim: Aim, stage: Stage) -> bool:
    if not stage.pressed or any(stage.gone.isdisjoint(cells) for cells in aim.deeds):
        return False
    return not aim.doors or (touches(stage, aim.doors) and not outlook.has_boss(stage))


def _first_errand(state: RoomState, outlook: Outlook, plan: Plan, aim: Aim) -> Errand | None:
    if not plan:
        return Errand(Task.GO, aim.doors) if aim.doors else None
    errand = outlook.errand_for(_nearest(state, outlook, plan))
    helpers = (move.errand.helper for move in plan if move.errand and move.errand.helper)
    return errand and errand._replace(helper=next(helpers, errand.helper))


def _nearest(state: RoomState, outlook: Outlook, plan: Plan) -> Move:
    """Of the chores that the plan begins with, the nearest that can be done at once."""
    first, due = plan[0], set[Deed]()
    for move in plan:
        if move.deed.act not in (Act.PRESS, Act.TAKE, Act.BREAK):
            break
        due.add(move.deed)

    def cost(move: Move) -> float:
        assert move.errand
        return ways_for(state, move.errand.goals).cost(state.player.cell)

    ready = _chores(outlook, first.before, due.__contains__) if len(due) > 1 else ()
    return min(ready, key=cost, default=first)
