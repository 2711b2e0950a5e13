"""A campaign's map, drawn the same way in the editor's window and into a PNG."""

import math
from typing import Protocol

from game.art.rooms.map_layout import MapLayout
from game.core import colours
from game.core.cells import Point
from game.core.colours import Colour
from game.level.room import Room

Frame = tuple[float, float, float, float]
"""Left, top, width, height."""

PITCH = (216, 160)
_CARD = (164, 106)
_MOST_TAGGED = 5


class Surface(Protocol):
    def box(self, frame: Frame, colour: Colour) -> None: ...
    def line(self, start: Point, end: Point, colour: Colour) -> None: ...
    def text(self, text: str, middle: Point, colour: Colour, max_width: float) -> None: ...
    def thumbnail(self, room: Room, number: int, theme: str, frame: Frame) -> None: ...


def card(layout: MapLayout, number: int) -> Frame:
    column, row = layout.spots[number]
    left, top = ((PITCH[axis] - _CARD[axis]) / 2 for axis in (0, 1))
    return (column * PITCH[0] + left, row * PITCH[1] + top, *_CARD)


def marks(layout: MapLayout, number: int) -> list[tuple[str, Colour]]:
    campaign = layout.campaign
    level = campaign.levels.get(number)
    states = (
        (level is None, "missing", colours.MUTED),
        (level is not None and not level.valid, "invalid", colours.RED),
        (level is not None and number not in campaign.reached, "orphan", colours.GOLD),
        (number == campaign.final, "final", colours.GREEN),
    )
    return [(word, colour) for holds, word, colour in states if holds]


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
    else:
        surface.text("will be generated", (x + width / 2, y + 48), colours.FAINT, width - 10)
    name = layout.campaign.name_of(number)
    title = f"{number}  {name}" if name else f"Level {number}"
    surface.text(title, (x + width / 2, y + 93), colours.TEXT, width - 10)
    for place, (word, colour) in enumerate(found):
        left = x + 2 + 98 * (place % 2)
        surface.box((left, y + 2 + 20 * (place // 2), 62, 19), colour)
        surface.text(word, (left + 31, y + 11.5 + 20 * (place // 2)), colours.NIGHT, 62)


def draw_links(surface: Surface, layout: MapLayout, number: int) -> None:
    """An arrow to each room close by. Far ones are listed, as their lines would cross the map."""
    (column, row), far = layout.spots[number], []
    for target in layout.links[number]:
        target_column, target_row = layout.spots[target]
        if max(abs(target_column - column), abs(target_row - row)) > 1:
            far.append(str(target))
        else:
            draw_arrow(surface, layout, number, target, colours.MUTED)
    if far:
        x, y, width, height = card(layout, number)
        listed = ", ".join(far[:_MOST_TAGGED]) + (", ..." if far[_MOST_TAGGED:] else "")
        surface.text(f"\u2192 {listed}", (x + width * 0.78, y + height + 11), colours.BLUE, 76)


def draw_arrow(
    surface: Surface, layout: MapLayout, source: int, target: int, colour: Colour
) -> None:
    (ax, ay, width, height), (bx, by, _, _) = card(layout, source), card(layout, target)
    dx, dy = bx - ax, by - ay
    edge = 1 / max(abs(dx) / (width / 2 + 4), abs(dy) / (height / 2 + 4))
    x, y = ax + width / 2, ay + height / 2
    tip = (x + dx * (1 - edge), y + dy * (1 - edge))
    surface.line((x + dx * edge, y + dy * edge), tip, colour)
    for turn in (-0.5, 0.5):
        angle = math.atan2(dy, dx) + turn
        surface.line(tip, (tip[0] - 11 * math.cos(angle), tip[1] - 11 * math.sin(angle)), colour)
