"""A queue of error messages about stored files, which screens show one at a time."""

import sys

_SECONDS = 12


class Notifications:
    def __init__(self) -> None:
        self._waiting: list[str] = []
        self._seen: set[str] = set()
        self._age = 0.0

    @property
    def current(self) -> str | None:
        return next(iter(self._waiting), None)

    def post(self, message: str) -> None:
        """Each message is shown once, since a save that fails will fail again in every room."""
        if message not in self._seen:
            self._seen.add(message)
            self._waiting.append(message)
            print(message, file=sys.stderr)

    def update(self, seconds: float) -> None:
        self._age += seconds
        if self._age > _SECONDS:
            self.dismiss()

    def dismiss(self) -> None:
        self._waiting, self._age = self._waiting[1:], 0
