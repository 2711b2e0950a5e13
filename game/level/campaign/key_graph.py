"""The campaign's graph with each room split into zones. What a player has done is a set of bits."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import NamedTuple, TypeVar

from game.core.cells import Cell
from game.level.campaign.campaign import Campaign
from game.level.campaign.exits import START, Exits, generated_exits
from game.level.campaign.searches import reach
from game.level.reachability import Arrival, Passage
from game.level.zones import Zone

_Result = TypeVar("_Result")
Work = Generator[int, None, _Result]
"""A long job. It yields how many steps it took, so that a caller can pause it or stop it."""


class Edge(NamedTuple):
    to: "Node"
    door: Cell | None = None
    needs: int = 0
    """A bit that must be set: its button's, or one that makes it a generated room's way back."""
    sets: int = 0
    """If it is the first way into a generated room, the bit that chooses that room's way back."""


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


class _Place(NamedTuple):
    level: int
    zone: int = 0
    way_back: int | None = None
    """In the final room, the level that can be left for without winning."""


class KeyGraph:
    def __init__(self, campaign: Campaign) -> None:
        self._final, self._exits = campaign.final, campaign.graph.exits
        self._nodes: dict[_Place, Node] = {}
        self._queue: list[_Place] = []
        self._bits: dict[object, int] = {}
        self._sources: dict[int, set[int]] = {}
        """For each generated room, the levels with an exit to it, other than its neighbours."""

    def build(self) -> Work[Node]:
        """Gives the node where play starts."""
        levels, designed = self._exits.levels, set()
        for number in filter(self._exits.designed, levels):
            designed.add(number)
            self._note_sources(number, (target for target, _ in levels[number].first_exits))
            yield 1
        if 0 not in designed:
            self._note_sources(0, generated_exits(0, None))
        # A stretch must end at each room that may have another way back.
        self._exits = Exits(levels, {0, *designed, *self._sources, self._final or 0}, self._final)
        start = self._arrive(START)
        rooms: dict[int, list[Node]] = {}
        for place in self._queue:
            node = self._nodes[place]
            edges = self._edges if place.level in designed else self._generated_edges
            node.edges = list(edges(place))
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

    def _note_sources(self, number: int, targets: Iterable[int]) -> None:
        for target in filterfalse(self._exits.designed, targets):
            if generated_exits(target, number) != generated_exits(target, None):
                self._sources.setdefault(target, set()).add(number)

    def _bit(self, *name: object) -> int:
        return self._bits.setdefault(name, 1 << len(self._bits))

    def _node(self, place: _Place) -> Node:
        if place not in self._nodes:
            level = self._exits.designed(place.level)
            zone = level.zones[place.zone] if level else Zone()
            cell = zone.lock or zone.key
            bit = self._bit(place.level, cell) if cell else 0
            loose = {self._bit(place.level, key): key for key in zone.loose_keys}
            self._nodes[place] = Node(place.level, zone, len(self._nodes), bit, loose)
            self._queue.append(place)
        return self._nodes[place]

    def _arrive(self, arrival: Arrival) -> Node:
        number, exits = arrival.number, self._exits
        is_final, level = number == self._final, exits.designed(number)
        if level is None:
            return WON if is_final else self._node(_Place(number))
        start = exits.start_cell(arrival)
        zone = next(zone for zone, each in level.zones.items() if start in each.starts)
        targets = (to.number for to in exits.onward(arrival)) if is_final else ()
        way_back = next((target for target in targets if not exits.wins(arrival, target)), None)
        return self._node(_Place(number, zone, way_back))

    def _edges(self, place: _Place) -> Iterator[Edge]:
        zone = self._nodes[place].zone
        for other in sorted(zone.beside):
            yield Edge(self._node(place._replace(zone=other)))
        for door, target in zone.exits.items():
            arrival = Arrival(target, Passage(place.level, door))
            wins = place.level == self._final and target != place.way_back
            yield Edge(WON if wins else self._arrive(arrival), door)

    def _generated_edges(self, place: _Place) -> Iterator[Edge]:
        """The way on, and then every way back that the room could be given."""
        number = place.level
        yield from (Edge(self._arrive(to)) for to in self._exits.onward(Arrival(number, None)))
        for first in (None, *sorted(self._sources.get(number, ()))):
            yield self._way_back(number, first)

    def _way_back(self, number: int, first_from: int | None) -> Edge:
        return Edge(self._arrive(self._exits.back(number, first_from)))

    def _shut_doors(self, nodes: list[Node], before: Iterable[Node]) -> None:
        """Keep track of the button, unless the first way in always leads straight to one."""
        number = nodes[0].level
        if all(node.zone.has_button for node in before if node.level == number):
            return
        pressed = self._bit(number, "button")
        for node in nodes:
            node.bit = pressed if node.zone.has_button else node.bit
            node.edges = [e._replace(needs=pressed) if e.door else e for e in node.edges]

    def _choose_way_back(self, room: Node, before: dict[Node, list[Node]]) -> None:
        """A generated room leads back to wherever it was first entered from."""
        sources = self._sources[room.level]
        callers = before.get(room, ())
        firsts = {node: node.level if node.level in sources else None for node in callers}
        ways = {first: self._way_back(room.level, first) for first in firsts.values()}
        del room.edges[-1 - len(sources) :]
        if len(ways) == 1:
            room.edges += ways.values()
            return
        room.bit = self._bit(room.level, "generated")
        bits = {first: self._bit(room.level, first) for first in ways}
        room.edges += [ways[first]._replace(needs=bit) for first, bit in bits.items()]
        for node, first in firsts.items():
            node.edges = [e._replace(sets=bits[first]) if e.to is room else e for e in node.edges]


def _up_to_room(start: Node, number: int) -> dict[Node, list[Node]]:
    """The nodes that can be reached before a room, and those where it can first be entered."""
    return reach(start, lambda node: (edge.to for edge in node.edges if node.level != number))
