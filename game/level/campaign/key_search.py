"""Tries every order of play that differs in what it does with keys.

An area is the nodes that the player can go to and come back from with nothing changed. A state is
an area, what has been done, and the keys in hand. It makes no difference which of an area's loose
keys is taken, or which of its locks that hide the same number of keys is opened, so only one of
each is tried. A state leaves out what was done in rooms that cannot be come back to.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

from game.core.cells import Cell
from game.level.campaign.key_graph import WON, Edge, Node, Work
from game.level.campaign.searches import reach

_STEPS_A_MOVE = 2  # A step is the time that it takes to look at one node.


class Move(NamedTuple):
    source: Node
    edge: Edge
    key: Cell | None = None
    """A loose key that is taken. The edge then leads nowhere new."""

    @property
    def to(self) -> Node:
        return self.edge.to

    @property
    def changes_room(self) -> bool:
        return self.edge.door is not None or self.to.level != self.source.level


@dataclass(frozen=True, eq=False)
class Area:
    first: Node
    levels: frozenset[int]
    loose: list[int]
    """The bits of each set of loose keys that can stand for one another."""
    moves: list[Move]
    """The ways on, furthest from the start first."""
    vaults: list[Move]
    """The locks that hide nothing but loose keys, one for each number of them."""
    ahead: int
    """The bits that can still matter."""

    @cached_property
    def can_be_left(self) -> bool:
        return any(move.changes_room and move.to is not WON for move in self.moves)


class State(NamedTuple):
    node: Node
    done: int
    keys: int


class KeySearch:
    def __init__(self, start: Node, final: int | None) -> None:
        self._final = final
        nodes = reach(start, _onward)
        self.loose = {bit: (node, key) for node in nodes for bit, key in node.loose.items()}
        self._all_loose = sum(self.loose)
        self._areas: dict[tuple[Node, int], Area] = {}
        self._ahead: dict[Node, int] = {}
        self._wins: dict[State, bool] = {}
        self._steps = 0
        self._stoppers: set[Node] = set()
        self._opened: set[Node] = set()
        self.start = self._state(start, start.bit, 0)

    @property
    def stopper(self) -> Node | None:
        """The furthest lock that was met with no key. One that never opened, if there is any."""
        locks = self._stoppers - self._opened or self._stoppers
        return max(locks, key=lambda lock: lock.order, default=None)

    def losing_order(self) -> Work[list[tuple[Move, State]]]:
        """A shortest run of moves after which there is no winning. Empty if there is none."""
        came: dict[State, tuple[Move, State] | None] = {self.start: None}
        queue = [self.start]
        for state in queue:
            if not (yield from self.can_win(state)):
                order = []
                while step := came[state]:
                    order.append((step[0], state))
                    state = step[1]
                return order[::-1]
            for move, after in self._every_move(state):
                if after not in came:
                    came[after] = (move, state)
                    queue.append(after)
            yield self._take_steps()
        return []

    def area(self, node: Node, done: int) -> Area:
        key = (node, done & ~self._all_loose)
        if key not in self._areas:
            area = self._find_area(*key)
            self._areas[key] = self._areas[area.first, key[1] & area.ahead] = area
        return self._areas[key]

    def _take_steps(self) -> int:
        steps, self._steps = self._steps, 0
        return steps

    def can_win(self, start: State) -> Work[bool]:
        """Depth first. No move can be undone, so the search cannot loop."""
        path = [] if start in self._wins else [(start, self._good_moves(start))]
        while path:
            state, onward = path[-1]
            after = next(onward, None)
            if state.node is WON or (after and self._wins.get(after)):
                self._wins.update((each, True) for each, _ in path)
                break
            if after is None:
                self._wins[path.pop()[0]] = False
            elif after not in self._wins:
                path.append((after, self._good_moves(after)))
            yield self._take_steps()
        return self._wins[start]

    def _good_moves(self, state: State) -> Iterator[State]:
        """Where a player who wants to win might go. A key in hand is never worse than one left."""
        node, done, keys = state
        area = self.area(node, done)
        if left := sum(area.loose) & ~done:
            yield self._state(node, done | left, keys + left.bit_count())
            return
        rich = [move for move in area.vaults if len(move.to.loose) > 1]
        for move in rich[:1] if rich and keys else area.moves:
            if after := self._follow(state, move.edge):
                self._opened.add(move.to)
                yield after
            else:
                self._stoppers.add(move.to)

    def _every_move(self, state: State) -> Iterator[tuple[Move, State]]:
        node, done, keys = state
        area = self.area(node, done)
        # Until the area can be left, a key is as good on the floor as in hand.
        for bits in area.loose if area.can_be_left or not keys else ():
            if left := bits & ~done:
                source, key = self.loose[lowest := left & -left]
                yield Move(source, Edge(source), key), self._state(node, done | lowest, keys + 1)
        for move in (*area.vaults, *area.moves):
            if after := self._follow(state, move.edge):
                yield move, after

    def _follow(self, state: State, edge: Edge) -> State | None:
        """None if it takes a key and there is none."""
        _, done, keys = state
        if edge.to.bit & ~done:
            done |= edge.to.bit | edge.sets
            keys += bool(edge.to.zone.key) - bool(edge.to.zone.lock)
        return self._state(edge.to, done, keys) if keys >= 0 else None

    def _state(self, node: Node, done: int, keys: int) -> State:
        self._steps += _STEPS_A_MOVE
        area = self.area(node, done)
        return State(area.first, done & area.ahead, keys)

    def _find_area(self, start: Node, done: int) -> Area:
        undone = ~done

        def free_steps(node: Node) -> list[Node]:
            return [to for to, _, needs, _ in node.edges if not (to.bit | needs) & undone]

        back = reach(start, free_steps)
        nodes = reach(start, back.__getitem__)
        self._steps += len(back)
        loose: dict[Node | None, int] = {}
        moves: dict[tuple[Node, int], Move] = {}
        for node in nodes:
            if node.loose:
                # The final room has separate nodes for each way in, so its keys are kept apart.
                kind = node if node.level == self._final else None
                loose[kind] = loose.get(kind, 0) | sum(node.loose)
            for edge in node.edges:
                if edge.to not in nodes and not edge.needs & undone:
                    moves.setdefault((edge.to, edge.sets), Move(node, edge))
        ways, vaults = [], dict[int, Move]()
        for to, sets in sorted(moves, key=lambda way: way[0].order, reverse=True):
            is_shut = to.zone.lock and to.bit & undone and to.level != self._final
            if is_shut and all(edge.to in nodes for edge in to.edges):
                vaults[len(to.loose)] = moves[to, sets]
            else:
                ways.append(moves[to, sets])
        first = min(nodes, key=lambda node: node.order)
        levels = frozenset(node.level for node in nodes)
        return Area(first, levels, [*loose.values()], ways, [*vaults.values()], self._bits(first))

    def _bits(self, start: Node) -> int:
        if start not in self._ahead:
            nodes = reach(start, _onward)
            self._steps += len(nodes)
            needs = (edge.needs for node in nodes for edge in node.edges)
            own = (node.bit | sum(node.loose) for node in nodes)
            self._ahead[start] = reduce(or_, (*needs, *own))
        return self._ahead[start]


def _onward(node: Node) -> Iterator[Node]:
    return (edge.to for edge in node.edges)
