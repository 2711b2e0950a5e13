"""The campaign's graph with each room split into zones. What a player has done is a set of bits."""

from collections.abc import Collection, Generator, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import NamedTuple, TypeVar

from game.content.tiles import Opener
from game.core.cells import Cell
from game.core.searches import reach
from game.level.barriers import BARRIERS, Hindrance, is_hopeless
from game.level.campaign.campaign import Campaign
from game.level.campaign.exits import START, Exits, generated_exits
from game.level.formats.level_file import Level
from game.level.reachability import Arrival, Passage
from game.level.zones import Zone

_Result = TypeVar("_Result")
Work = Generator[int, None, _Result]
"""A long job. It yields how many steps it took, so that a caller can pause it or stop it."""


Place = tuple[int, Cell]
"""A level, and a cell in it."""
_DOUBTFUL, _BARRED = 30, 1000
BOOTS_BIT = 1


class Edge(NamedTuple):
    to: "Node"
    arrival: Arrival | None = None
    """If it leaves the room."""
    door: Cell | None = None
    needs: int = 0
    """Bits that must be set, for boots, the doors, a barrier or a generated room's way back."""
    sets: int = 0
    """If it is the first way into a generated room, the bit that chooses that room's way back."""
    needs_button: bool = False
    toll: int = 0
    """While it is shut, how many locks a planner should rather open than count on it."""
    pit: Cell | None = None
    """The one that it dashes over."""


@dataclass(eq=False, slots=True)
class Node:
    level: int
    zone: Zone
    order: int = 0
    """Lower is nearer the start."""
    bit: int = 0
    """Set once it is opened, its key, boots, button or bosses reached, or its room generated."""
    loose: dict[int, Cell] = field(default_factory=dict)
    """Its loose keys, by their bits."""
    edges: list[Edge] = field(default_factory=list)
    opens_others: bool = False
    """Whether it is a lock or a barrier that may matter to another barrier."""
    peers: list["Node"] = field(default_factory=list, repr=False)
    """For a barrier, all of its kind in its room that have a bit."""

    @property
    def onward(self) -> Iterator["Node"]:
        return (edge.to for edge in self.edges)

    @property
    def key_bits(self) -> int:
        return sum(self.loose) | (self.bit if self.zone.key else 0)


WON = Node(-1, Zone(), order=-1)


class _NodeKey(NamedTuple):
    level: int
    zone: int = 0
    way_back: int | None = None
    """In the final room, the level that can be left for without winning."""


