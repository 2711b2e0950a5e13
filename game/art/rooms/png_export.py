"""Rooms and maps as image files, drawn with no display."""

from PIL import Image, ImageDraw

from game.art.rooms.map_drawing import PITCH, Frame, draw_links, draw_room
from game.art.rooms.map_layout import map_layout
from game.art.rooms.room_image import room_image, thumbnail
from game.art.sheets import TILE
from game.art.text_images import BOLD, Font, shorten, text_image
from game.core import colours
from game.core.cells import Point
from game.core.colours import Colour
from game.level.campaign import Campaign
from game.level.room import Room

_ROOM_ZOOM = 4
_MOST_AT_FULL_SIZE = 200


class _ImageSurface:
    def __init__(self, image: Image.Image, zoom: int, text_size: int) -> None:
        self._image, self._zoom = image, zoom
        self._font = Font(BOLD, text_size * zoom)
        self._draw = ImageDraw.Draw(image)

    def box(self, frame: Frame, colour: Colour) -> None:
        x, y, width, height = (round(length * self._zoom) for length in frame)
        self._image.paste(colour, (x, y, x + width, y + height))

    def line(self, start: Point, end: Point, colour: Colour) -> None:
        self._draw.line([length * self._zoom for length in (*start, *end)], colour, 2 * self._zoom)

    def text(self, text: str, middle: Point, colour: Colour, max_width: float) -> None:
        text = shorten(text, self._font, max_width * self._zoom)
        mask = text_image(text, self._font).getchannel("A")
        x, y = (round(middle[axis] * self._zoom - mask.size[axis] / 2) for axis in (0, 1))
        self._image.paste(colour, (x, y), mask)

    def thumbnail(self, room: Room, number: int, frame: Frame) -> None:
        corner = (round(frame[0] * self._zoom), round(frame[1] * self._zoom))
        self._image.paste(thumbnail(room, 2 // self._zoom, number), corner)


def room_picture(room: Room, number: int = 0) -> Image.Image:
    small = room_image(room, number)
    size = (small.width * _ROOM_ZOOM, small.height * _ROOM_ZOOM)
    image = small.resize(size, Image.Resampling.NEAREST)
    surface = _ImageSurface(image, _ROOM_ZOOM, 5)
    for (x, y), target in room.exits.items():
        width, middle = 3 * len(str(target)) + 3, ((x + 0.5) * TILE, (y + 0.5) * TILE)
        surface.box((middle[0] - width / 2, middle[1] - 3.5, width, 7), colours.NIGHT)
        surface.text(str(target), middle, colours.GOLD, TILE)
    return image.convert("RGB")


def map_picture(campaign: Campaign) -> Image.Image:
    layout = map_layout(campaign)
    zoom = 2 if len(layout.spots) <= _MOST_AT_FULL_SIZE else 1
    columns, rows = layout.size
    image = Image.new("RGBA", (columns * PITCH[0] * zoom, rows * PITCH[1] * zoom), colours.NIGHT)
    surface = _ImageSurface(image, zoom, 13)
    for number in layout.spots:
        draw_links(surface, layout, number)
        draw_room(surface, layout, number)
    return image.convert("RGB")
