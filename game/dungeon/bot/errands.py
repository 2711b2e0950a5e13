"""Works out the bot's next errand from what the tiles do, by chaining back from the exit.

It takes the cheapest way as if everything could be opened, and asks what would open the first thing
on it. If nothing can, it looks for a way without that thing.
"""

from collections.abc import Collection, Iterable, Mapping
from enum import Enum, IntEnum, auto
from itertools import combinations, count
from typing import NamedTuple

from game.content.enemies import EnemyType
from game.content.tiles import Opener, Pickup
from game.core.cells import Cell
from game.dungeon.bot.carrying import Fetch, carry_for, fetch_for, is_in_time
from game.dungeon.bot.fire_range import Carry
from game.dungeon.bot.lures import Lure, await_fire, lure_fire, lure_to_death
from game.dungeon.bot.orders import Orders, doors_to
from game.dungeon.bot.steering import floor_tolls
from game.dungeon.rules.bodies import Enemy
from game.dungeon.rules.pathfinding.flow_field import FlowField
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.things import Things
from game.level.reachability import exits_beside, flood, regions
from game.level.room import NEIGHBOURS

TOLLS = {Opener.KEY: 60.0, Opener.FIRE: 25.0, Opener.BRAZIERS: 40.0, Opener.VICTORY: 30.0}
_MOST_SEARCHES = 60


class Task(Enum):
    GO = auto()
    """Walk onto a goal, or into it if it is solid."""
    LIGHT = auto()
    SLAY = auto()
    LURE = auto()
    """Stand on a goal, and let an enemy do the work."""


class Errand(NamedTuple):
    task: Task
    goals: tuple[Cell, ...] = ()
    carry: Carry | None = None
    fetch: Fetch | None = None
    """The way for `LIGHT`, and where to catch the fire if a flame is near enough."""
    helper: EnemyType | None = None
    """The kind of enemy that a `LURE` needs alive."""


class Greed(IntEnum):
    """Which pickups the bot fetches beyond those that this room needs."""

    NONE = 0
    UNLOCKED = 1
    ALL = 2
    GEMS = 3
    """All the keys, and the gems too."""


def next_errand(
    state: RoomState,
    target: int,
    greed: Greed = Greed.NONE,
    tolls: Mapping[Opener, float] = TOLLS,
    orders: Orders | None = None,
) -> Errand | None:
    """The next errand, or None if there is no way on unless an enemy happens to open one."""
    plan = state.plan
    goals = doors_to(state, target, orders) if state.pressed else plan.buttons
    if state.boss:
        return Errand(Task.SLAY)
    if not plan.has_things:
        return Errand(Task.GO, goals)
    if orders:
        undone, shut = orders.undone(state), orders.spared(state)
        ordered = _Planner(state, tolls).reach(undone[0] if undone else goals, shut)
        if undone and not (ordered or state.pressed):  # Or a failure would blame the button too.
            return _Planner(state, tolls).reach(goals, shut)
        return ordered
    gems = state.things.left(Pickup.GEM) if greed is Greed.GEMS else []
    if errand := gems and _Planner(state, tolls).reach(gems, frozenset()):
        return errand
    if greed and (keys := state.things.left(Pickup.KEY)):
        spared = state.things.left(Opener.KEY) if greed is Greed.UNLOCKED else ()
        if errand := _Planner(state, tolls).reach(keys, frozenset(spared)):
            return errand
    return _Planner(state, tolls).reach(goals, frozenset())


def lacks_keys(state: RoomState, target: int) -> bool:
    """Whether locks must bar the way, even if all else opened and each key opened all in reach."""
    things, plan = state.things, state.plan
    if not (locks := set(things.left(Opener.KEY))):
        return False
    walkable = plan.floor.union(*(things.left(way) for way in Opener if way is not Opener.KEY))
    for spent in count():
        ground = flood([state.player.cell], walkable)
        pressed = state.pressed or not ground.keys().isdisjoint(plan.buttons)
        if pressed and target in exits_beside(state.room, ground).values():
            return False
        keys = state.player.inventory[Pickup.KEY] + sum(
            cell in ground for cell in things.left(Pickup.KEY)
        )
        in_reach = [cell for cell in locks if not ground.keys().isdisjoint(NEIGHBOURS[cell])]
        if spent == keys or walkable.issuperset(in_reach):
            break
        walkable = walkable.union(flood(in_reach, locks))
    return True


def out_of_reach(state: RoomState) -> list[Enemy]:
    """The enemies that the player cannot walk to, and that cannot fly to the player."""
    plan = state.plan
    ground = flood([state.player.cell], plan.floor)
    air = flood(ground, plan.floor.union(c for c, tile in plan.tiles.items() if tile.bottomless))
    return [e for e in state.enemies if e.cell not in (air if e.type.flies else ground)]