class ZoneGraph:
    def __init__(
        self, campaign: Campaign, barriers_open: bool = False, banned: Collection[Place] = ()
    ) -> None:
        """It leaves out the `banned` doors, keys, locks and barriers."""
        self._barriers_open, self._banned = barriers_open, banned
        self._counts_keys = any(each.valid and each.locks for each in campaign.levels.values())
        self._final, self._exits = campaign.final, campaign.graph.exits
        self._nodes: dict[_NodeKey, Node] = {}
        self._queue: list[_NodeKey] = []
        self._bits: dict[object, int] = {"boots": BOOTS_BIT}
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
            for opener in () if self._barriers_open else BARRIERS:
                if any(node.zone.opener is opener for node in nodes):
                    yield self._shut_barriers(start, nodes, opener)
            if number in self._sources:
                before = _up_to_room(start, number)
                self._choose_way_back(nodes[0], before)
            elif any(node.zone.starts and not self._opens_doors(node) for node in nodes):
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

    def _zones(self, level: Level) -> dict[int, Zone]:
        return level.zones_with_blocks_down if self._barriers_open else level.zones

    def _node(self, place: _NodeKey) -> Node:
        if place not in self._nodes:
            level = self._exits.designed(place.level)
            zones = self._zones(level) if level else {}
            zone = zones[place.zone] if level else Zone()
            cell = (zone.lock or zone.key) if self._counts_keys else None
            bit = self._bit(place.level, cell) if cell else BOOTS_BIT * bool(zone.boots)
            keys = (key for key in zone.loose_keys if (place.level, key) not in self._banned)
            loose = {self._bit(place.level, key): key for key in keys if self._counts_keys}
            self._nodes[place] = node = Node(place.level, zone, len(self._nodes), bit, loose)
            if level and zone.opener and not zone.lock:
                node.opens_others = sum(z.opener is zone.opener for z in zones.values()) > 1
            elif level and zone.lock:
                hindrances = (how for z in zones.values() for how in z.hindered.values())
                node.opens_others = any(zone.lock in c for how in hindrances for c in how.lifted_by)
            self._queue.append(place)
        return self._nodes[place]

    def _arrive(self, arrival: Arrival) -> Node:
        number, exits = arrival.number, self._exits
        is_final, level = number == self._final, exits.designed(number)
        if level is None:
            return WON if is_final else self._node(_NodeKey(number))
        start = exits.start_cell(arrival)
        zone = next(zone for zone, each in self._zones(level).items() if start in each.starts)
        targets = (to.number for to in exits.onward(arrival)) if is_final else ()
        way_back = next((target for target in targets if not exits.wins(arrival, target)), None)
        return self._node(_NodeKey(number, zone, way_back))

    def _edges(self, place: _NodeKey) -> Iterator[Edge]:
        zone, zones = self._nodes[place].zone, self._zones(self._exits.levels[place.level])
        for other in sorted({*zone.beside, *zone.slips, *zone.dashes}):
            cell = zones[other].key or zones[other].boots or next(iter(zones[other].shut), None)
            if (place.level, cell) in self._banned:
                continue
            to = self._node(place._replace(zone=other))
            is_lock = bool(to.zone.lock)
            # A lock is opened only by walking straight into it.
            if other in zone.beside:
                yield Edge(to, toll=is_lock)
            elif other in zone.slips:
                yield Edge(to, needs=to.bit * is_lock, needs_button=zone.slips[other], toll=is_lock)
            if pit := zone.dashes.get(other):
                yield Edge(to, needs=BOOTS_BIT | to.bit * is_lock, toll=1 + is_lock, pit=pit)
        for door, target in zone.exits.items():
            if (place.level, door) not in self._banned:
                arrival = Arrival(target, Passage(place.level, door))
                wins = place.level == self._final and target != place.way_back
                yield Edge(WON if wins else self._arrive(arrival), arrival, door, needs_button=True)

    def _generated_edges(self, place: _NodeKey) -> Iterator[Edge]:
        """The way on, and then every way back that the room could be given."""
        number = place.level
        yield from (Edge(self._arrive(to), to) for to in self._exits.onward(Arrival(number, None)))
        for first in (None, *sorted(self._sources.get(number, ()))):
            yield self._way_back(number, first)

    def _way_back(self, number: int, first_from: int | None) -> Edge:
        arrival = self._exits.back(number, first_from)
        return Edge(self._arrive(arrival), arrival)

    def _shut_barriers(self, start: Node, nodes: list[Node], opener: Opener) -> int:
        """Keep track of those of one kind in a room that can be met from the wrong side.

        Gives the steps that it took.
        """
        barriers = [node for node in nodes if node.zone.opener is opener]
        steps, as_open, before = 0, set[Cell](), _before_opening(start, barriers)
        if not any(opener in node.zone.hindered for node in nodes if node in before):
            return len(before)
        # Each heap of crates burns by itself. The gates of a room, or its bars, open together.
        for cell in {node.zone.shut[0] for node in barriers} if opener is Opener.FIRE else ():
            heap = [node for node in barriers if node.zone.shut[0] == cell]
            steps += len(near := _before_opening(start, heap))
            if not any(_is_hindered_by(node, heap) for node in nodes if node in near):
                barriers = [node for node in barriers if node not in heap]
                as_open.add(cell)
        for node in barriers:
            node.bit = self._bit(node.level, node.zone.shut[0] if opener is Opener.FIRE else opener)
            node.peers = barriers
        for node in nodes:
            if how := node.zone.hindered.get(opener):
                into = [edge for edge in node.edges if edge.to in barriers]
                node.edges = [edge for edge in node.edges if edge.to not in barriers]
                node.edges += (
                    way for edge in into for way in self._ways_to_open(edge, how, as_open)
                )
        return steps + len(before)

    def _ways_to_open(self, edge: Edge, how: Hindrance, as_open: set[Cell]) -> Iterator[Edge]:
        yield edge._replace(needs=edge.needs | edge.to.bit, toll=_BARRED)
        if edge.needs_button:  # It is a slip, which cannot open anything.
            return
        for cells in how.lifted_by:
            if edge.to.zone.shut[0] not in cells:
                bits = sum(self._bit(edge.to.level, cell) for cell in cells - as_open)
                yield edge._replace(needs=edge.needs | bits, toll=len(cells))
        if how.by_a_dash:
            yield edge._replace(needs=edge.needs | BOOTS_BIT, toll=1)
        if how.by_an_enemy:
            yield edge._replace(toll=_DOUBTFUL)

    def _opens_doors(self, node: Node) -> bool:
        """Whether it has a button, and every boss of its room."""
        zone = node.zone
        return zone.has_button and len(zone.bosses) == len(self._exits.levels[node.level].bosses)

    def _shut_doors(self, nodes: list[Node], before: Iterable[Node]) -> None:
        """Keep track of the button and the bosses, unless each first way in leads to them all."""
        number = nodes[0].level
        if all(self._opens_doors(node) for node in before if node.level == number):
            return

        def bits(has_button: bool, bosses: Iterable[Cell]) -> int:
            slain = sum(self._bit(number, boss) for boss in bosses)
            return slain | self._bit(number, "button") * has_button

        opened = bits(True, self._exits.levels[number].bosses)
        for node in nodes:
            node.bit |= bits(node.zone.has_button, node.zone.bosses)
            node.edges = [e._replace(needs=e.needs | opened * e.needs_button) for e in node.edges]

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
        room.edges += [ways[first]._replace(needs=bit, toll=_BARRED) for first, bit in bits.items()]
        for node, first in firsts.items():
            node.edges = [e._replace(sets=bits[first]) if e.to is room else e for e in node.edges]


def _before_opening(start: Node, barriers: list[Node]) -> Collection[Node]:
    """The nodes that can be reached while these barriers stay shut."""

    def onward(node: Node) -> Iterator[Node]:
        ahead = (edge.to for edge in node.edges if edge.to not in barriers)
        barred = [kind for kind, how in node.zone.hindered.items() if is_hopeless(how)]
        return (to for to in ahead if to.opens_others or to.zone.opener not in barred)

    return reach(start, onward)


def _is_hindered_by(node: Node, heap: list[Node]) -> bool:
    """Whether the node has no fire, and these crates are beside it or keep the fire from it."""
    how = node.zone.hindered.get(Opener.FIRE)
    keeps_fire = how and any(heap[0].zone.shut[0] in cells for cells in how.lifted_by)
    return bool(how and (keeps_fire or any(edge.to in heap for edge in node.edges)))


def _up_to_room(start: Node, number: int) -> dict[Node, list[Node]]:
    """The nodes that can be reached before a room, and those where it can first be entered."""
    return reach(start, lambda node: (edge.to for edge in node.edges if node.level != number))
