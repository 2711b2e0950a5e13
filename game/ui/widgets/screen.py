"""What every screen of the game and the editor is built on."""

from collections.abc import Callable
from typing import NamedTuple

from game.ui.platform import mouse
from game.ui.platform.view import View
from game.ui.platform.window import Window
from game.ui.render.rect import Rect

Action = Callable[[], object]


class Hotspot(NamedTuple):
    rect: Rect
    action: Action | None
    tip: str = ""
    drag: Action | None = None
    """Called whenever the pointer moves while the button that pressed it is still down."""


class Screen(View):
    """An immediate-mode view: `paint` lists its quads and its clickable hotspots for each frame."""

    music: str | None = None

    def __init__(self) -> None:
        self.window = Window.current
        self.canvas = self.window.frame
        self.hotspots: list[Hotspot] = []
        self.pressed: Hotspot | None = None
        self.pointer: tuple[float, float] | None = None
        """In the canvas's units."""

    def scale(self, width: int, height: int) -> tuple[float, tuple[int, int]]:
        """The pixels to a unit, and the origin, for a window of this many pixels."""
        raise NotImplementedError

    def paint(self) -> None:
        raise NotImplementedError

    def show(self) -> None:
        self.window.show_view(self)

    def refresh(self) -> None:
        self.window.stale = True

    def lay_out(self) -> None:
        self.canvas.begin(*self.scale(*self.window.host.get_framebuffer_size()))
        self.hotspots = []
        self.paint()

    def on_show_view(self) -> None:
        self.window.speaker.play_music(self.music)
        self.refresh()

    def on_draw(self) -> None:
        self.lay_out()
        self.window.host.show_frame(self.canvas)

    def point_at(self, x: float, y: float) -> None:
        width, height = self.window.host.get_framebuffer_size()
        ratio = width / self.window.host.get_size()[0]
        unit, (left, top) = self.scale(width, height)
        self.pointer = ((x * ratio - left) / unit, (height - y * ratio - top) / unit)
        self.refresh()

    def hotspot(self) -> Hotspot | None:
        """The topmost hotspot under the pointer."""
        return next((s for s in reversed(self.hotspots) if s.rect.holds(self.pointer)), None)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.point_at(x, y)

    def on_mouse_leave(self, x: int, y: int) -> None:
        self.pointer = None
        self.refresh()

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.point_at(x, y)
        self.lay_out()  # Events since the last frame may have moved things.
        spot = self.hotspot()
        if spot and spot.action and button == mouse.LEFT:
            self.pressed = spot
            self.attempt(spot.action)

    def on_mouse_drag(
        self, x: int, y: int, dx: int, dy: int, _buttons: int, _modifiers: int
    ) -> None:
        self.on_mouse_motion(x, y, dx, dy)
        if self.pressed and self.pressed.drag:
            self.pressed.drag()

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.pressed = None

    def attempt(self, action: Action) -> None:
        """Every click runs through here, so that a screen can catch a refusal and show it."""
        action()
