"""Where a player can really get to in a campaign, with what, and by which ways."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

from game.core.cells import Cell
from game.core.generators import finish
from game.core.searches import cheapest, reach
from game.level.barriers import BARRIERS, exits_opened_from_behind
from game.level.campaign import order_problems
from game.level.campaign.campaign import Campaign
from game.level.campaign.exits import START
from game.level.campaign.order_search import OrderSearch
from game.level.campaign.way_planner import Leg, plan_way
from game.level.campaign.zone_graph import BOOTS_BIT, Place, Work, ZoneGraph
from game.level.formats.level_file import Level
from game.level.problems import Problem
from game.level.reachability import Arrival, entrances
from game.level.switches import exits_shut_by_blocks

_Result = TypeVar("_Result")
MAX_STEPS = 1_000_000
MOST_WAYS = 8
_STEPS_A_SIDE_WAY = 30_000
_TURNING_BACK = 100_000  # More than any way's length, so a way turns back only in a dead end.


class WayIn(NamedTuple):
    start_cell: Cell
    came_from: int | None
    keys: int
    """The most that other rooms can have given a player who comes in so."""
    shortcuts: frozenset[int]
    """The levels behind barriers that open from their far side, and that have another way in."""
    blocked: frozenset[int] = frozenset()
    """The same for blocks, which stay in the way however often the room is visited."""
    boots: frozenset[bool] = frozenset({False})
    """Whether a player who comes in so can be with boots, without, or either."""


class RoomContext(NamedTuple):
    """All that the rest of a campaign adds to one room."""

    ways_in: list[WayIn]
    """The usual one first. Empty if nothing leads to the room."""
    way_on: int | None
    """The level that a player who means to win goes to from the first visit."""
    keys: int
    """For a room that nothing leads to, the most that a player can hold."""
    counted_keys: tuple[Cell, ...] = ()
    """The room's keys that the search over orders of play takes to be within reach."""


class Way(NamedTuple):
    legs: list[Leg]
    via: int | None = None
    """The first room that no earlier way has. None on the shortest."""

    @property
    def numbers(self) -> list[int]:
        return [leg.number for leg in self.legs]


