"""Trouble with stored files, waiting for a screen to show it."""

import sys

_SECONDS = 12


class News:
    def __init__(self) -> None:
        self._waiting: list[str] = []
        self._told: set[str] = set()
        self._age = 0.0

    @property
    def current(self) -> str | None:
        return next(iter(self._waiting), None)

    def tell(self, trouble: str) -> None:
        """Each is told once, since a save that fails will fail again in every room."""
        if trouble not in self._told:
            self._told.add(trouble)
            self._waiting.append(trouble)
            print(trouble, file=sys.stderr)

    def grow_old(self, seconds: float) -> None:
        self._age += seconds
        if self._age > _SECONDS:
            self.dismiss()

    def dismiss(self) -> None:
        self._waiting, self._age = self._waiting[1:], 0
