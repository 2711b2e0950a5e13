"""Which rows of a long list are in view. Menus, tables and the editor's lists all use it."""

from game.ui.render.rect import Rect


class Scroller:
    def __init__(self) -> None:
        self.first = 0
        """The top row in view. `rows` brings it back within the list."""
        self._fit, self._total = 1, 0
        self._followed: object = None

    def scroll(self, rows: int) -> None:
        self.first += rows

    def jump(self, share: float) -> None:
        """Go to that share of the way from the top to the bottom."""
        self.first = round(share * (self._total - self._fit))

    def rows(self, total: int, fit: int, follow: int | None = None) -> range:
        """The rows in view. Scrolls to `follow` only when it changes, so the wheel can work."""
        if follow is not None and (follow, total, fit) != self._followed:
            self._followed = (follow, total, fit)
            self.first = min(max(self.first, follow - fit + 1), follow)
        self._fit, self._total = fit, total
        self.first = max(0, min(self.first, total - fit))
        return range(self.first, min(total, self.first + fit))

    def thumb(self, track: Rect, shortest: float) -> Rect | None:
        """The moving part of a scroll bar. None if every row is in view."""
        if self._total <= self._fit:
            return None
        height = max(shortest, track.height * self._fit / self._total)
        top = track.y + (track.height - height) * self.first / (self._total - self._fit)
        return track._replace(y=top, height=height)
