"""The designer's own wins: those in the campaign's `clears/` folder, and those still to save."""

import os
from collections.abc import Iterable
from functools import cached_property
from itertools import count
from pathlib import Path

from editor.model.errors import EditorError
from game.content.content import Content
from game.core.cells import Cell
from game.core.words import tr
from game.dungeon.analysis.clear_files import Clears, clear_name, read_clears, write_clear
from game.dungeon.analysis.course import Course, Crossing
from game.dungeon.analysis.proof import rerun_clear
from game.dungeon.replay.replay import Replay
from game.level import Room
from game.level.formats.packs import CLEARS
from game.storage.reasons import reason


class Wins:
    """A win of a room that has since changed is kept, as undo may bring that room back."""

    def __init__(self, folder: Path, content: Content) -> None:
        self._folder, self._content = folder, content
        self._stored: dict[str, Replay] = {}
        self.version = object()
        """Replaced whenever a win is added."""
        self.needed: set[Room] = set()
        """Rooms that the bot has not proved, and whose wins are unsaved."""
        self.also_saved: set[Room] = set()
        """Rooms whose wins the next save writes even if the campaign lacks them: deleted ones."""

    @cached_property
    def _clears(self) -> Clears:
        clears = read_clears(self._folder, self._content)
        self._stored = {n: each for named in clears.by_layout.values() for n, each in named.items()}
        return clears

    @property
    def warnings(self) -> list[str]:
        return self._clears.warnings

    def follow_content(self, content: Content) -> None:
        self._content = content
        self.needed = {room.with_content(content) for room in self.needed}
        self.also_saved = {room.with_content(content) for room in self.also_saved}

    def reword(self) -> None:
        self._clears.warnings = read_clears(self._folder, self._content).warnings

    def of(self, *rooms: Room) -> list[Replay]:
        return self._clears.of(*rooms)

    def marks(self, *rooms: Room) -> tuple[object, ...]:
        """A cache key that changes when these rooms' wins do."""
        return tuple((win.start_cell, win.seed, win.outcome) for win in self.of(*rooms))

    def add(self, course: Course, clear: Replay) -> Crossing | None:
        """Keep a win, unless a quicker one is known. Returns the crossing that it wins, if any."""
        way = next((way for way in course.crossings if rerun_clear(course, way, [clear])), None)
        if way is None:
            return None

        def keys_taken(win: Replay) -> frozenset[Cell] | None:
            """None if it does not win that way. A slower win may be the only proof of a key."""
            found = rerun_clear(course, way, [win])
            gone = found[1].world.checkpoint.visits[course.number].gone if found else None
            return None if gone is None else gone.intersection(course.counted_pickups)

        keys = keys_taken(clear)
        # Not by name: after a renumbering, this win's name may be that of a win by another door.
        rivals = [
            (old.outcome.ticks, name)
            for name, old in self._clears.named(course.room).items()
            if (old.start_cell, old.difficulty) == (clear.start_cell, clear.difficulty)
            and keys_taken(old) == keys
        ]
        if rivals and min(rivals)[0] <= clear.outcome.ticks:
            return way
        self.version = object()
        name = min(rivals)[1] if rivals else self._free_name(clear)
        return way if self._clears.add(name, clear) else None

    def recover(self, clear: Replay) -> None:
        """Take back a win that an editor left unsaved."""
        room = clear.rooms[clear.number].room
        if clear in self.of(room):
            return
        self._clears.add(self._free_name(clear), clear)
        self.version = object()
        self.needed.add(room)
        self.also_saved.add(room)

    def _free_name(self, clear: Replay) -> str:
        taken = self._clears.named(clear.rooms[clear.number].room)
        names = (clear_name(clear, copy) for copy in count())
        return next(n for n in names if n not in taken and not os.path.lexists(self._folder / n))

    def copy_to(self, folder: Path) -> "Wins":
        copy = Wins(folder, self._content)
        copy._clears = self._clears
        return copy

    def unsaved(self, rooms: Iterable[Room]) -> dict[str, Replay]:
        held = {name: clear for room in rooms for name, clear in self._clears.named(room).items()}
        stored = self._stored if os.path.lexists(self._folder / CLEARS) else {}
        return {name: clear for name, clear in held.items() if stored.get(name) is not clear}

    def save(self, rooms: list[Room]) -> None:
        """Write the wins of these rooms."""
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
        self.also_saved.clear()
