"""Rooms and maps as image files, drawn with no display."""

from dataclasses import replace
from math import ceil

from PIL import Image, ImageDraw

from game.art.picture import Picture
from game.art.rooms.map_drawing import PITCH, Frame, draw_link, draw_room
from game.art.rooms.map_layout import map_layout
from game.art.rooms.room_image import room_image
from game.art.rooms.scenery import prices
from game.art.sheets import TILE, frames
from game.art.text_images import BOLD, Font, shorten, text_image
from game.content.tiles import Pickup
from game.core import colours
from game.core.cells import Point
from game.core.colours import Colour
from game.core.sheets import Sprite
from game.level.campaign.campaign import Campaign
from game.level.room import Room

_ROOM_ZOOM = 4
_MOST_AT_FULL_SIZE = 200
_MAX_PIXELS = 50_000_000
_SMALLEST_TEXT = 8
_MOST_FAR_LINKS = 20_000


def as_image(picture: Picture) -> Image.Image:
    return Image.frombytes("RGBA", picture.size, picture.data)


class _ImageSurface:
    def __init__(self, image: Image.Image, zoom: float, text_size: int) -> None:
        self._image, self._zoom = image, zoom
        self._font = Font(BOLD, max(_SMALLEST_TEXT, round(text_size * zoom)))
        self._draw = ImageDraw.Draw(image)

    def box(self, frame: Frame, colour: Colour) -> None:
        x, y, width, height = (round(length * self._zoom) for length in frame)
        self._image.paste(colour, (x, y, x + max(width, 1), y + max(height, 1)))

    def line(self, start: Point, end: Point, colour: Colour) -> None:
        ends = [length * self._zoom for length in (*start, *end)]
        self._draw.line(ends, colour, ceil(2 * self._zoom))

    def text(self, text: str, middle: Point, colour: Colour, max_width: float) -> None:
        text = shorten(text, self._font, max_width * self._zoom)
        mask = as_image(text_image(text, self._font)).getchannel("A")
        x, y = (round(middle[axis] * self._zoom - mask.size[axis] / 2) for axis in (0, 1))
        self._image.paste(colour, (x, y), mask)

    def icon(self, name: Sprite, middle: Point, tiles: float = 1) -> None:
        size = ceil(tiles * TILE * self._zoom)
        picture = as_image(frames(name)[0].resized(size, size))
        x, y = (round(length * self._zoom - size / 2) for length in middle)
        self._image.paste(picture, (x, y), picture)

    def thumbnail(self, room: Room, number: int, theme: str, frame: Frame) -> None:
        corner = (round(frame[0] * self._zoom), round(frame[1] * self._zoom))
        self._image.paste(as_image(room_image(room, theme)).reduce(round(2 / self._zoom)), corner)


def room_picture(room: Room, theme: str) -> Image.Image:
    small = as_image(room_image(room, theme))
    size = (small.width * _ROOM_ZOOM, small.height * _ROOM_ZOOM)
    image = small.resize(size, Image.Resampling.NEAREST)
    surface = _ImageSurface(image, _ROOM_ZOOM, 5)
    for (x, y), target in room.exits.items():
        width, middle = 3 * len(str(target)) + 3, ((x + 0.5) * TILE, (y + 0.5) * TILE)
        surface.box((middle[0] - width / 2, middle[1] - 3.5, width, 7), colours.NIGHT)
        surface.text(str(target), middle, colours.GOLD, TILE)
    for (x, y), price in prices(room):
        width, right, middle_y = 3 * len(str(price)) + 2, (x + 1) * TILE, (y + 1) * TILE - 3
        surface.box((right - width - 6, middle_y - 3, width + 6, 6), colours.NIGHT)
        surface.icon(
            room.content.tile_giving(Pickup.GEM).icon, (right - width - 2.5, middle_y), 0.5
        )
        surface.text(str(price), (right - width / 2, middle_y), colours.TEXT, TILE)
    return image.convert("RGB")


def map_picture(campaign: Campaign) -> Image.Image:
    manifest = campaign.manifest
    names = {number: manifest.translated(name) for number, name in manifest.names.items()}
    layout = map_layout(replace(campaign, manifest=replace(manifest, names=names)))
    zoom = 2.0 if len(layout.spots) <= _MOST_AT_FULL_SIZE else 1.0
    width, height = (count * pitch for count, pitch in zip(layout.size, PITCH, strict=True))
    while width * height * zoom**2 > _MAX_PIXELS:
        zoom /= 2
    image = Image.new("RGB", (ceil(width * zoom), ceil(height * zoom)), colours.NIGHT)
    surface = _ImageSurface(image, zoom, 13)
    for link in layout.far_links[:_MOST_FAR_LINKS]:
        draw_link(surface, layout, link, colours.MUTED)
    for number, links in layout.links_of.items():
        for link in links:
            if link[0] == number and not layout.is_far(link):
                draw_link(surface, layout, link, colours.MUTED)
        draw_room(surface, layout, number)
    return image
