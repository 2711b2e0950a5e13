"""A whole campaign as one graph of zones. What a player has done is a set of bits."""

from bisect import bisect
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from game.core.cells import Cell
from game.level.campaign.campaign import Campaign
from game.level.reachability import Passage, exits_from
from game.level.zones import Zone

_Result = TypeVar("_Result")
Work = Generator[int, None, _Result]
"""A long job. It yields how many steps it took, so that a caller can pause it or stop it."""


class Edge(NamedTuple):
    to: "Node"
    door: Cell | None = None
    needs: int = 0
    """The bit of its button, or of the arrival that made it a generated room's way back."""
    sets: int = 0
    """The bit of that arrival, if it is the first."""


@dataclass(eq=False, slots=True)
class Node:
    level: int
    zone: Zone
    order: int = 0
    """Lower is nearer the start."""
    bit: int = 0
    """Set once its lock is open, its key taken, its button pressed or its room generated."""
    loose: dict[int, Cell] = field(default_factory=dict)
    """Its loose keys, by their bits."""
    edges: list[Edge] = field(default_factory=list)


WON = Node(-1, Zone(), order=-1)


def reach(start: Node, onward: Callable[[Node], Iterable[Node]]) -> dict[Node, None]:
    found, queue = {start: None}, [start]
    for node in queue:
        for other in onward(node):
            if other not in found:
                found[other] = None
                queue.append(other)
    return found


def build_graph(campaign: Campaign) -> Work[Node]:
    """The node where play starts."""
    return _Builder(campaign).build()


class _Place(NamedTuple):
    level: int
    zone: int = 0
    way_back: int | None = None
    """In the final room, the level that can be left for without winning."""


class _Builder:
    def __init__(self, campaign: Campaign) -> None:
        self._final = campaign.final
        self._levels = {number: level for number, level in campaign.levels.items() if level.valid}
        self._nodes: dict[_Place, Node] = {}
        self._queue: list[_Place] = []
        self._bits: dict[object, int] = {}
        self._sources: dict[int, set[int]] = {}
        """For each generated room, the levels with an exit to it, other than its neighbours."""
        self._stops: list[int] = []
        self._ways_back: dict[int, dict[int | None, Edge]] = {}
        """By the level that the room is first entered from, or None for a neighbour."""

    def build(self) -> Work[Node]:
        for number, level in self._levels.items():
            for target, _ in level.first_exits:
                if target not in self._levels and target and abs(target - number) > 1:
                    self._sources.setdefault(target, set()).add(number)
            yield 1
        if 0 not in self._levels and 2 not in self._levels:
            self._sources.setdefault(2, set()).add(0)
        self._stops = sorted({0, *self._levels, *self._sources, self._final or 0})
        start = self._arrive(0, None)
        rooms: dict[int, list[Node]] = {}
        for place in self._queue:
            node, designed = self._nodes[place], place.level in self._levels
            node.edges = [*(self._edges(place) if designed else self._generated_edges(place.level))]
            rooms.setdefault(place.level, []).append(node)
            yield 1
        for number, nodes in rooms.items():
            if number in self._sources:
                before = _up_to_room(start, number)
                self._choose_way_back(nodes[0], before)
            elif any(node.zone.starts and not node.zone.has_button for node in nodes):
                before = _up_to_room(start, number)
                self._shut_doors(nodes, before)
            else:
                continue
            yield len(before)
        return start

    def _bit(self, *name: object) -> int:
        return self._bits.setdefault(name, 1 << len(self._bits))

    def _node(self, place: _Place) -> Node:
        if place not in self._nodes:
            level = self._levels.get(place.level)
            zone = level.zones[place.zone] if level else Zone()
            cell = zone.lock or zone.key
            bit = self._bit(place.level, cell) if cell else 0
            loose = {self._bit(place.level, key): key for key in zone.loose_keys}
            self._nodes[place] = Node(place.level, zone, len(self._nodes), bit, loose)
            self._queue.append(place)
        return self._nodes[place]

    def _arrive(self, number: int, passage: Passage | None) -> Node:
        level = self._levels.get(number)
        if level is None:
            return WON if number == self._final else self._node(_Place(number))
        start = level.start_cell(passage)
        assert start is not None, "a valid room has a way in"
        zone = next(zone for zone, each in level.zones.items() if start in each.starts)
        way_back = None
        if passage and number == self._final:
            targets = set(exits_from(level.room, start).values())
            way_back = passage.level if passage.level in targets and len(targets) > 1 else None
        return self._node(_Place(number, zone, way_back))

    def _edges(self, place: _Place) -> Iterator[Edge]:
        zone = self._nodes[place].zone
        for other in sorted(zone.beside):
            yield Edge(self._node(place._replace(zone=other)))
        for door, target in zone.exits.items():
            wins = place.level == self._final and target != place.way_back
            yield Edge(WON if wins else self._arrive(target, Passage(place.level, door)), door)

    def _generated_edges(self, number: int) -> Iterator[Edge]:
        """With every way back that the room could be given."""
        if number == 0:
            yield from (Edge(self._arrive(target, Passage(0, None))) for target in (1, 2))
            return
        # A stretch of generated rooms is a corridor, so skip to its ends.
        if (above := bisect(self._stops, number)) < len(self._stops):
            yield Edge(self._arrive(stop := self._stops[above], Passage(stop - 1, None)))
        stop = self._stops[bisect(self._stops, number - 1) - 1]
        ways: dict[int | None, Edge] = {None: Edge(self._arrive(stop, Passage(stop + 1, None)))}
        for source in sorted(self._sources.get(number, ())):
            ways[source] = Edge(self._arrive(source, Passage(number, None)))
        self._ways_back[number] = ways
        yield from ways.values()

    def _shut_doors(self, nodes: list[Node], before: Iterable[Node]) -> None:
        """Keep track of the button, unless the first way in always leads straight to one."""
        number = nodes[0].level
        if all(node.zone.has_button for node in before if node.level == number):
            return
        pressed = self._bit(number, "button")
        for node in nodes:
            node.bit = pressed if node.zone.has_button else node.bit
            node.edges = [e._replace(needs=pressed) if e.door else e for e in node.edges]

    def _choose_way_back(self, room: Node, before: Iterable[Node]) -> None:
        """A generated room leads back to wherever it was first entered from."""
        ways = self._ways_back[room.level]
        callers = [n for n in before if n is not room and any(e.to is room for e in n.edges)]
        firsts = {node: node.level if node.level in ways else None for node in callers}
        del room.edges[-len(ways) :]
        if len(set(firsts.values())) == 1:
            room.edges.append(ways[firsts[callers[0]]])
            return
        room.bit = self._bit(room.level, "generated")
        bits = {first: self._bit(room.level, first) for first in firsts.values()}
        room.edges += [ways[first]._replace(needs=bit) for first, bit in bits.items()]
        for node, first in firsts.items():
            node.edges = [e._replace(sets=bits[first]) if e.to is room else e for e in node.edges]


def _up_to_room(start: Node, number: int) -> dict[Node, None]:
    """The nodes that can be reached before a room, and those where it can first be entered."""
    return reach(start, lambda node: (edge.to for edge in node.edges if node.level != number))
