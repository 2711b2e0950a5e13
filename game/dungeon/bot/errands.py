"""Works out the bot's next errand from what the tiles do, by chaining back from the exit.

It takes the cheapest way as if everything could be opened, and asks what would open the first thing
on it. If nothing can, it looks for a way without that thing.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from enum import IntEnum
from itertools import combinations, count

from game.content.tiles import Opener, Pickup
from game.core.cells import Cell
from game.dungeon.bot.dashes import ground_now, leaps_in, leaps_of, leaps_onto, spread
from game.dungeon.bot.lures import await_fire, lure_fire, lure_to_death
from game.dungeon.bot.orders import Orders, doors_to
from game.dungeon.bot.steering import floor_tolls
from game.dungeon.bot.striking import strikes_at
from game.dungeon.bot.switching import Aim, has_switches, switching_errand
from game.dungeon.bot.tasks import (
    Errand,
    Task,
    fuse_to,
    lighting,
    luring,
    on_offer,
    out_of_reach,
    striking,
)
from game.dungeon.rules.bodies import Enemy
from game.dungeon.rules.pathfinding.flow_field import FlowField
from game.dungeon.rules.room_state import RoomState
from game.level.reachability import exits_beside, flood, regions
from game.level.room import NEIGHBOURS

TOLLS = {
    Opener.KEY: 60.0,
    Opener.FIRE: 25.0,
    Opener.BRAZIERS: 40.0,
    Opener.VICTORY: 30.0,
    Opener.SWORD: 45.0,  # A crack is hard to see, so it is no everyday shortcut.
}
_MOST_SEARCHES = 60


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
    if has_switches(state):
        aims = _aims(state, target, greed, orders)
        if errand := next(filter(None, (switching_errand(state, a, tolls) for a in aims)), None):
            return errand
        return Errand(Task.SLAY) if state.boss else None
    goals = doors_to(state, target, orders) if state.pressed else state.plan.buttons
    if state.boss:
        return _to_the_boss(state, tolls) or Errand(Task.SLAY)
    if not state.plan.has_things:
        return Errand(Task.GO, goals)
    if orders:
        undone, shut = orders.undone(state), orders.spared(state)
        ordered = _reach(state, tolls, undone[0] if undone else goals, shut)
        if undone and not (ordered or state.pressed):  # Or a failure would blame the button too.
            return _reach(state, tolls, goals, shut)
        return ordered
    for prizes, spared in _prizes(state, greed):
        if errand := _Planner(state, tolls).reach(prizes, spared):
            return errand
    return _reach(state, tolls, goals, frozenset())


def _prizes(state: RoomState, greed: Greed) -> Iterator[tuple[list[Cell], frozenset[Cell]]]:
    """The pickups that are wanted, kind by kind, each with the locks that it is not worth."""
    if greed:
        spared = frozenset(state.things.left(Opener.KEY) if greed is Greed.UNLOCKED else ())
        yield _boots(state), spared
        if greed is Greed.GEMS:
            yield on_offer(state, Pickup.GEM), spared
        yield on_offer(state, Pickup.KEY), spared


def _boots(state: RoomState) -> list[Cell]:
    return [] if state.player.inventory[Pickup.BOOTS] else on_offer(state, Pickup.BOOTS)


def _reach(
    state: RoomState, tolls: Mapping[Opener, float], goals: Collection[Cell], shut: frozenset[Cell]
) -> Errand | None:
    """Boots that lie in the room are fetched if there is no way without them."""
    errand = _Planner(state, tolls).reach(goals, shut)
    if errand or not (boots := _boots(state)):
        return errand
    return _Planner(state, tolls).reach(boots, shut)


def _to_the_boss(state: RoomState, tolls: Mapping[Opener, float]) -> Errand | None:
    """What must be done before a boss that cannot leap to the player can be fought."""
    bosses = [enemy for enemy in state.enemies if enemy.type.boss and not enemy.type.phases]
    if not bosses or not set(bosses).issubset(out_of_reach(state)):
        return None
    return _Planner(state, tolls).slay(bosses, frozenset()) or _reach(state, tolls, (), frozenset())


def _aims(state: RoomState, target: int, greed: Greed, orders: Orders | None) -> Iterator[Aim]:
    """The best first. A prize is fetched only if the room can still be left with it."""
    doors, spared = doors_to(state, target, orders), frozenset[Cell]()
    if orders:
        yield Aim(doors, orders.undone(state), spared := orders.spared(state))
    else:
        for prizes, locks in _prizes(state, greed):
            yield from (Aim(doors, [(prize,)], locks) for prize in prizes)
        yield Aim(doors)
    if not state.pressed:  # Or a failure would blame the button too.
        yield Aim((), (), spared)


def lacks_keys(state: RoomState, target: int) -> bool:
    """Whether locks must bar the way, even if all else opened and each key opened all in reach."""
    things, plan = state.things, state.plan
    if not (locks := set(things.left(Opener.KEY))):
        return False
    walkable = plan.floor.union(*(things.left(way) for way in Opener if way is not Opener.KEY))
    walkable |= state.blocks.cells
    leaps = leaps_in(state.room) if things.left(Pickup.BOOTS) else leaps_of(state)
    for spent in count():
        ground = spread([state.player.cell], walkable, leaps)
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


class _Planner:
    def __init__(self, state: RoomState, tolls: Mapping[Opener, float]) -> None:
        self._state, self._things, self._tiles = state, state.things, state.plan.tiles
        self._barriers = {cell: tolls[way] for way in TOLLS for cell in state.things.left(way)}
        self._ground = {state.player.cell, *ground_now(state)}
        self._searches = 0

    def reach(self, goals: Collection[Cell], shut: frozenset[Cell]) -> Errand | None:
        """The first errand on the way to any of `goals`, without opening any of `shut`."""
        while goals and self._searches < _MOST_SEARCHES:
            self._searches += 1
            barriers = {cell: toll for cell, toll in self._barriers.items() if cell not in shut}
            tolls = floor_tolls(self._state.plan) | barriers
            leaps = leaps_of(self._state) and leaps_onto(self._state.room, tolls)
            flow = FlowField(tolls, goals, leaps)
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
        return list(flood([barrier], alike)) if opener in (Opener.FIRE, Opener.SWORD) else alike

    def _open(self, barrier: Cell, shut: frozenset[Cell]) -> Errand | None:
        state, wait = self._state, Errand(Task.GO, (barrier,))
        match self._tiles[barrier].opened_by:
            case Opener.KEY:
                keys = on_offer(state, Pickup.KEY)
                return wait if state.player.inventory[Pickup.KEY] else self.reach(keys, shut)
            case Opener.FIRE:
                fuse = self._opens_with(barrier)
                return wait if self._is_burning(fuse) else self._light(fuse, shut)
            case Opener.BRAZIERS:
                return self._light_braziers(wait, shut)
            case Opener.SWORD:
                return striking(strikes_at([barrier], self._ground))
        return self.slay(state.enemies, shut)

    def _light_braziers(self, wait: Errand, shut: frozenset[Cell]) -> Errand | None:
        fuses = (fuse_to(self._things, brazier) for brazier in self._things.unlit)
        if not (cold := [fuse for fuse in fuses if not self._is_burning(fuse)]):
            return wait
        # Crates that lead to several braziers light them all for the harm of one.
        shared = [a[1:] for a, b in combinations(cold, 2) if not set(a).isdisjoint(b)]
        errand = self._light_any(shared + cold, shut)
        if errand := errand or luring(await_fire(self._state, cold[0][0])):
            return errand
        if self._things.burning:
            return wait
        # Any other crates may be what shuts a helper in, or keeps the fire too far away.
        others = dict.fromkeys(regions(self._things.left(Opener.FIRE)).values())
        return self._light_any([list(fuse) for fuse in others if fuse[0] not in shut], shut)

    def slay(self, enemies: list[Enemy], shut: frozenset[Cell]) -> Errand | None:
        stranded = [e for e in out_of_reach(self._state, on_foot=True) if e in enemies]
        # Lure before fighting, as a fight might kill the enemy that the lure needs. It is also
        # safer than a dash into a pen.
        if errand := stranded and luring(lure_to_death(self._state, stranded)):
            return errand
        if not set(enemies).issubset(out_of_reach(self._state)):
            return Errand(Task.SLAY)
        return self._open_toward([enemy.cell for enemy in enemies], shut)

    def _light_any(self, fuses: list[list[Cell]], shut: frozenset[Cell]) -> Errand | None:
        return next(filter(None, (self._light(fuse, shut) for fuse in fuses)), None)

    def _light(self, takers: list[Cell], shut: frozenset[Cell]) -> Errand | None:
        state = self._state
        fires = [cell for cell, tile in self._tiles.items() if tile.ignites]
        if errand := lighting(state, takers):
            return errand
        beyond = [cell for cell in fires if cell not in self._ground]
        shut = shut.union(takers)
        errand = self._open_toward(takers, shut) or self._open_toward(beyond, shut)
        return errand or luring(lure_fire(self._state, takers))

    def _open_toward(self, goals: list[Cell], shut: frozenset[Cell]) -> Errand | None:
        """An errand that opens the way to `goals`. None if it is open already, or never will be."""
        errand = self.reach(goals, shut)
        return None if errand == Errand(Task.GO, tuple(goals)) else errand

    def _is_burning(self, fuse: Iterable[Cell]) -> bool:
        return not self._things.burning.keys().isdisjoint(fuse)
