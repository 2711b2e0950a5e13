"""Which controls are held down, by whatever keys and buttons."""

from collections.abc import Hashable

from game.core.cells import DIRECTIONS


class HeldControls:
    def __init__(self) -> None:
        self._sources: dict[Hashable, str] = {}
        self._tapped: set[str] = set()

    def __contains__(self, control: str) -> bool:
        return control in self._sources.values()

    @property
    def direction(self) -> str | None:
        """The direction pressed last, of those still held."""
        return next((c for c in reversed(self._sources.values()) if c in DIRECTIONS), None)

    def press(self, source: Hashable, control: str) -> None:
        self.release(source)
        self._sources[source] = control
        self._tapped.add(control)

    def release(self, source: Hashable) -> None:
        self._sources.pop(source, None)

    def release_all(self, *controls: str) -> None:
        """Release the given controls, or all of them if none is given."""
        self._sources = {s: c for s, c in self._sources.items() if controls and c not in controls}
        self._tapped.clear()

    def read(self) -> set[str]:
        """The controls down in this tick. A tap between two ticks still counts for one."""
        down, self._tapped = {*self._sources.values(), *self._tapped}, set()
        return down
