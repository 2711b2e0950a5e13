"""Gamepads, as presses and releases of the game's controls."""

from collections.abc import Callable, Hashable


class Gamepads:
    def __init__(
        self, press: Callable[[Hashable, str], None], release: Callable[[Hashable], None]
    ) -> None:
        self._press, self._release = press, release

    @property
    def connected(self) -> bool:
        return False

    def close(self) -> None:
        pass
