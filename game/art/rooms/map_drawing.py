"""A campaign's map, drawn the same way in the editor's window and into a PNG."""

import math
from itertools import pairwise
from typing import Protocol

from game.art.rooms.map_layout import Link, MapLayout, Spot
from game.content.tiles import Opener, Pickup
from game.core import colours
from game.core.cells import Point
from game.core.colours import Colour
from game.core.sheets import Sprite
from game.core.words import tr, trc
from game.level.formats.level_file import Level
from game.level.room import Room

Frame = tuple[float, float, float, float]
"""Left, top, width, height."""

PITCH = (216, 160)
_CARD = (164, 106)
_LANES, _LANE = 5, 7


class Surface(Protocol):
    def box(self, frame: Frame, colour: Colour) -> None: ...
    def line(self, start: Point, end: Point, colour: Colour) -> None: ...
    def text(self, text: str, middle: Point, colour: Colour, max_width: float) -> None: ...
    def icon(self, name: Sprite, middle: Point) -> None: ...
    def thumbnail(self, room: Room, number: int, theme: str, frame: Frame) -> None: ...


def card(layout: MapLayout, number: int) -> Frame:
    return card_at(layout.spots[number])


def card_at(spot: Spot) -> Frame:
    column, row = spot
    left, top = ((PITCH[axis] - _CARD[axis]) / 2 for axis in (0, 1))
    return (column * PITCH[0] + left, row * PITCH[1] + top, *_CARD)


def marks(layout: MapLayout, number: int) -> list[tuple[str, Colour]]:
    """The labels on a room's card, each with its colour."""
    campaign, found = layout.campaign, []
    if (level := campaign.levels.get(number)) is None:
        found.append((trc("a room on the map", "missing"), colours.MUTED))
    if level and not level.valid:
        found.append((trc("a room on the map", "invalid"), colours.RED))
    if level and number not in campaign.mended.reached:
        found.append((trc("a room on the map", "orphan"), colours.GOLD))
    if number == campaign.mended.final:
        found.append((trc("a room on the map", "final"), colours.GREEN))
    return found


def draw_room(surface: Surface, layout: MapLayout, number: int) -> None:
    x, y, width, height = card(layout, number)
    level, found = layout.campaign.levels.get(number), marks(layout, number)
    # Four strips rather than a box under the picture, since software OpenGL pays by the pixel.
    edges = [(x, y + dy, width, 2) for dy in (0, height - 2)]
    for edge in edges + [(x + dx, y, 2, height) for dx in (0, width - 2)]:
        surface.box(edge, found[0][1] if found and level else colours.HOVER)
    if level:
        surface.box((x + 2, y + 82, width - 4, height - 84), colours.PANEL)
        theme = layout.campaign.manifest.theme_of(number)
        surface.thumbnail(level.room, number, theme, (x + 2, y + 2, 160, 80))
        _draw_keys_and_locks(surface, level, (x + 2, y + 62))
    else:
        surface.text(tr("will be generated"), (x + width / 2, y + 48), colours.FAINT, width - 10)
    name = layout.campaign.name_of(number)
    title = f"{number}  {name}" if name else tr("Level {level}", level=number)
    surface.text(title, (x + width / 2, y + 93), colours.TEXT, width - 10)
    for place, (word, colour) in enumerate(found):
        left = x + 2 + 98 * (place % 2)
        surface.box((left, y + 2 + 20 * (place // 2), 62, 19), colour)
        surface.text(word, (left + 31, y + 11.5 + 20 * (place // 2)), colours.NIGHT, 62)


def _draw_keys_and_locks(surface: Surface, level: Level, corner: Point) -> None:
    """How many keys and locks the room has, in the lower corners of its picture."""
    (x, y), content = corner, level.room.content
    key, lock = content.tile_giving(Pickup.KEY), content.tile_opened_by(Opener.KEY)
    for tile, cells, left in ((key, level.keys, x), (lock, level.locks, x + 118)):
        if cells:
            surface.box((left, y, 42, 20), colours.NIGHT)
            surface.icon(tile.icon, (left + 11, y + 10))
            surface.text(str(len(cells)), (left + 31, y + 10), colours.GOLD, 24)


def draw_link(surface: Surface, layout: MapLayout, link: Link, colour: Colour) -> None:
    """A line between two rooms, with an arrowhead at each room that an exit leads into."""
    points, (low, high) = route(layout, link), link
    for start, end in pairwise(points):
        surface.line(start, end, colour)
    heads = [points[-2:]] * (low == high or high in layout.links[low])
    heads += [points[1::-1]] * (low in layout.links[high])
    for start, tip in heads:
        for turn in (-0.5, 0.5):
            angle = math.atan2(tip[1] - start[1], tip[0] - start[0]) + turn
            barb = (tip[0] - 11 * math.cos(angle), tip[1] - 11 * math.sin(angle))
            surface.line(tip, barb, colour)


def route(layout: MapLayout, link: Link) -> list[Point]:
    """A link's points: straight between neighbours, and otherwise along the gaps between cards."""
    (ax, ay, width, height), (bx, by, _, _) = card(layout, link[0]), card(layout, link[1])
    x, y, dx, dy = ax + width / 2, ay + height / 2, bx - ax, by - ay
    across, down = width / 2 + 4, height / 2 + 4
    if link[0] == link[1]:
        corners = ((-66, 0), (-66, -19), (-38, -19), (-38, 0))
        return [(x + right, y - down + below) for right, below in corners]
    if not layout.is_far(link):
        edge = 1 / max(abs(dx) / across, abs(dy) / down)
        return [(x + dx * edge, y + dy * edge), (x + dx * (1 - edge), y + dy * (1 - edge))]
    # Lanes tell apart the links that share a gap.
    lane = ((link[0] + 2 * link[1]) % _LANES - _LANES // 2) * _LANE / 2
    sideways, upright = math.copysign(1, dx), math.copysign(1, dy)
    x_gap, y_gap = x + dx - sideways * PITCH[0] / 2 + lane, y + upright * PITCH[1] / 2 + lane
    x_out, y_in = x + sideways * (42 + lane), y + dy - upright * (28 + lane)
    leaving = [(x_out, y + upright * down), (x_out, y_gap)]
    arriving = [(x_gap, y_in), (x + dx - sideways * across, y_in)]
    if dy == 0:
        x_in = x + dx - sideways * (42 + lane)
        return [*leaving, (x_in, y_gap), (x_in, y + upright * down)]
    if dx == 0:
        y_out = y + upright * (28 + lane)
        return [(x - sideways * across, y_out), (x_gap, y_out), *arriving]
    return [*leaving, (x_gap, y_gap), *arriving]
