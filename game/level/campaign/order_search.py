"""Tries every order of play that differs in what it does with keys, barriers and one-way doors.

An area is the nodes that the player can go to and come back from with nothing changed. A state is
an area, what has been done, and the keys in hand. It makes no difference which of an area's loose
keys is taken, or which of its locks that hide the same number of keys is opened, so only one of
each is tried. A state leaves out what was done in rooms that cannot be come back to.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

from game.core.cells import Cell
from game.core.searches import components, reach
from game.level.campaign.exits import START
from game.level.campaign.zone_graph import BOOTS_BIT, WON, Edge, Node, Work
from game.level.reachability import Arrival

_STEPS_A_MOVE, _ARRIVALS_A_STEP = 2, 4  # A step is the time that it takes to look at one node.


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
        return self.edge.arrival is not None


@dataclass(frozen=True, eq=False)
class Area:
    first: Node
    nodes: list[Node]
    loose: list[int]
    """The bits of each set of loose keys that can stand for one another."""
    moves: list[Move]
    """The ways on, furthest from the start first."""
    vaults: list[Move]
    """The locks that hide nothing but loose keys, one for each number of them."""
    barred: list[Node]
    """The barriers that it meets from the wrong side."""
    ahead: int
    """The bits that can still matter."""
    moot: int
    """The barriers that it can open, and whose every side it has. They may as well be open."""

    @cached_property
    def all_loose(self) -> int:
        return reduce(or_, self.loose, 0)

    @cached_property
    def can_be_left(self) -> bool:
        return any(move.changes_room and move.to is not WON for move in self.moves)


class State(NamedTuple):
    node: Node
    done: int
    keys: int

    def after(self, edge: Edge) -> "State | None":
        """None if the edge is shut, or takes a key and there is none."""
        _, done, keys = self
        if edge.to.bit & ~done:
            done |= edge.to.bit | edge.sets
            keys += bool(edge.to.zone.key) - bool(edge.to.zone.lock)
        return State(edge.to, done, keys) if keys >= 0 and not edge.needs & ~self.done else None


class OrderSearch:
    def __init__(self, start: Node, final: int | None) -> None:
        self._final = final
        self._groups: dict[Node, int] = {}
        """Nodes with one number would be one area, if all were open."""
        self._ahead: dict[Node, int] = {}
        for number, nodes in enumerate(reversed(components(start, lambda node: node.onward))):
            edges = [edge for node in nodes for edge in node.edges]
            bits = [edge.needs | self._ahead.get(edge.to, 0) for edge in edges]
            bits += [node.bit | sum(node.loose) for node in nodes]
            self._ahead |= dict.fromkeys(nodes, reduce(or_, bits, BOOTS_BIT))
            self._groups |= dict.fromkeys(nodes, number)
        self.nodes = self._groups.keys()
        self.loose = {bit: (node, key) for node in self.nodes for bit, key in node.loose.items()}
        self._all_loose = sum(self.loose)
        self._own_keys, self._own_locks = _bits_by_room(self.nodes)
        self._areas: dict[tuple[Node, int], Area] = {}
        self._wins: dict[State, bool] = {}
        self._steps = len(self.nodes)
        self._stoppers: set[Node] = set()
        self._opened: set[Node] = set()
        self.start = State(start, start.bit, 0)
        # `explore` fills in the rest.
        self.losing_order: list[tuple[Move, State]] = []
        """A shortest run of moves after which there is no winning."""
        self.reached: set[Node] = set()
        self.brought = {START: 0}
        """For each arrival that can be made, the most keys that other rooms can have given."""
        self.most_keys = 0
        self.booted: dict[Arrival, set[bool]] = {START: {False}}
        """For each arrival that can be made, whether it can be with boots, without, or both."""
        self._locked_arrivals: dict[Area, list[Arrival]] = {}

    @property
    def stoppers(self) -> list[Node]:
        """What was met and could not be opened. First is the furthest that never opened."""
        return sorted(self._stoppers, key=lambda node: (node in self._opened, -node.order))

    def explore(self) -> Work[None]:
        """Go through every state that the player can come to."""
        came: dict[State, tuple[Move, State] | None] = {self._reduced(self.start): None}
        queue, is_winnable = [*came], (yield from self.can_win(self.start))
        for state in queue:
            self._note(state)
            if is_winnable and not self.losing_order and not (yield from self.can_win(state)):
                last = state
                while step := came[last]:
                    self.losing_order.insert(0, (step[0], last))
                    last = step[1]
            for move, after in self._every_move(state):
                if after not in came:
                    came[after] = (move, state)
                    queue.append(after)
            yield self._take_steps()

    def _note(self, state: State) -> None:
        node, done, keys = state
        area = self.area(node, done)
        if area not in self._locked_arrivals:
            self.reached.update(area.nodes)
            edges = (e for node in area.nodes for e in node.edges if not e.needs & ~done)
            arrivals = [edge.arrival for edge in edges if edge.arrival and edge.to is not WON]
            self.brought |= {arrival: self.brought.get(arrival, 0) for arrival in arrivals}
            for arrival in arrivals:
                self.booted.setdefault(arrival, set()).add(bool(done & BOOTS_BIT))
            self._locked_arrivals[area] = [a for a in arrivals if a.number in self._own_locks]
        left = area.all_loose & ~done
        done, keys = done | left, keys + left.bit_count()
        self.most_keys = max(self.most_keys, keys)
        for arrival in self._locked_arrivals[area]:
            taken = (done & self._own_keys.get(arrival.number, 0)).bit_count()
            spent = (done & self._own_locks[arrival.number]).bit_count()
            self.brought[arrival] = max(self.brought[arrival], keys - taken + spent)
        self._steps += len(self._locked_arrivals[area]) // _ARRIVALS_A_STEP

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
        start = self._reduced(start)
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
        if left := area.all_loose & ~done:
            yield self._reduced(State(node, done | left, keys + left.bit_count()))
            return
        self._stoppers.update(area.barred)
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
                richer = self._reduced(State(node, done | lowest, keys + 1))
                yield Move(source, Edge(source), key), richer
        for move in (*area.vaults, *area.moves):
            if after := self._follow(state, move.edge):
                yield move, after

    def _follow(self, state: State, edge: Edge) -> State | None:
        after = state.after(edge)
        return after and self._reduced(after)

    def _reduced(self, state: State) -> State:
        """The one state that stands for all those with the same future."""
        node, done, keys = state
        self._steps += _STEPS_A_MOVE
        while (area := self.area(node, done)).moot:
            done |= area.moot
        return State(area.first, done & area.ahead, keys)

    def _find_area(self, start: Node, done: int) -> Area:
        undone, groups, group = ~done, self._groups, self._groups[start]

        def free_steps(node: Node) -> list[Node]:
            free = (edge.to for edge in node.edges if not (edge.to.bit | edge.needs) & undone)
            return [to for to in free if groups[to] == group]

        back = reach(start, free_steps)
        nodes = reach(start, back.__getitem__)
        self._steps += len(back)
        loose: dict[Node | None, int] = {}
        moves: dict[tuple[Node, int], Move] = {}
        barred = []
        for node in nodes:
            if node.loose:
                # The final room has separate nodes for each way in, so its keys are kept apart.
                kind = node if node.level == self._final else None
                loose[kind] = loose.get(kind, 0) | sum(node.loose)
            for edge in node.edges:
                if edge.to not in nodes and not edge.needs & undone:
                    moves.setdefault((edge.to, edge.sets), Move(node, edge))
                elif edge.to not in nodes and edge.to.zone.shut and not edge.to.zone.lock:
                    barred.append(edge.to)
        ways, vaults, moot = [], dict[int, Move](), 0

        def leads_nowhere(node: Node) -> bool:
            is_single = node.level != self._final and not node.zone.repeated
            return is_single and all(edge.to in nodes for edge in node.edges)

        for to, sets in sorted(moves, key=lambda way: way[0].order, reverse=True):
            is_shut = to.bit & undone
            if is_shut and to.zone.lock and not to.opens_others and leads_nowhere(to):
                vaults[len(to.loose)] = moves[to, sets]
            elif is_shut and to.peers and all(leads_nowhere(n) and not n.loose for n in to.peers):
                moot |= to.bit
            else:
                ways.append(moves[to, sets])
        first = min(nodes, key=lambda node: node.order)
        kinds, ahead = [*loose.values()], self._ahead[first]
        return Area(first, [*nodes], kinds, ways, [*vaults.values()], barred, ahead, moot)


def _bits_by_room(nodes: Iterable[Node]) -> tuple[dict[int, int], dict[int, int]]:
    """Of each room's keys, and of its locks."""
    keys: dict[int, int] = {}
    locks: dict[int, int] = {}
    for node in nodes:
        keys[node.level] = keys.get(node.level, 0) | node.key_bits
        if node.zone.lock:
            locks[node.level] = locks.get(node.level, 0) | node.bit
    return keys, locks
