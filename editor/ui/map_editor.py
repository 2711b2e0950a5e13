"""Keys, clicks and drags on the campaign map, and what shows them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from math import dist

from editor.model import map_edits
from editor.model.drawing.session import EditSession
from editor.model.errors import EditorError
from editor.ui.panels.map_view import MapView
from editor.ui.widgets.toolkit import NOTE, Command, Widgets
from game.art.rooms.map_layout import Link, Spot, free_spot
from game.core import colours
from game.core.cells import SIDES, Point, Side
from game.core.words import mark, tr
from game.ui.platform import mouse
from game.ui.platform.keyboard import ARROWS
from game.ui.render.rect import Rect
from game.ui.widgets.screen import Action

_CLICK_SLACK = 5
_ZOOM_STEP = 1.25


@dataclass
class _Drag:
    button: int
    start: Point
    last: Point
    source: int | None
    """The room that a link is being drawn from. With none, the map is being moved."""
    moved: bool = False


class MapEditor:
    def __init__(
        self, ui: Widgets, session: EditSession, visit: Callable[[int], object], menu: Action
    ) -> None:
        """`menu` opens the menu of the current room."""
        self._ui, self._session, self._visit, self._menu = ui, session, visit, menu
        self.view = MapView(ui, session.workspace)
        self._drag: _Drag | None = None
        self._chosen: tuple[object, int, Link] | None = None

    @property
    def grabbed(self) -> bool:
        return self._drag is not None

    @property
    def link(self) -> Link | None:
        """The chosen link, until there is an edit or a change of room."""
        here = (self.view.layout, self._session.workspace.number)
        return self._chosen[2] if self._chosen and self._chosen[:2] == here else None

    @property
    def hint(self) -> str:
        view, pointer = self.view, self._ui.pointer
        if self._source is not None:
            return tr("Let go on a room to join it, or on empty space for a new room.")
        if link := self.link:
            text = mark("Levels {one} and {other}: I inserts a room, and Delete cuts the link.")
            return tr(text, one=link[0], other=link[1])
        if link := view.link_at(pointer):
            text = mark("Levels {one} and {other}: click to cut the link or insert a room.")
            return tr(text, one=link[0], other=link[1])
        if (number := view.room_at(pointer)) is not None:
            name = view.layout.campaign.name_of(number) or tr("Level {level}", level=number)
            return tr("{name}: click to edit, drag to join, right-click for more.", name=name)
        return tr("Drag from a room to join another, or to make a new one. Scroll to zoom.")

    def paint(self, rect: Rect, overlay: Callable[[MapView], object]) -> None:
        """`overlay` paints over the rooms, and under whatever is being edited."""
        view, pointer = self.view, self._ui.pointer
        view.paint(rect)
        overlay(view)
        self._ui.wheels.append((rect, lambda turns: self.zoom(turns, self._ui.pointer)))
        if self._drag and self._source is not None:
            self._paint_drag(self._source, self._drag.last)
        elif (number := view.room_at(pointer)) is not None:
            view.outline(number, colours.BLUE)
            for link in view.layout.links_of[number]:
                view.highlight(link, colours.BLUE)
        elif hovered := view.link_at(pointer):
            view.highlight(hovered, colours.BLUE)
        if chosen := self.link:
            self._paint_link_buttons(chosen)

    def zoom(self, steps: int, about: Point | None = None) -> None:
        here = self.view.card(self._session.workspace.number).centre
        middle = here if self.view.rect.holds(here) else self.view.rect.centre
        self.view.camera.zoom(_ZOOM_STEP**steps, about or middle)

    def cancel(self) -> bool:
        """Says whether there was a drag or a chosen link to let go of."""
        busy = self.grabbed or self.link is not None
        self._drag = self._chosen = None
        return busy

    def press(self, keys: str) -> bool:
        """Says whether the map used the key. If not, the key's usual command runs."""
        held, _, last = keys.rpartition("+")
        if keys in ("Ctrl+Up", "Ctrl+Down"):
            self.zoom(-ARROWS[last][1])
        elif keys == "Enter":
            self._visit(self._session.workspace.number)
        elif keys == "I" and self.link:
            self._edit(map_edits.insert, *self.link)
        elif keys in ("Delete", "Backspace"):
            if not self.link:
                raise EditorError(tr("Click a link to cut it. Ctrl+Delete deletes the room."))
            self._edit(map_edits.cut, *self.link)
        elif last in ARROWS and held in ("", "Shift", "Alt"):
            {"": self._step, "Shift": self._extend, "Alt": self._choose_link}[held](ARROWS[last])
        else:
            return False
        return True

    def grab(self, at: Point, button: int) -> None:
        source = self.view.room_at(at) if button == mouse.LEFT else None
        self._drag = _Drag(button, at, at, source) if self.view.rect.holds(at) else None
        self._session.say()

    def drag(self, to: Point) -> None:
        if (drag := self._drag) and (drag.moved or dist(drag.start, to) >= _CLICK_SLACK):
            if drag.source is None:
                self.view.camera.drag(to[0] - drag.last[0], to[1] - drag.last[1])
            drag.last, drag.moved = to, True

    def release(self) -> None:
        drag, view, source = self._drag, self.view, self._source
        self._drag = None
        if drag and not drag.moved:
            self._click(drag.start, drag.button)
        elif drag and source is not None and view.rect.holds(drag.last):
            target = view.room_at(drag.last)
            if target is None:
                self._edit(map_edits.branch, source, self._place_for_room(source, drag.last)[0])
            elif target != source:
                side = self._sides_toward(source, view.card(target).centre)[0]
                self._edit(map_edits.join, source, target, side)

    @property
    def _source(self) -> int | None:
        source = self._drag.source if self._drag and self._drag.moved else None
        return source if source in self.view.layout.spots else None

    def _edit(self, edit: Callable[..., str], *given: object) -> None:
        self._session.say(edit(self._session.workspace, *given))

    def _click(self, at: Point, button: int) -> None:
        workspace, number = self._session.workspace, self.view.room_at(at)
        self._choose(self.view.link_at(at))
        if number is not None and button == mouse.LEFT:
            self._visit(number)
        elif number is not None and number in workspace.documents and button == mouse.RIGHT:
            workspace.go_to(number)
            self._menu()

    def _choose(self, link: Link | None) -> None:
        self._chosen = link and (self.view.layout, self._session.workspace.number, link)

    def _step(self, side: Side) -> None:
        """Go to the nearest room that way."""
        workspace = self._session.workspace
        if ahead := self._ahead(workspace.numbers, side):
            workspace.go_to(ahead[0])

    def _extend(self, side: Side) -> None:
        """Join the room that lies on that side, or make one there."""
        number, layout = self._session.workspace.number, self.view.layout
        x, y = layout.spots[number]
        target = layout.rooms.get((x + side[0], y + side[1]))
        if target is None:
            self._edit(map_edits.branch, number, side)
        else:
            self._edit(map_edits.join, number, target, side)

    def _choose_link(self, side: Side) -> None:
        """This room's link that way. Pressed again, the next one."""
        number = self._session.workspace.number
        links = {sum(link) - number: link for link in self.view.layout.links_of[number]}
        found = [links[end] for end in [*self._ahead(links, side), number] if end in links]
        place = found.index(self.link) + 1 if self.link in found else 0
        self._choose(found[place % len(found)] if found else None)

    def _ahead(self, numbers: Iterable[int], side: Side) -> list[int]:
        """Those of `numbers` that lie on that side of the current room, nearest first."""
        spots, (dx, dy) = self.view.layout.spots, side
        x, y = spots[self._session.workspace.number]
        ahead = [
            (along + 3 * abs((sx - x) * dy - (sy - y) * dx), number)
            for number in numbers
            for sx, sy in [spots[number]]
            if (along := (sx - x) * dx + (sy - y) * dy) > 0
        ]
        return [number for _, number in sorted(ahead)]

    def _sides_toward(self, source: int, point: Point) -> list[Side]:
        """The one or two walls that face a point, the more direct first."""
        card = self.view.card(source)
        x, y = (point[0] - card.centre[0]) / card.width, (point[1] - card.centre[1]) / card.height
        facing = sorted(((x * dx + y * dy, (dx, dy)) for dx, dy in SIDES), reverse=True)
        return [side for share, side in facing if share >= facing[0][0] / 3]

    def _place_for_room(self, source: int, point: Point) -> tuple[Side, Spot]:
        layout, sides = self.view.layout, self._sides_toward(source, point)
        x, y = layout.spots[source]
        side = min(sides, key=lambda side: (x + side[0], y + side[1]) in layout.rooms)
        return side, free_spot((x, y), side, layout.rooms) or (x + side[0], y + side[1])

    def _paint_drag(self, source: int, pointer: Point) -> None:
        view, canvas, target = self.view, self._ui.canvas, self.view.room_at(pointer)
        view.outline(source, colours.GOLD)
        if target == source or not view.rect.holds(pointer):
            return
        canvas.line(view.card(source).centre, pointer, colours.GOLD, 3)
        if target is None:
            new_card = view.card_at(self._place_for_room(source, pointer)[1])
            canvas.box(new_card, colours.faded(colours.GOLD, 0.15))
            canvas.outline(new_card, colours.GOLD)
            label = new_card.centred(canvas.measure(tr("New room"), NOTE) + 14, 18)
            canvas.box(label, colours.GOLD)
            canvas.text(tr("New room"), label.centre, NOTE, colours.NIGHT, "centre")
        else:
            view.outline(target, colours.GOLD)

    def _paint_link_buttons(self, link: Link) -> None:
        ui, (x, y), space = self._ui, self.view.middle_of(link), self.view.rect.inset(6)
        self.view.highlight(link, colours.GOLD)
        insert, cut = (
            partial(self._edit, edit, *link) for edit in (map_edits.insert, map_edits.cut)
        )
        buttons = [
            (Command(mark("Insert a room"), insert, "I", "plus"), tr("Insert a room")),
            (Command(mark("Cut the link"), cut, "Delete", "cut"), tr("Cut")),
        ]
        width = sum(ui.button_width(*button) + 3 for button in buttons) + 5
        left = min(max(x - width / 2, space.x), space.right - width)
        top = y + 26 if y + 62 < space.bottom else y - 62
        bar = Rect(left, min(max(top, space.y), space.bottom - 36), width, 36)
        ui.canvas.box(bar, colours.PANEL)
        ui.canvas.outline(bar, colours.GOLD)
        ui.buttons_at_right(bar.inset(4), *buttons)
