"""The campaign map: every room, and the exits between them."""

from collections.abc import Callable

from editor.model.session import EditSession
from editor.ui.panels.thumbnails import minimap_texture, thumbnail_texture
from editor.ui.widgets.toolkit import NOTE, Widgets
from game.art.rooms.map_drawing import PITCH, Frame, card, draw_arrow, draw_links, draw_room
from game.art.rooms.map_layout import map_layout
from game.art.text_images import BOLD, PLAIN
from game.core import colours
from game.core.cells import Point
from game.core.colours import Colour
from game.level import Room
from game.ui.render.canvas import Style
from game.ui.render.rect import Rect

_ZOOMS = (0.15, 0.25, 0.35, 0.5, 0.75, 1.0, 1.5, 2.0)
_MIN_INITIAL_ZOOM = 0.75
_MIN_TEXT_ZOOM = 0.5
_MIN_PICTURE_ZOOM = 0.3  # Below it, more rooms are in view than have their pictures kept.
_CLICK_SLACK = 4


class MapView:
    def __init__(self, ui: Widgets, session: EditSession, visit: Callable[[int], object]) -> None:
        self._ui, self._session, self._visit = ui, session, visit
        self._canvas, self._layout = ui.canvas, map_layout(session.workspace.campaign)
        self._zoom: float | None = None
        self._middle: Point = (0.0, 0.0)
        self._followed: int | None = None
        self._dragged: float | None = None
        self.rect = Rect(0, 0, 1, 1)

    def paint(self, rect: Rect) -> None:
        canvas, workspace, self.rect = self._canvas, self._session.workspace, rect
        if self._layout.campaign is not workspace.campaign:
            self._layout = map_layout(workspace.campaign)
        layout = self._layout
        self._keep_in_view(workspace.number)
        self._ui.wheels.append((rect, self.zoom))
        reach = rect.inset(-0.6 * PITCH[0] * self._scale, -0.6 * PITCH[1] * self._scale)
        shown = [number for number in self._near(reach) if reach.holds(self._card(number).centre)]
        for number in shown:
            draw_links(self, layout, number)
        for number in shown:
            draw_room(self, layout, number)
            if self._scale < _MIN_TEXT_ZOOM:  # Too small for names, so show just the number.
                tag = self._card(number).centred(10 + 6 * len(str(number)), 14)
                canvas.box(tag, colours.NIGHT)
                canvas.text(str(number), tag.centre, NOTE, align="centre")
        hovered = self._hovered()
        canvas.outline(self._card(workspace.number).inset(-4), colours.WHITE, 2)
        if hovered is not None:
            canvas.outline(self._card(hovered).inset(-4), colours.BLUE, 2)
            for target in layout.links[hovered]:
                draw_arrow(self, layout, hovered, target, colours.BLUE)

    def zoom(self, step: int) -> None:
        self._zoom = _ZOOMS[min(max(_ZOOMS.index(self._scale) + step, 0), len(_ZOOMS) - 1)]

    def step(self, dx: int, dy: int) -> None:
        """Go to the nearest room that way."""
        workspace, spots = self._session.workspace, self._layout.spots
        x, y = spots.get(workspace.number, (0, 0))
        ahead = [
            (along + 3 * abs((sx - x) * dy - (sy - y) * dx), number)
            for number, (sx, sy) in spots.items()
            if number in workspace.documents and (along := (sx - x) * dx + (sy - y) * dy) > 0
        ]
        workspace.number = min(ahead, default=(0, workspace.number))[1]

    @property
    def grabbed(self) -> bool:
        return self._dragged is not None

    def grab(self) -> None:
        self._dragged = 0.0

    def drag(self, dx: float, dy: float) -> None:
        if self._dragged is not None:
            self._dragged += abs(dx) + abs(dy)
            self._middle = (self._middle[0] - dx / self._scale, self._middle[1] - dy / self._scale)

    def end_drag(self) -> None:
        clicked = self._dragged is not None and self._dragged < _CLICK_SLACK
        self._dragged = None
        if clicked and (number := self._hovered()) is not None:
            self._visit(number)

    # The `Surface` protocol of `map_drawing`.

    def box(self, frame: Frame, colour: Colour) -> None:
        self._canvas.box(self._place(frame), colour)

    def line(self, start: Point, end: Point, colour: Colour) -> None:
        self._canvas.line(self._point(start), self._point(end), colour, max(1.5, 2 * self._scale))

    def text(self, text: str, middle: Point, colour: Colour, max_width: float) -> None:
        scale, at = self._scale, self._point(middle)
        style = Style(BOLD, 13 * scale) if scale >= 1 else Style(PLAIN, 8 + 4 * scale)
        if scale >= _MIN_TEXT_ZOOM:
            self._canvas.text(text, at, style, colour, "centre", max_width * scale + 2)

    def thumbnail(self, room: Room, number: int, theme: str, frame: Frame) -> None:
        rect = self._place(frame)
        if self._scale < _MIN_PICTURE_ZOOM:
            self._canvas.image(minimap_texture(room), rect)
        else:
            self._canvas.image(
                thumbnail_texture(room, number, theme, rect.width * self._canvas.unit), rect
            )

    @property
    def _scale(self) -> float:
        return self._zoom or 1.0

    def _keep_in_view(self, current: int) -> None:
        """Start with all of it in view if it stays readable, and never lose the map off screen."""
        size = [count * pitch for count, pitch in zip(self._layout.size, PITCH, strict=True)]
        if self._zoom is None:
            fit = min(self.rect.width / size[0], self.rect.height / size[1], 1.0)
            self._zoom = max(zoom for zoom in _ZOOMS if zoom <= max(fit, _MIN_INITIAL_ZOOM))
        if current != self._followed:
            self._followed, frame = current, card(self._layout, current)
            if not self.rect.inset(60).holds(self._place(frame).centre):
                self._middle = Rect(*frame).centre
        half = [min(self.rect[2 + axis] / self._scale, size[axis]) / 2 for axis in (0, 1)]
        x, y = (min(max(self._middle[a], half[a]), size[a] - half[a]) for a in (0, 1))
        self._middle = (x, y)

    def _hovered(self) -> int | None:
        pointer = self._ui.pointer
        if pointer is None or not self.rect.holds(pointer):
            return None
        return next(
            (n for n in self._near(Rect(*pointer, 0, 0)) if self._card(n).holds(pointer)), None
        )

    def _near(self, rect: Rect) -> list[int]:
        """The rooms whose spots `rect` touches."""
        origin = self._point((0, 0))
        columns, rows = (
            range(int(start // pitch), int((start + rect[2 + axis]) // pitch) + 1)
            for axis in (0, 1)
            for start, pitch in [(rect[axis] - origin[axis], PITCH[axis] * self._scale)]
        )
        found = (self._layout.rooms.get((x, y)) for y in rows for x in columns)
        return [number for number in found if number is not None]

    def _card(self, number: int) -> Rect:
        return self._place(card(self._layout, number))

    def _point(self, point: Point) -> Point:
        (x, y), (mx, my) = self.rect.centre, self._middle
        return (x + (point[0] - mx) * self._scale, y + (point[1] - my) * self._scale)

    def _place(self, frame: Frame) -> Rect:
        return Rect(*self._point(frame[:2]), frame[2] * self._scale, frame[3] * self._scale)
