"""Plans one way through a campaign that can really be played: its rooms, keys, locks and doors.

It takes the cheapest way as if all were open. If that lacks a key, it first fetches the nearest.
`OrderSearch` says which steps keep a win possible, so the plan never strands the player.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import NamedTuple

from game.core.cells import Cell
from game.core.searches import cheapest
from game.level.campaign.exits import START
from game.level.campaign.order_search import Move, OrderSearch, State
from game.level.campaign.zone_graph import BOOTS_BIT, WON, Edge, Node, Work
from game.level.reachability import Arrival

_SHUT, _SEEN = 10**7, 100
"""The cost, in rooms, of a lock, and of a room that is to be avoided."""
_MOST_TRIMMING = 10_000
_Wanted = Callable[[Node], object]


class Leg(NamedTuple):
    """One visit to a room, or the crossing of a stretch of generated ones."""

    arrival: Arrival
    deeds: tuple[tuple[Cell, ...], ...]
    """In order, each key or pair of boots to take, and each set of locks or barriers to open."""
    doors: tuple[Cell, ...]
    """The exits that will do. A generated room's are not known."""
    target: int

    @property
    def number(self) -> int:
        return self.arrival.number


class _Walk(NamedTuple):
    end: State
    moves: list[Move]
    is_stopped: bool = False


def plan_way(search: OrderSearch, via: int | None = None) -> Work[list[Leg]]:
    """The legs from the start to the win, by room `via`. Empty if none is found."""
    if not (yield from search.can_win(search.start)):
        return []
    planner = _Planner(search)
    if via is not None:
        if not (yield from planner.go(lambda node: node.level == via)):
            return []
        planner.avoided = {0, *(edge.to.level for edge in planner.edges)}
    yield from planner.go(lambda node: node is WON)
    edges = yield from _without_needless_trips(search.start, planner.edges, via)
    return _legs(search.start, _without_spare_keys(search.start, _walk(search.start, edges).moves))


class _Paths:
    """The cheapest way from a state to each node. What is shut costs more, but is not ruled out."""

    def __init__(
        self, start: State, is_usable: Callable[[Edge], object], avoided: Container[int] = ()
    ) -> None:
        self._undone, self._avoided = ~start.done, avoided
        self._found = cheapest(
            [start.node], lambda node: ((e.to, self._cost(e)) for e in node.edges if is_usable(e))
        )
        self.nodes = sorted(self._found, key=lambda node: self._found[node][0] % _SHUT)
        """By rooms alone, as a key in hand may open the way to a nearer one."""

    def to(self, node: Node) -> list[Edge]:
        path = []
        while before := self._found[node][1]:
            path.append(min((edge for edge in before.edges if edge.to is node), key=self._cost))
            node = before
        return path[::-1]

    def _cost(self, edge: Edge) -> int:
        is_shut = bool((edge.needs or edge.to.bit) & self._undone)
        rooms = bool(edge.arrival) * (_SEEN if edge.to.level in self._avoided else 1)
        return rooms + _SHUT * edge.toll * is_shut


class _Planner:
    def __init__(self, search: OrderSearch) -> None:
        self._search, self._state = search, _walk(search.start, []).end
        self.edges: list[Edge] = []
        self.avoided: Container[int] = ()

    def go(self, is_goal: _Wanted) -> Work[bool]:
        while not is_goal(self._state.node):
            paths = _Paths(self._state, bool, self.avoided)
            yield len(paths.nodes)
            if not (goals := list(filter(is_goal, paths.nodes))):
                return False
            lacks_boots = BOOTS_BIT & ~self._state.done and any(e.pit for e in paths.to(goals[0]))
            boots = (node for node in paths.nodes if node.zone.boots and lacks_boots)
            wanted = (*goals, *boots, *filter(self._has_a_key, paths.nodes))
            walk = yield from self._first_safe(map(paths.to, wanted))
            if not (walk := walk or (yield from self._first_safe(self._to_any_deed()))):
                return False
            self._state = walk.end
            self.edges += [move.edge for move in walk.moves if not move.key]
        return True

    def _has_a_key(self, node: Node) -> int:
        return node.key_bits & ~self._state.done

    def _to_any_deed(self) -> Iterator[list[Edge]]:
        """Nearest first. While a win is possible, one of these keeps it so."""
        undone = ~self._state.done
        paths = _Paths(self._state, lambda edge: not (edge.to.bit | edge.needs) & undone)
        for node in paths.nodes:
            if node is WON or self._has_a_key(node):
                yield paths.to(node)
            yield from ([*paths.to(node), edge] for edge in node.edges if edge.to.bit & undone)

    def _first_safe(self, paths: Iterable[list[Edge]]) -> Work[_Walk | None]:
        for path in paths:
            walk = _walk(self._state, path)
            yield len(path)
            if not walk.is_stopped and (yield from self._search.can_win(walk.end)):
                return walk
        return None


