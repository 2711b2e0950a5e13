"""Where each room goes on a campaign's map, and the links between them."""

from collections.abc import Iterator, Mapping
from itertools import count
from math import isqrt
from typing import NamedTuple

from game.core.cells import RIGHT, Side
from game.level.campaign import Campaign
from game.level.room import Room, border_side

Spot = tuple[int, int]
Links = dict[int, dict[int, Side | None]]
_NARROWEST_BAND = 7


class MapLayout(NamedTuple):
    campaign: Campaign
    spots: dict[int, Spot]
    """A column and a row for each room with a file, and each missing one that an exit leads to."""
    links: Links
    """Where each room's exits lead, and the side of the first door to each."""

    @property
    def size(self) -> Spot:
        columns, rows = zip(*self.spots.values(), (0, 0), strict=True)
        return max(columns) + 1, max(rows) + 1


def map_layout(campaign: Campaign) -> MapLayout:
    links = _links(campaign)
    spots: dict[int, Spot] = {}
    width = max(_NARROWEST_BAND, isqrt(len(links)) + 2)
    top = 0
    lone: list[int] = []
    for first in links:
        if first in spots:
            continue
        group = _place_group(first, links, spots)
        if len(group) == 1 and spots:
            lone.append(first)
            spots[first] = (0, 0)
            continue
        # A long chain is cut into bands, one below another, to keep the map roughly square.
        left = min(x for x, _ in group.values())
        for band in sorted({(x - left) // width for x, _ in group.values()}):
            part = {n: spot for n, spot in group.items() if (spot[0] - left) // width == band}
            rows = [y for _, y in part.values()]
            spots |= {n: ((x - left) % width, top + y - min(rows)) for n, (x, y) in part.items()}
            top += max(rows) - min(rows) + 1
    spots |= {number: (index % width, top + index // width) for index, number in enumerate(lone)}
    return MapLayout(campaign, spots, links)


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
    queue = [first]
    for number in queue:
        x, y = group[number]
        for target, side in sorted(links[number].items(), key=lambda link: link[1] is None):
            if target not in group and target not in placed:
                near = ((x + dx, y + dy) for dx, dy in _outward(side or RIGHT))
                group[target] = next(spot for spot in near if spot not in taken)
                taken.add(group[target])
                queue.append(target)
    return group


def _outward(side: Side) -> Iterator[Spot]:
    for ring in count(1):
        steps = range(-ring, ring + 1)
        edge = [(dx, dy) for dx in steps for dy in steps if ring in (abs(dx), abs(dy))]
        yield from sorted(edge, key=lambda s: (abs(s[0] - side[0]) + abs(s[1] - side[1]), -s[1]))
