"""What panels and dialogs are painted with: buttons, lists, text fields and tooltips."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache, partial
from typing import Any, NamedTuple

from game.art.text_images import BOLD, PLAIN
from game.core import colours
from game.core.cells import Point
from game.core.colours import Colour
from game.core.words import tr
from game.storage.preferences.languages import language
from game.ui.platform.keyboard import shown
from game.ui.render.canvas import Canvas, Style
from game.ui.render.rect import Rect
from game.ui.widgets.screen import Action, Hotspot
from game.ui.widgets.scroller import Scroller
from game.ui.widgets.text_field import TextField

BODY = Style(PLAIN, 14)
NOTE = Style(PLAIN, 12)
STRONG = Style(BOLD, 14)
LABEL = Style(BOLD, 11)
HEADING = Style(BOLD, 19)
SEVERITY = {"error": colours.RED, "warning": colours.GOLD}


class Command(NamedTuple):
    label: str
    """Marked English, for `tr`."""
    run: Action
    keys: str = ""
    """Such as "Ctrl+Y or Ctrl+Shift+Z"."""
    icon: str | None = None
    active: Callable[[], bool] = lambda: False
    enabled: Callable[[], object] = lambda: True
    primary: bool = False

    @property
    def chords(self) -> list[str]:
        return self.keys.split(" or ")

    @property
    def tip(self) -> str:
        return f"{tr(self.label)}  ({shown(self.keys)})" if self.keys else tr(self.label)


Commands = dict[str, Command]


class Widgets:
    def __init__(self, canvas: Canvas, pointer: Callable[[], Point | None]) -> None:
        self.canvas, self._pointer = canvas, pointer
        self._cache: dict[tuple[Rect, float], list[list[Any]]] = {}
        self._kept = lru_cache(maxsize=128)(lambda *_key: [])
        self.begin(Rect(0, 0, 0, 0), [])

    def begin(self, area: Rect, hotspots: list[Hotspot], covered: bool = False) -> None:
        """Start a layer. One that is `covered` by a dialog does not see the pointer."""
        self.area, self._hotspots, self._covered = area, hotspots, covered
        self.wheels: list[tuple[Rect, Callable[[int], object]]] = []
        """Scrollable areas, each with a handler that takes 1 for up or -1 for down."""

    @property
    def pointer(self) -> Point | None:
        return None if self._covered else self._pointer()

    def cached(self, rect: Rect, paint: Callable[[Rect], object]) -> None:
        """Paint a panel, or repeat what it painted if there has been no `clear_cache` since."""
        self._repeat(self._cache.setdefault((rect, self.canvas.unit), []), partial(paint, rect))

    def kept(self, paint: Callable[..., object], *given: Hashable) -> None:
        """Paint something that depends only on what it is `given`, or repeat it."""
        self._repeat(self._kept(paint, given, self.canvas.unit, language()), partial(paint, *given))

    def _repeat(self, painted: list[list[Any]], paint: Callable[[], object]) -> None:
        """Add `painted` to the frame. If it is empty, `paint` fills it."""
        frame: tuple[list[Any], ...] = (self.canvas.quads, self.canvas.written, self._hotspots)
        if painted:
            for whole, part in zip(frame, painted, strict=True):
                whole += part
            return
        starts = [len(whole) for whole in frame]
        paint()
        painted += [whole[start:] for whole, start in zip(frame, starts, strict=True)]

    def clear_cache(self) -> None:
        self._cache.clear()

    def clickable(self, rect: Rect, action: Action | None, tip: str = "") -> bool:
        """Add a hotspot. Says whether it has an action and the pointer is over it."""
        self._hotspots.append(Hotspot(rect, action, tip))
        return action is not None and rect.holds(self.pointer)

    def button(self, rect: Rect, command: Command, text: str = "", tip: str = "") -> None:
        canvas, enabled, tip = self.canvas, command.enabled(), tip or command.tip
        hovered = self.clickable(rect, command.run, tip if tip != text else "")
        canvas.box(rect, colours.HOVER if command.active() or hovered else colours.RAISED)
        if command.active() or command.primary:
            canvas.outline(rect, colours.GOLD, 2 if command.active() else 1)
        x, y = rect.centre
        icon_width = 28 if command.icon else 0
        text_width = min(canvas.measure(text, BODY), rect.width - icon_width - 8)
        left = x - (icon_width + text_width) / 2
        if command.icon:
            tint = colours.faded(colours.WHITE, 1 if enabled else 0.3)
            canvas.sprite(f"icons/{command.icon}", (left + 12 if text else x, y), zoom=2, tint=tint)
        colour = colours.TEXT if enabled else colours.FAINT
        canvas.text(text, (left + icon_width, y), BODY, colour, max_width=text_width + 1)

    def button_width(self, command: Command, text: str) -> float:
        icon = 28 if command.icon else 0
        return round(self.canvas.measure(text, BODY)) + icon + 16 if text else 32

    def buttons_at_right(self, row: Rect, *buttons: tuple[Command, str]) -> Rect:
        """Each is as wide as its text. Returns what is left of `row`."""
        for command, text in reversed(buttons):
            row, box = row.cut_left(-self.button_width(command, text))
            self.button(box, command, text)
            row = row._replace(width=row.width - 3)
        return row

    def shares(self, row: Rect, texts: Iterable[str]) -> Iterator[Rect]:
        """A button's place for each text. They share equally what their texts leave of `row`."""
        widths = [self.canvas.measure(text, BODY) for text in texts]
        x, spare = row.x, (row.width + 4 - sum(widths)) / len(widths)
        for width in widths:
            yield row._replace(x=x, width=width + spare - 4)
            x += width + spare

    def text_field(self, rect: Rect, field: TextField, focus: Action | None = None) -> None:
        """Pass `focus` for a field that lacks the focus. A click on it calls that."""

        def click() -> None:
            field.point(self.pointer)
            if focus:
                focus()

        self._hotspots.append(Hotspot(rect, click, drag=lambda: field.point(self.pointer, True)))
        self.canvas.box(rect, colours.NIGHT)
        self.canvas.outline(rect, colours.HOVER if focus else colours.GOLD)
        field.paint(self.canvas, rect.inset(8, 6), BODY, None if focus else colours.TEXT)

    def label(
        self, text: str, rect: Rect, style: Style = NOTE, colour: Colour = colours.MUTED
    ) -> float:
        """One line at the left of `rect`, cut short to fit it. Returns its width."""
        return self.canvas.text(text, (rect.x, rect.centre[1]), style, colour, max_width=rect.width)

    def heading(self, text: str, rect: Rect) -> None:
        self.label(text.upper(), rect, LABEL)

    def list_item(self, rect: Rect, action: Action, chosen: bool = False, tip: str = "") -> None:
        """A clickable row's background, highlighted if it is chosen or hovered."""
        if self.clickable(rect, action, tip) or chosen:
            self.canvas.box(rect, colours.HOVER if chosen else colours.RAISED)

    def rows(
        self, rect: Rect, height: float, total: int, scroller: Scroller, follow: int | None = None
    ) -> Iterator[tuple[int, Rect]]:
        """The rows of a list that are in view, with a scroll bar if some are not."""

        def jump() -> None:
            if self.pointer:
                scroller.jump((self.pointer[1] - track.y) / track.height)

        in_view = scroller.rows(total, max(1, int(rect.height // height)), follow)
        self.wheels.append((rect, lambda turns: scroller.scroll(-turns)))
        beside, track = rect.cut_left(-10)
        if thumb := scroller.thumb(track.inset(3, 0), 16):
            rect = beside
            self.clickable(track, jump)
            self.canvas.box(track.inset(3, 0), colours.NIGHT)
            self.canvas.box(thumb, colours.MUTED)
        for place, index in enumerate(in_view):
            yield index, Rect(rect.x, rect.y + place * height, rect.width, height)

    def tooltip(self, spot: Hotspot) -> None:
        canvas = self.canvas
        lines = canvas.wrap(spot.tip, BODY, 420)[:20]
        width = max(canvas.measure(line, BODY) for line in lines) + 16
        height = 18 * len(lines) + 10
        below = spot.rect.bottom + 4
        top = below if below + height < self.area.bottom else spot.rect.y - height - 4
        rect = Rect(min(spot.rect.x, self.area.right - width - 4), top, width, height)
        canvas.box(rect, colours.TEXT)
        canvas.lines(lines, (rect.x + 8, rect.y + 14), 18, BODY, colours.NIGHT)