def _walk(state: State, edges: Iterable[Edge], with_errands: bool = True) -> _Walk:
    """Follow the edges as far as they can be opened, and take every key on the way."""
    moves: list[Move] = []
    for edge in (None, *edges):
        while edge and with_errands and (lacking := edge.needs & ~state.done):
            state, errand, _ = _fetch_in_room(state, lacking)
            moves += errand
            if not errand:
                break
        if edge:
            if (after := state.after(edge)) is None:
                return _Walk(state, moves, is_stopped=True)
            moves.append(Move(state.node, edge))
            state = after
        for bit, key in state.node.loose.items():
            if bit & ~state.done:
                moves.append(Move(state.node, Edge(state.node), key))
                state = State(state.node, state.done | bit, state.keys + 1)
    return _Walk(state, moves)


def _fetch_in_room(start: State, bits: int) -> _Walk:
    """Go to a button, lock or barrier that sets one of those bits, and come back. Or else stay."""
    there = _Paths(start, lambda edge: not edge.arrival)
    for goal in (node for node in there.nodes if node.bit & bits):
        if not (out := _walk(start, there.to(goal), with_errands=False)).is_stopped:
            home = _Paths(out.end, lambda edge: not edge.arrival).to(start.node)
            if not (back := _walk(out.end, home, with_errands=False)).is_stopped:
                return _Walk(back.end, out.moves + back.moves)
    return _Walk(start, [])


def _without_needless_trips(start: State, edges: list[Edge], via: int | None) -> Work[list[Edge]]:
    """Drop each round trip that the rest can do without, as for a key that is spent on the spot."""
    kept, states, steps = list[Edge](), [_walk(start, []).end], 0
    last_at = {start.node: 0}
    for place, edge in enumerate(edges):
        kept.append(edge)
        states.append(_walk(states[-1], [edge]).end)
        began = last_at.get(edge.to, len(kept))
        is_trip = began < len(kept) and states[began].node is edge.to and steps < _MOST_TRIMMING
        if is_trip and all(each.to.level != via for each in kept[began:]):
            rest = _walk(states[began], edges[place + 1 :] if states[began] != states[-1] else ())
            steps += len(rest.moves)
            yield len(rest.moves)
            if not rest.is_stopped:
                del kept[began:], states[began + 1 :]
        last_at[edge.to] = len(kept)
    return kept


def _without_spare_keys(start: State, moves: list[Move]) -> list[Move]:
    """A key that no later lock needs is not worth the risk that it cannot be had."""
    firsts = {move.to.bit: place for place, move in reversed(list(enumerate(moves)))}
    kept, owed = [], 0
    for place, move in reversed(list(enumerate(moves))):
        is_first = move.to.bit & ~start.done and firsts[move.to.bit] == place
        if owed or not move.key:
            kept.append(move)
        if move.key or (is_first and move.to.zone.key):
            owed = max(0, owed - 1)
        elif is_first and move.to.zone.lock:
            owed += 1
    return kept[::-1]


def _legs(start: State, moves: list[Move]) -> list[Leg]:
    legs, arrival, deeds, done = [], START, list[tuple[Cell, ...]](), start.done
    for source, edge, key in moves:
        if edge.arrival:
            alike = (e for e in source.edges if e.to is edge.to and e.arrival)
            target = edge.arrival.number
            doors = tuple(e.door for e in alike if e.door and source.zone.exits[e.door] == target)
            legs.append(Leg(arrival, tuple(deeds), doors, target))
            arrival, deeds = edge.arrival, []
        zone, is_new = edge.to.zone, edge.to.bit & ~done
        if cell := key or ((zone.key or zone.boots) if is_new else None):
            deeds.append((cell,))
        elif is_new and zone.shut:
            deeds.append(zone.shut)
        done |= edge.to.bit
    return legs
