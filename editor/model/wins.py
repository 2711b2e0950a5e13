"""The designer's own wins: those in the campaign's `clears/` folder, and those still to save."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from editor.model.errors import EditorError
from game.core.words import tr
from game.dungeon.bot.clear_files import Clears, clear_name, read_clears, remove_clear, write_clear
from game.dungeon.bot.course import Course, Crossing
from game.dungeon.bot.proof import rerun_clear
from game.dungeon.replay.replay import Replay
from game.level import Room
from game.level.packs import CLEARS
from game.storage.reasons import reason


class Wins:
    """A win that has lapsed stays here, so that it counts again if the edit is undone."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stored: dict[str, Replay] = {}
        self.version = object()
        """Replaced whenever a win is added."""
        self.needed: set[Room] = set()
        """Rooms that the bot has not proved, and whose wins are unsaved."""

    @cached_property
    def _clears(self) -> Clears:
        clears = read_clears(self._folder)
        self._stored = {n: each for named in clears.by_layout.values() for n, each in named.items()}
        return clears

    @property
    def warnings(self) -> list[str]:
        return self._clears.warnings

    def reword(self) -> None:
        self._clears.warnings = read_clears(self._folder).warnings

    def of(self, *rooms: Room) -> list[Replay]:
        return self._clears.of(*rooms)

    def marks(self, *rooms: Room) -> tuple[object, ...]:
        """What tells these rooms' wins from any others, as a key."""
        return tuple((win.start_cell, win.seed, win.outcome) for win in self.of(*rooms))

    def add(self, course: Course, clear: Replay) -> Crossing | None:
        """The way through that `clear` wins, if any. Of two wins of it, the quicker is kept."""
        way = next((way for way in course.crossings if rerun_clear(course, way, [clear])), None)
        if way is None:
            return None
        name = clear_name(clear)
        old = self._clears.named(course.room).get(name)
        if old and old.outcome.ticks <= clear.outcome.ticks and rerun_clear(course, way, [old]):
            return way
        self.version = object()
        return way if self._clears.add(name, clear) else None

    def copy_to(self, folder: Path) -> "Wins":
        copy = Wins(folder)
        copy._clears = self._clears
        return copy

    def unsaved(self, rooms: Iterable[Room]) -> dict[str, Replay]:
        held = self._held(rooms)
        stored = self._stored if os.path.lexists(self._folder / CLEARS) else {}
        return {name: clear for name, clear in held.items() if stored.get(name) is not clear}

    def save(self, rooms: list[Room]) -> None:
        """Write the wins of these rooms, and delete the editor's own files of any others."""
        for name, clear in self.unsaved(rooms).items():
            try:
                write_clear(self._folder, name, clear)
            except OSError as error:
                message = tr(
                    "The rooms are saved, but not your win of level {number}: {reason}. "
                    "Make {folder} an ordinary folder that can be written to.",
                    number=clear.number,
                    reason=reason(error),
                    folder=CLEARS,
                )
                raise EditorError(message) from error
            self._stored[name] = clear
        self.needed.clear()
        for name in self._stored.keys() - self._held(rooms).keys():
            if name == clear_name(self._stored[name]):
                with suppress(OSError):  # A lapsed clear does no harm.
                    remove_clear(self._folder, name)
                    del self._stored[name]

    def _held(self, rooms: Iterable[Room]) -> dict[str, Replay]:
        return {name: clear for room in rooms for name, clear in self._clears.named(room).items()}
