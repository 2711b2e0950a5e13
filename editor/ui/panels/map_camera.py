"""Which part of the map is in view. It glides to wherever it is sent."""

from math import dist
from typing import NamedTuple

from game.core.cells import Point
from game.ui.render.rect import Rect

_SMALLEST_SCALE, _LARGEST_SCALE = 0.08, 2.5
_HALF_LIFE = 0.035  # Seconds in which half of the way that is left is covered.


class Viewport(NamedTuple):
    """A point of the map is drawn at `scale` times itself, plus `x` and `y`."""

    scale: float
    x: float
    y: float

    def point(self, at: Point) -> Point:
        return (self.x + at[0] * self.scale, self.y + at[1] * self.scale)

    def on_map(self, at: Point) -> Point:
        return ((at[0] - self.x) / self.scale, (at[1] - self.y) / self.scale)

    def shifted(self, dx: float, dy: float) -> "Viewport":
        return Viewport(self.scale, self.x + dx, self.y + dy)


class Camera:
    def __init__(self) -> None:
        self.view = self._goal = Viewport(1, 0, 0)
        self._rect, self._size = Rect(0, 0, 0, 0), (1.0, 1.0)
        self.fitted = True
        """Whether it keeps the whole map in view, as it does until it is moved."""

    @property
    def moving(self) -> bool:
        return self.view != self._goal

    def frame(self, rect: Rect, size: Point) -> None:
        """Show a map of this size in `rect`."""
        resized, self._rect, self._size = rect != self._rect, rect, size
        if self.fitted:
            scale, (x, y) = max(self._fit, _SMALLEST_SCALE), rect.centre
            self._goal = Viewport(scale, x - size[0] * scale / 2, y - size[1] * scale / 2)
            self.fitted = self._fit >= _SMALLEST_SCALE
        if resized:
            self.view = self._goal = self._in_reach(self._goal)

    def advance(self, delta_time: float) -> None:
        """Scale and position move by the same fraction, so the point zoomed on stays still."""
        left = 0.5 ** (delta_time / _HALF_LIFE)
        view = Viewport(
            *(to + (at - to) * left for at, to in zip(self.view, self._goal, strict=True))
        )
        gap = max(dist(view.point(at), self._goal.point(at)) for at in ((0, 0), self._size))
        self.view = self._goal if gap < 1 else view

    def zoom(self, factor: float, about: Point) -> None:
        least = max(self._fit / 2, _SMALLEST_SCALE)
        scale = min(max(self._goal.scale * factor, least), _LARGEST_SCALE)
        x, y = self.view.on_map(about)
        self._goal = self._in_reach(Viewport(scale, about[0] - x * scale, about[1] - y * scale))
        self.fitted = False

    def drag(self, dx: float, dy: float) -> None:
        self.view = self._goal = self._in_reach(self.view.shifted(dx, dy))
        self.fitted = False

    def keep_still(self, before: Point, after: Point) -> None:
        """A room has moved on the map. Leave it where it was in the window."""
        dx, dy = before[0] - after[0], before[1] - after[1]
        views = (self.view, self._goal)
        self.view, self._goal = (view.shifted(dx * view.scale, dy * view.scale) for view in views)

    def show(self, at: Point) -> None:
        x, y = self._goal.point(at)
        if not (self.fitted or self._rect.inset(60).holds((x, y))):
            self._goal = self._goal.shifted(self._rect.centre[0] - x, self._rect.centre[1] - y)

    @property
    def _fit(self) -> float:
        return min(self._rect.width / self._size[0], self._rect.height / self._size[1], 1.0)

    def _in_reach(self, view: Viewport) -> Viewport:
        """Moved, if need be, so that the map is never lost off screen."""
        reach = self._rect.inset(60)
        x = min(max(view.x, reach.x - self._size[0] * view.scale), reach.right)
        y = min(max(view.y, reach.y - self._size[1] * view.scale), reach.bottom)
        return Viewport(view.scale, x, y)
