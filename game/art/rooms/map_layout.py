"""Where each room goes on a campaign's map, and the links between them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from math import isqrt

from game.core.cells import RIGHT, Side
from game.level.campaign import Campaign
from game.level.room import Room, border_side

Spot = tuple[int, int]
Links = dict[int, dict[int, Side | None]]
_NARROWEST_BAND = 7
_MOST_SPARSE_ROWS = 24
_FURTHEST_RING = 7


@dataclass(frozen=True)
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
        bands: dict[int, dict[int, Spot]] = {}
        for number, (x, y) in group.items():
            bands.setdefault((x - left) // width, {})[number] = ((x - left) % width, y)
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
    links: Links = {0: {}}
    for number, level in campaign.levels.items():
        targets = links.setdefault(number, {})
        for door, target in level.room.exits.items():
            # The final room's way out ends the campaign, so no room is missing there.
            if target != number and (target in campaign.levels or number != campaign.final):
                targets.setdefault(target, border_side(door))
                links.setdefault(target, {})
    if campaign.final is not None:
        links.setdefault(campaign.final, {})
    for number, targets in links.items():
        if number not in campaign.levels and number != campaign.final and number + 1 in links:
            targets[number + 1] = None
    return dict(sorted(links.items()))


def _place_group(first: int, links: Links, placed: dict[int, Spot]) -> dict[int, Spot]:
    """Put each room on the side of the door that leads to it, or as near as is free."""
    group = {first: (0, 0)}
    taken = {(0, 0)}
    queue, right = [first], 0
    for number in queue:
        x, y = group[number]
        for target, side in sorted(links[number].items(), key=lambda link: link[1] is None):
            if target not in group and target not in placed:
                near = ((x + dx, y + dy) for dx, dy in _outward(side or RIGHT))
                group[target] = next((spot for spot in near if spot not in taken), (right + 1, y))
                right = max(right, group[target][0])
                taken.add(group[target])
                queue.append(target)
    return group


@cache
def _outward(side: Side) -> list[Spot]:
    """The steps to the spots round a room, ring by ring, in each the nearest to `side` first."""

    def rank(step: Spot) -> tuple[int, int, int]:
        return max(map(abs, step)), abs(step[0] - side[0]) + abs(step[1] - side[1]), -step[1]

    steps = range(-_FURTHEST_RING, _FURTHEST_RING + 1)
    return sorted(((dx, dy) for dx in steps for dy in steps if dx or dy), key=rank)
