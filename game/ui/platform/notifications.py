"""Trouble with stored files, waiting for a screen to show it."""

import sys

_SECONDS = 12


class Notifications:
    def __init__(self) -> None:
        self._waiting: list[str] = []
        self._told: set[str] = set()
        self._age = 0.0

    @property
    def current(self) -> str | None:
        return next(iter(self._waiting), None)

    def post(self, error_text: str) -> None:
        """Each is told once, since a save that fails will fail again in every room."""
        if error_text not in self._told:
            self._told.add(error_text)
            self._waiting.append(error_text)
            print(error_text, file=sys.stderr)

    def update(self, seconds: float) -> None:
        self._age += seconds
        if self._age > _SECONDS:
            self.dismiss()

    def dismiss(self) -> None:
        self._waiting, self._age = self._waiting[1:], 0
