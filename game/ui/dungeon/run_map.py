"""The pause screen's map: the rooms visited, and a question mark behind each door not taken."""

from functools import lru_cache

import arcade

from game.art.rooms.map_layout import explored
from game.art.rooms.room_image import minimap
from game.content.tiles import FLOOR
from game.core import colours
from game.core.cells import Cell
from game.dungeon.world import World
from game.level.room import HEIGHT, WIDTH, Room
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.render.textures import texture_of
from game.ui.widgets.styles import SMALL

_PITCH = (WIDTH + 4, HEIGHT + 5)


class RunMap:
    def __init__(self, world: World) -> None:
        self._world = world
        self._rooms = {number: visit.room for number, visit in world.checkpoint.visits.items()}
        self._gone = {number: visit.gone for number, visit in world.checkpoint.visits.items()}
        self._gone[world.number] = world.room_state.things.gone
        self._spots, self._links = explored(self._rooms)

    def paint(self, canvas: Canvas, space: Rect) -> None:
        frames = self._frames(space, 2)
        if len(frames) < len(self._spots):
            frames = self._frames(space, 1)
        for number, frame in frames.items():
            for target, side in self._links[number].items():
                if target in frames:
                    colour = colours.MUTED if side else colours.BLUE  # Stairs have no side.
                    canvas.line(frame.centre, frames[target].centre, colour, 1)
        for number, frame in frames.items():
            if number in self._rooms:
                canvas.image(_texture(self._rooms[number], self._gone[number]), frame)
            else:
                canvas.bordered_box(frame, colours.NIGHT, colours.HOVER)
                canvas.text("?", frame.centre, SMALL, colours.MUTED, "centre")
        here = frames[self._world.number]
        canvas.outline(here.inset(-1), colours.TEXT)
        zoom, (x, y) = here.width / WIDTH, self._world.player.at
        canvas.box(Rect(here.x + x * zoom, here.y + y * zoom, 0, 0).inset(-1), colours.WHITE)

    def _frames(self, space: Rect, zoom: int) -> dict[int, Rect]:
        """A rect for each room that fits, with the player's as central as the map's edges allow."""
        corner = []
        for axis in (0, 1):
            places = [spot[axis] for spot in self._spots.values()]
            pitch, span = _PITCH[axis] * zoom, max(places) - min(places) + 1
            shown = min(span, int(space[2 + axis] // pitch))
            first = self._spots[self._world.number][axis] - shown // 2
            first = max(min(places), min(first, max(places) - shown + 1))
            corner.append(round(space.centre[axis] - (first + shown / 2) * pitch))
        across, down = (pitch * zoom for pitch in _PITCH)
        inner = space.inset(across / 2 - 1, down / 2 - 1)
        frames = {}
        for number, (x, y) in self._spots.items():
            plot = Rect(corner[0] + x * across, corner[1] + y * down, across, down)
            if inner.holds(plot.centre):
                frames[number] = plot.centred(WIDTH * zoom, HEIGHT * zoom)
        return frames


@lru_cache(maxsize=128)
def _texture(room: Room, gone: frozenset[Cell]) -> arcade.Texture:
    for cell in gone:
        room = room.put(cell, FLOOR)
    return texture_of(minimap(room))
