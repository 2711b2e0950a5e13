"""The picture of the campaign map: every room, and the links between them."""

from collections.abc import Iterator
from itertools import islice, pairwise
from math import dist

from editor.model.workspace import Workspace
from editor.ui.panels.map_camera import Camera
from editor.ui.panels.thumbnails import minimap_texture, thumbnail_texture
from editor.ui.widgets.toolkit import NOTE, Widgets
from game.art.rooms import map_drawing
from game.art.rooms.map_drawing import PITCH, Frame, card
from game.art.rooms.map_layout import Link, MapLayout, Spot, map_layout
from game.art.text_images import BOLD, PLAIN
from game.core import colours
from game.core.cells import Point
from game.core.colours import Colour
from game.core.sheets import Sprite
from game.level import Room
from game.ui.render.canvas import Style
from game.ui.render.rect import Rect

# As the map shrinks its cards lose their names, their pictures, and then all but a colour.
_MIN_TEXT_SCALE, _MIN_PICTURE_SCALE, _MIN_CARD_SCALE = 0.38, 0.3, 0.2
_MOST_FAR_LINKS = 400
_LINK_REACH = 9


class MapView:
    def __init__(self, ui: Widgets, workspace: Workspace) -> None:
        self._canvas, self.workspace = ui.canvas, workspace
        self._layout = map_layout(workspace.campaign)
        self.camera = Camera()
        self.rect = Rect(0, 0, 1, 1)
        self._followed: int | None = None
        self._picture = Widgets(ui.canvas, lambda: None)
        """Its cache outlasts the panels', so that moving the pointer does not repaint the map."""
        self._pictured: object = None

    @property
    def layout(self) -> MapLayout:
        if (campaign := self.workspace.campaign) is not self._layout.campaign:
            old, self._layout = self._layout, map_layout(campaign)
            for number in (self._followed, self.workspace.number):
                if number is not None and number in old.spots and number in self._layout.spots:
                    self.camera.keep_still(card(old, number)[:2], card(self._layout, number)[:2])
                    break
        return self._layout

    def paint(self, rect: Rect) -> None:
        layout, number, self.rect = self.layout, self.workspace.number, rect
        self.camera.frame(rect, (layout.size[0] * PITCH[0], layout.size[1] * PITCH[1]))
        if number != self._followed:
            self._followed = number
            self.camera.show(Rect(*card(layout, number)).centre)
        if (subject := (layout, rect, self.camera.view, self._canvas.unit)) != self._pictured:
            self._pictured = subject
            self._picture.clear_cache()
        self._picture.cached(rect, self._paint_all)
        self.outline(number, colours.WHITE)

    def outline(self, number: int, colour: Colour) -> None:
        self._canvas.outline(self.card(number).inset(-2 - 2 * min(self._scale, 1)), colour, 2)

    def highlight(self, link: Link, colour: Colour) -> None:
        map_drawing.draw_link(self, self.layout, link, colour)

    @property
    def legible_rooms(self) -> list[int]:
        """The rooms in view, or none if they are drawn too small to carry a label."""
        return self._rooms_in(self.rect) if self._scale >= _MIN_CARD_SCALE else []

    def card(self, number: int) -> Rect:
        return self._place(card(self.layout, number))

    def card_at(self, spot: Spot) -> Rect:
        return self._place(map_drawing.card_at(spot))

    def middle_of(self, link: Link) -> Point:
        (ax, ay), (bx, by) = max(self._segments(link), key=lambda ends: dist(*ends))
        return ((ax + bx) / 2, (ay + by) / 2)

    def room_at(self, point: Point | None) -> int | None:
        near = self._rooms_in(Rect(*point, 0, 0)) if point and self.rect.holds(point) else []
        return next((number for number in near if self.card(number).holds(point)), None)

    def link_at(self, point: Point | None) -> Link | None:
        if point is None or not self.rect.holds(point) or self.room_at(point) is not None:
            return None
        links = self._links_in(Rect(*point, 0, 0))
        gaps = [(_gap(point, *ends), link) for link in links for ends in self._segments(link)]
        gap, link = min(gaps, default=(_LINK_REACH, None))
        return link if gap < _LINK_REACH else None

    def _paint_all(self, rect: Rect) -> None:
        canvas, layout, scale = self._canvas, self.layout, self._scale
        for link in self._links_in(rect):
            if scale < _MIN_CARD_SCALE:
                for start, end in self._segments(link):
                    canvas.line(start, end, colours.MUTED, 1)
            else:
                map_drawing.draw_link(self, layout, link, colours.MUTED)
        for number in self._rooms_in(rect):
            if scale < _MIN_CARD_SCALE:
                found = map_drawing.marks(layout, number)
                canvas.box(self.card(number), found[0][1] if found else colours.HOVER)
                continue
            map_drawing.draw_room(self, layout, number)
            if scale < _MIN_TEXT_SCALE:
                tag = self.card(number).centred(10 + 6 * len(str(number)), 14)
                canvas.box(tag, colours.NIGHT)
                canvas.text(str(number), tag.centre, NOTE, align="centre")

    # The `Surface` protocol of `map_drawing`.

    def box(self, frame: Frame, colour: Colour) -> None:
        self._canvas.box(self._place(frame), colour)

    def line(self, start: Point, end: Point, colour: Colour) -> None:
        point = self.camera.view.point
        self._canvas.line(point(start), point(end), colour, max(1.5, 2 * self._scale))

    def text(self, text: str, middle: Point, colour: Colour, max_width: float) -> None:
        scale, at = self._scale, self.camera.view.point(middle)
        style = Style(BOLD, 13 * scale) if scale >= 1 else Style(PLAIN, 8 + 4 * scale)
        if scale >= _MIN_TEXT_SCALE:
            self._canvas.text(text, at, style, colour, "centre", max_width * scale + 2)

    def icon(self, name: Sprite, middle: Point) -> None:
        self._canvas.sprite(name, self.camera.view.point(middle), zoom=self._scale)

    def thumbnail(self, room: Room, number: int, theme: str, frame: Frame) -> None:
        rect = self._place(frame)
        if self._scale < _MIN_PICTURE_SCALE:
            self._canvas.image(minimap_texture(room), rect)
        else:
            pixels = rect.width * self._canvas.unit
            self._canvas.image(thumbnail_texture(room, number, theme, pixels), rect)

    @property
    def _scale(self) -> float:
        return self.camera.view.scale

    def _spots_in(self, rect: Rect) -> tuple[range, range]:
        """The columns and the rows that `rect` touches."""
        first, last = map(self.camera.view.on_map, (rect[:2], (rect.right, rect.bottom)))
        columns, rows = (
            range(max(int(start // pitch), 0), min(int(end // pitch) + 1, count))
            for start, end, pitch, count in zip(first, last, PITCH, self.layout.size, strict=True)
        )
        return columns, rows

    def _rooms_in(self, rect: Rect) -> list[int]:
        (columns, rows), rooms = self._spots_in(rect), self.layout.rooms
        return [rooms[x, y] for y in rows for x in columns if (x, y) in rooms]

    def _links_in(self, rect: Rect) -> list[Link]:
        """The links that may cross `rect`."""
        layout, around = self.layout, rect.inset(*(-pitch * self._scale for pitch in PITCH))
        columns, rows = self._spots_in(around)

        def crosses(link: Link) -> bool:
            (ax, ay), (bx, by) = layout.spots[link[0]], layout.spots[link[1]]
            across = min(ax, bx) < columns.stop and max(ax, bx) >= columns.start
            return across and min(ay, by) < rows.stop and max(ay, by) >= rows.start

        near = (link for n in self._rooms_in(around) for link in layout.links_of[n])
        far = islice(filter(crosses, layout.far_links), _MOST_FAR_LINKS)
        return list(dict.fromkeys([*(link for link in near if not layout.is_far(link)), *far]))

    def _segments(self, link: Link) -> Iterator[tuple[Point, Point]]:
        return pairwise(map(self.camera.view.point, map_drawing.route(self.layout, link)))

    def _place(self, frame: Frame) -> Rect:
        view = self.camera.view
        return Rect(*view.point(frame[:2]), frame[2] * view.scale, frame[3] * view.scale)


def _gap(point: Point, start: Point, end: Point) -> float:
    """From a point to a line."""
    at, along = complex(*point) - complex(*start), complex(*end) - complex(*start)
    return abs(at - along * min(max((at / along).real, 0), 1)) if along else abs(at)