def fuse_to(things: Things, brazier: Cell) -> list[Cell]:
    """A brazier, and then the crates that would pass fire on to it."""
    return list(flood([brazier], things.left(Opener.FIRE)))


def _errand(lure: Lure | None) -> Errand | None:
    return Errand(Task.LURE, lure.spots, helper=lure.helper) if lure else None


class _Planner:
    def __init__(self, state: RoomState, tolls: Mapping[Opener, float]) -> None:
        self._state, self._things, self._tiles = state, state.things, state.plan.tiles
        self._barriers = {cell: tolls[way] for way in Opener for cell in state.things.left(way)}
        self._ground = flood([state.player.cell], state.plan.floor)
        self._searches = 0

    def reach(self, goals: Collection[Cell], shut: frozenset[Cell]) -> Errand | None:
        """The first errand on the way to any of `goals`, without opening any of `shut`."""
        while goals and self._searches < _MOST_SEARCHES:
            self._searches += 1
            barriers = {cell: toll for cell, toll in self._barriers.items() if cell not in shut}
            flow = FlowField(floor_tolls(self._state.plan) | barriers, goals)
            way = flow.way(self._state.player.cell)
            if way[-1] not in goals:
                break
            barrier = next((cell for cell in way if cell in barriers), None)
            if barrier is None:
                return Errand(Task.GO, tuple(goals))
            shut = shut.union(self._opens_with(barrier))
            if errand := self._open(barrier, shut):
                return errand
        return None

    def _opens_with(self, barrier: Cell) -> list[Cell]:
        """The barriers that can be opened exactly when this one can."""
        opener = self._tiles[barrier].opened_by
        assert opener
        alike = self._things.left(opener)
        return list(flood([barrier], alike)) if opener is Opener.FIRE else alike

    def _open(self, barrier: Cell, shut: frozenset[Cell]) -> Errand | None:
        state, wait = self._state, Errand(Task.GO, (barrier,))
        match self._tiles[barrier].opened_by:
            case Opener.KEY:
                keys = self._things.left(Pickup.KEY)
                return wait if state.player.inventory[Pickup.KEY] else self.reach(keys, shut)
            case Opener.FIRE:
                fuse = self._opens_with(barrier)
                return wait if self._is_burning(fuse) else self._light(fuse, shut)
            case Opener.BRAZIERS:
                return self._light_braziers(wait, shut)
        return self._slay_all(shut)

    def _light_braziers(self, wait: Errand, shut: frozenset[Cell]) -> Errand | None:
        fuses = (fuse_to(self._things, brazier) for brazier in self._things.unlit)
        if not (cold := [fuse for fuse in fuses if not self._is_burning(fuse)]):
            return wait
        # Crates that lead to several braziers light them all for the harm of one.
        shared = [a[1:] for a, b in combinations(cold, 2) if not set(a).isdisjoint(b)]
        errand = self._light_any(shared + cold, shut)
        if errand := errand or _errand(await_fire(self._state, cold[0][0])):
            return errand
        if self._things.burning:
            return wait
        # Any other crates may be what shuts a helper in, or keeps the fire too far away.
        others = dict.fromkeys(regions(self._things.left(Opener.FIRE)).values())
        return self._light_any([list(fuse) for fuse in others if fuse[0] not in shut], shut)

    def _slay_all(self, shut: frozenset[Cell]) -> Errand | None:
        enemies, stranded = self._state.enemies, out_of_reach(self._state)
        # Lure before fighting, as a fight might kill the enemy that the lure needs.
        if errand := stranded and _errand(lure_to_death(self._state, stranded)):
            return errand
        if len(stranded) < len(enemies):
            return Errand(Task.SLAY)
        return self._open_toward([enemy.cell for enemy in enemies], shut)

    def _light_any(self, fuses: list[list[Cell]], shut: frozenset[Cell]) -> Errand | None:
        return next(filter(None, (self._light(fuse, shut) for fuse in fuses)), None)

    def _light(self, takers: list[Cell], shut: frozenset[Cell]) -> Errand | None:
        state = self._state
        fires = [cell for cell, tile in self._tiles.items() if tile.ignites]
        carry, fetch = carry_for(state, takers), fetch_for(state, takers)
        if fetch or is_in_time(state, carry):
            return Errand(Task.LIGHT, tuple(takers), carry, fetch)
        beyond = [cell for cell in fires if cell not in self._ground]
        shut = shut.union(takers)
        errand = self._open_toward(takers, shut) or self._open_toward(beyond, shut)
        return errand or _errand(lure_fire(self._state, takers))

    def _open_toward(self, goals: list[Cell], shut: frozenset[Cell]) -> Errand | None:
        """An errand that opens the way to `goals`. None if it is open already, or never will be."""
        errand = self.reach(goals, shut)
        return None if errand == Errand(Task.GO, tuple(goals)) else errand

    def _is_burning(self, fuse: Iterable[Cell]) -> bool:
        return not self._things.burning.keys().isdisjoint(fuse)