class Routes:
    """Invalid rooms count as mended. Until `search` is over, it knows nothing of keys."""

    def __init__(self, campaign: Campaign) -> None:
        self._unmended = campaign
        self.problems: list[Problem] = []
        self._search: OrderSearch | None = None
        self._made: dict[int, list[Arrival]] = {}
        """The arrivals that can really be made in each room, if the search has found them all."""
        self.shortest: list[Leg] = []
        self._first_legs: dict[int, Leg] = {}
        self._counted_keys: dict[int, set[Cell]] = {}

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        routes = cls(campaign)
        list(routes.search())
        return routes

    @property
    def campaign(self) -> Campaign:
        return self._unmended.mended

    def search(self) -> Iterator[int]:
        """It yields the steps that it has taken, so that a caller can pause it."""
        is_complete = yield from _within(MAX_STEPS, self._explore())
        if search := self._search:
            self.shortest = (yield from _within(MAX_STEPS, plan_way(search))) or []
            self._first_legs = {leg.number: leg for leg in reversed(self.shortest)}
            for arrival in search.brought if is_complete else ():
                self._made.setdefault(arrival.number, []).append(arrival)
            for node in search.reached if is_complete else ():
                keys = filter(None, (node.zone.key if node.bit else None, *node.loose.values()))
                self._counted_keys.setdefault(node.level, set()).update(keys)
            if is_complete and not self.problems:
                self.problems += order_problems.locked_out(self.campaign, search)
            if search.losing_order:
                would_help = yield from _within(MAX_STEPS, order_problems.keys_would_help(search))
                self.problems.append(order_problems.soft_lock(search, bool(would_help)))
        if not (is_complete or self.problems):
            self.problems.append(order_problems.not_checked(MAX_STEPS))
        campaign = self.campaign
        levels = (self._unmended.levels.get(number) for number in campaign.reached)
        # Another check gives the cause. What an unreadable room holds cannot be guessed.
        if campaign.final not in campaign.reached or any(lv and lv.fault for lv in levels):
            self.problems = []

    def _explore(self) -> Work[bool]:
        campaign = self.campaign
        search = OrderSearch((yield from ZoneGraph(campaign).build()), campaign.final)
        self._search = search
        if not (yield from search.can_win(search.start)):
            barriers = [node for node in search.stoppers if not node.zone.lock]
            blocked = [node for node in search.nodes if node.zone.blocked_at]
            if barriers or blocked:
                # Fire may yet be carried in, so the rest is judged as if they opened.
                start = yield from ZoneGraph(campaign, barriers_open=True).build()
                self._search = search = OrderSearch(start, campaign.final)
            if not (yield from search.can_win(search.start)):
                yield from self._explain_no_win(search)
                return True
            self.problems.append(
                order_problems.barred_way(campaign, barriers[0])
                if barriers
                else order_problems.blocked_way(max(blocked, key=lambda node: node.order))
            )
        yield from search.explore()
        self.problems += order_problems.boots_too_late(search, "boots-too-late")
        return True

    def _explain_no_win(self, search: OrderSearch) -> Work[None]:
        self.problems += map(order_problems.too_few_keys, search.stoppers[:1])
        booted = search.start._replace(done=search.start.done | BOOTS_BIT)
        boots_would_win = self.campaign.content.has_boots and (yield from search.can_win(booted))
        yield from search.explore()
        code = "no-boots" if boots_would_win or not self.problems else "boots-too-late"
        pits = [*order_problems.boots_too_late(search, code)]
        if boots_would_win and (pits or not self.problems):
            self.problems = pits or [order_problems.boots_out_of_order()]
        else:
            self.problems += pits

    @cached_property
    def ways(self) -> list[Way]:
        """The shortest that wins, then one by each room that is not on a way yet."""
        if not (self._search and self.shortest):
            return []
        ways = [Way(self.shortest)]
        seen, tries = set(ways[0].numbers), 2 * MOST_WAYS
        designed = {node.level for node in self._search.reached} & self.campaign.levels.keys()
        for number in filter(designed.__contains__, self.campaign.graph.passages):
            if number in seen:
                continue
            if len(ways) == MOST_WAYS or (tries := tries - 1) < 0:
                break
            if legs := finish(_within(_STEPS_A_SIDE_WAY, plan_way(self._search, number))):
                ways.append(Way(legs, next(leg.number for leg in legs if leg.number not in seen)))
                seen.update(ways[-1].numbers)
        return ways

    def context(self, level: Level) -> RoomContext:
        """`level` may have been edited since the search."""
        most = min(len(level.locks), self._search.most_keys if self._search else 0)
        if 0 not in self.campaign.levels:  # It is no campaign yet, only some rooms.
            return RoomContext([], None, most)
        brought = self._search.brought if self._search else {}
        booted = self._search.booted if self._search else {}
        passages = self.campaign.graph.passages.get(level.number, [])
        arrivals = [Arrival(level.number, passage) for passage in passages]
        if made := self._made.get(level.number):
            arrivals = [*filter(made.__contains__, arrivals), *made]
        if leg := self._first_legs.get(level.number):
            arrivals.insert(0, leg.arrival)
        ways_in = []
        for arrival in dict.fromkeys(arrivals):
            if start := level.start_cell(arrival.passage):
                behind = exits_opened_from_behind(level.room, start, *BARRIERS)
                shut_off = exits_shut_by_blocks(level.room, start)
                spare = frozenset(
                    n for n in behind | shut_off if self._has_another_way(n, level.number)
                )
                shortcuts = frozenset(
                    n for n in spare & behind if _opens_from(level, n, arrival.came_from)
                )
                keys = min(len(level.locks), brought.get(arrival, most))
                blocked = spare & shut_off
                boots = frozenset(booted.get(arrival, {level.room.content.has_boots}))
                ways_in.append(WayIn(start, arrival.came_from, keys, shortcuts, blocked, boots))
        way_on = leg.target if leg else self._way_on(arrivals[0]) if arrivals else None
        counted = tuple(sorted(self._counted_keys.get(level.number, ())))
        return RoomContext(ways_in, way_on, most, counted)

    def always_brings_boots(self, number: int, came_from: int | None) -> bool:
        """Whether everyone who comes into the room so has boots, or else everyone who comes in."""
        booted = self._search.booted if self._search else {}
        every = [arrival for arrival in booted if arrival.number == number]
        alike = [arrival for arrival in every if arrival.came_from == came_from] or every
        return bool(alike) and all(booted[arrival] == {True} for arrival in alike)

    def _has_another_way(self, target: int, source: int) -> bool:
        edges = self.campaign.graph.edges

        def onward(here: Arrival) -> Iterator[Arrival]:
            return (to for to in edges[here] if (here.number, to.number) != (source, target))

        return any(arrival.number == target for arrival in reach(START, onward))

    def _way_on(self, arrival: Arrival) -> int | None:
        _, following = self._to_the_end.get(arrival, (0, None))
        return following.number if following else None

    @cached_property
    def _to_the_end(self) -> dict[Arrival, tuple[int, Arrival | None]]:
        """From each arrival, the cost to the final room if all were open, and the next arrival."""
        sources = reach(START, self.campaign.graph.edges.__getitem__)

        def steps_back(to: Arrival) -> Iterator[tuple[Arrival, int]]:
            return ((s, _TURNING_BACK if to.number == s.came_from else 1) for s in sources[to])

        return cheapest((end for end in sources if end.number == self.campaign.final), steps_back)


def _opens_from(level: Level, behind: int, target: int | None) -> bool:
    """If neither side can open the way alone, it is a puzzle for an enemy and no shortcut."""
    exits = [door for door, to in level.room.exits.items() if to == behind]
    doors = (way for way in entrances(level.room) if way.exit in exits)
    shut = [exits_opened_from_behind(level.room, way.start_cell, *BARRIERS) for way in doors]
    return not (shut and all(target in each for each in shut))


def playable_way(campaign: Campaign, banned: Collection[Place] = ()) -> list[Leg]:
    """A way that wins without the `banned` doors, keys, locks and barriers. Empty if none is found.

    Barriers are met from the wrong side only if there is no other way.
    """

    def plan(barriers_open: bool) -> Work[list[Leg]]:
        start = yield from ZoneGraph(campaign, barriers_open, banned).build()
        return (yield from plan_way(OrderSearch(start, campaign.final)))

    ways = (finish(_within(2 * MAX_STEPS, plan(barriers_open))) for barriers_open in (False, True))
    return next(filter(None, ways), [])


def _within(most: int, work: Work[_Result]) -> Work[_Result | None]:
    """None if it takes over `most` steps."""
    try:
        while most >= 0:
            yield (steps := next(work))
            most -= steps
    except StopIteration as finished:
        result: _Result = finished.value
        return result
    return None
