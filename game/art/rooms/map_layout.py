"""Where each room goes on a campaign's map, and the links between them."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from heapq import heappop, heappush
from math import isqrt

from game.core.cells import RIGHT, Side
from game.level.campaign.campaign import Campaign
from game.level.campaign.exits import generated_exits
from game.level.room import Room, border_side

Spot = tuple[int, int]
Link = tuple[int, int]
"""Two rooms that are joined either way, the lower first. A loop names one room twice."""
Links = dict[int, dict[int, Side | None]]
_NARROWEST_BAND = 7
_MOST_SPARSE_ROWS = 24
_FURTHEST_RING = 7


@dataclass(frozen=True, eq=False)
class MapLayout:
    campaign: Campaign
    spots: dict[int, Spot]
    """A column and a row for each room with a file, and each missing one that an exit leads to."""
    links: Links
    """Where each room's exits lead, and the side of the first door to each."""

    @cached_property
    def size(self) -> Spot:
        columns, rows = zip(*self.spots.values(), (0, 0), strict=True)
        return max(columns) + 1, max(rows) + 1

    @cached_property
    def rooms(self) -> dict[Spot, int]:
        return {spot: number for number, spot in self.spots.items()}

    @cached_property
    def links_of(self) -> dict[int, list[Link]]:
        found: dict[int, set[Link]] = {number: set() for number in self.spots}
        for number, targets in self.links.items():
            level = self.campaign.levels.get(number)
            loops = [number] * bool(level and number in level.room.exits.values())
            for target in (*targets, *loops):
                link = (min(number, target), max(number, target))
                found[number].add(link)
                found[target].add(link)
        return {number: sorted(links) for number, links in found.items()}

    @cached_property
    def far_links(self) -> list[Link]:
        links = (link for n, links in self.links_of.items() for link in links if link[0] == n)
        return list(filter(self.is_far, links))

    def is_far(self, link: Link) -> bool:
        (ax, ay), (bx, by) = self.spots[link[0]], self.spots[link[1]]
        return abs(ax - bx) > 1 or abs(ay - by) > 1


def map_layout(campaign: Campaign) -> MapLayout:
    links = _links(campaign)
    width = max(_NARROWEST_BAND, isqrt(len(links)) + 2)
    layout = MapLayout(campaign, _by_doors(links, width), links)
    if layout.size[1] <= max(_MOST_SPARSE_ROWS, 2 * width):
        return layout
    # Doors that keep going down or aslant would give a long map that is mostly empty.
    places = (divmod(index, width) for index in range(len(links)))
    winding = ((width - 1 - column if row % 2 else column, row) for row, column in places)
    return MapLayout(campaign, dict(zip(layout.spots, winding, strict=True)), links)


def _by_doors(links: Links, width: int) -> dict[int, Spot]:
    """The spots, in the order in which a player could come to the rooms."""
    spots: dict[int, Spot] = {}
    top = 0
    lone: list[int] = []
    for first in links:
        if first in spots:
            continue
        group = _place_group(first, links, spots)
        is_lone = len(group) == 1 and bool(spots)
        spots |= group
        if is_lone:
            lone.append(first)
            continue
        # A long chain is cut into bands, one below another, to keep the map roughly square.
        left = min(x for x, _ in group.values())
        across = max(width, 2 * len({y for _, y in group.values()}))
        bands: dict[int, dict[int, Spot]] = {}
        for number, (x, y) in group.items():
            bands.setdefault((x - left) // across, {})[number] = ((x - left) % across, y)
        for _, band in sorted(bands.items()):
            rows = [y for _, y in band.values()]
            shift = top - min(rows)
            spots |= {number: (x, y + shift) for number, (x, y) in band.items()}
            top = max(rows) + shift + 1
    spots |= {number: (index % width, top + index // width) for index, number in enumerate(lone)}
    return spots


def explored(rooms: Mapping[int, Room]) -> tuple[dict[int, Spot], Links]:
    """The rooms of a run and those next door, laid out in one piece from the first."""
    links: Links = {}
    for number, room in rooms.items():
        targets = links.setdefault(number, {})
        for door, target in room.exits.items():
            targets.setdefault(target, border_side(door))
            links.setdefault(target, {})
    spots: dict[int, Spot] = {}
    for first in rooms:
        if first not in spots:  # An edit to the campaign can cut a saved run in two.
            group = _place_group(first, links, spots)
            drop = max((y + 1 for _, y in spots.values()), default=0)
            drop -= min(y for _, y in group.values())
            spots |= {number: (x, y + drop) for number, (x, y) in group.items()}
    return spots, links


def _links(campaign: Campaign) -> Links:
    mended = campaign.mended  # An invalid room on the way must not move the ending.
    links: Links = {0: {}, mended.final or 0: {}}
    for number, level in campaign.levels.items():
        doors = mended.drawn_exits(level)
        links[number] = {to: border_side(door) for to, door in doors if to != number}
        for target in links[number]:
            links.setdefault(target, {})
    for number in links.keys() - campaign.levels.keys() - {mended.final}:
        if (following := generated_exits(number, None)[0]) in links:
            links[number][following] = None
    return dict(sorted(links.items()))


def free_spot(beside: Spot, side: Side, taken: Container[Spot]) -> Spot | None:
    """On that side of a spot, or as near to it as is free."""
    near = ((beside[0] + dx, beside[1] + dy) for dx, dy in _outward(side))
    return next((spot for spot in near if spot not in taken), None)


def _place_group(first: int, links: Links, placed: dict[int, Spot]) -> dict[int, Spot]:
    """Put each room on the side of a door that leads to it.

    Rooms go by number, and beside the latest room that leads to them, so that neither a new room
    nor a short cut moves the others. Those behind stairs, which have no side, take what is left.
    """
    group: dict[int, Spot] = {}
    taken: set[Spot] = set()
    ways_in: dict[int, list[tuple[Spot, Side | None]]] = {first: [((-1, 0), RIGHT)]}
    waiting, right = [(False, first)], 0

    def misfit(way: tuple[Spot, Side | None]) -> tuple[bool, bool]:
        (x, y), side = way
        return side is None, side is not None and (x + side[0], y + side[1]) in taken

    while waiting:
        if (number := heappop(waiting)[1]) in group:
            continue
        origin, side = min(reversed(ways_in[number]), key=misfit)
        group[number] = spot = free_spot(origin, side or RIGHT, taken) or (right + 1, origin[1])
        right = max(right, spot[0])
        taken.add(spot)
        for target, side in links[number].items():
            if target not in group and target not in placed:
                ways_in.setdefault(target, []).append((spot, side))
                heappush(waiting, (side is None, target))
    return group


@cache
def _outward(side: Side) -> list[Spot]:
    """The steps to the spots round a room, ring by ring, in each the nearest to `side` first."""

    def rank(step: Spot) -> tuple[int, int, int]:
        return max(map(abs, step)), abs(step[0] - side[0]) + abs(step[1] - side[1]), -step[1]

    steps = range(-_FURTHEST_RING, _FURTHEST_RING + 1)
    return sorted(((dx, dy) for dx in steps for dy in steps if dx or dy), key=rank)
