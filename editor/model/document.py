"""One room being edited, and what is known of its file."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from editor.model.history import Step
from game.content.content import Content
from game.core.words import mark, tr
from game.level import Problem, Room
from game.level.formats.level_file import Level

_AN_EDIT = mark("the edit in level {number}")


class RoomChanged(NamedTuple):
    """The one event that a document sends: its room, or what is known of its file, has changed."""

    number: int
    undo: Step | None = None
    """If it was an edit, the step that takes it back."""


@dataclass(eq=False)
class Document:
    path: Path
    number: int
    room: Room
    saved: Level | None
    """The file as it was last read or written. None if there is none."""
    placeholder: bool = False
    """Whether it was made automatically, and so does not count as unsaved while it is blank."""
    outside: Level | None = None
    """A version that another program has written since, and that has not been loaded."""
    listener: Callable[[RoomChanged], object] = lambda _: None
    _level: Level | None = None

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(name, value)
        if name in ("room", "saved") and "listener" in vars(self):  # Not while it is being made.
            self.listener(RoomChanged(self.number))

    @property
    def fault(self) -> Problem | None:
        """Why its file holds no proper grid, if it does not."""
        return self.saved.fault if self.saved else None

    @property
    def unused(self) -> bool:
        """Whether it is a placeholder in which nothing has been painted."""
        return not (self.saved or self.unsaved)

    @property
    def unsaved(self) -> bool:
        if self.saved:
            return self.room != self.saved.room
        return not self.placeholder or self.room != Room.empty(self.room.content)

    @property
    def level(self) -> Level:
        """The level that the game would find if the room were saved."""
        if self.saved and (self.saved.room is self.room or not self.unsaved):
            return self.saved
        level = Level(self.path, self.number, self.room)
        if level != self._level:  # Keep an equal old one, which has its problems cached.
            self._level = level
        return self._level or level

    def forget_problems(self) -> None:
        """A `Level` caches its problems, so replace it with a copy."""
        self.saved = self._level = self.saved and replace(self.saved)

    def commit(self, room: Room, label: str = _AN_EDIT) -> None:
        """Change the room, as one step to undo. `label` is marked, with a place for the number."""
        number, before = self.number, self.room
        room = room.with_content(before.content)
        if room != before:
            self.room = room
            undo = Step(lambda: tr(label, number=number), number, {number: before})
            self.listener(RoomChanged(number, undo))

    def follow_content(self, content: Content, found: Level | None) -> None:
        """The campaign's content has changed. `found` is its file, as read with the new one."""
        saved, room = self.saved, self.room
        if found and saved and _same_content(level_with(found, room.content), saved):
            # The file is unchanged, but may now parse differently: "wolf" becomes a new WOLF.
            saved, room = found, room if self.unsaved else found.room
        self.room, self.saved = room.with_content(content), saved and level_with(saved, content)
        self.outside = self.outside and level_with(self.outside, content)

    def reconcile(self, found: Level | None) -> bool:
        """Take in what the file holds now. Says whether the room was reloaded."""
        self.outside = None
        if found == self.saved:
            return False
        saved = self.saved
        same_content = found and saved and _same_content(found, saved)
        if found is None or same_content or (found.room == self.room and not found.fault):
            self._accept(found)
        elif self.unsaved or (found.fault and saved and not self.fault):
            # A file with no grid may be half written, so it never replaces a good room.
            self.outside = found
        else:
            self._accept(found)
            self.commit(found.room, mark("the change from outside in level {number}"))
            return True
        return False

    def resolve_conflict(self, keep_mine: bool) -> None:
        """Choose between the edits and `outside`. The other version is one undo away."""
        if theirs := self.outside:
            mine = self.room
            self._accept(theirs)
            for room in (theirs.room, mine) if keep_mine else (theirs.room,):
                if not theirs.fault:
                    self.commit(room, mark("the choice of version in level {number}"))

    def mark_saved(self) -> None:
        self._accept(Level(self.path, self.number, self.room))

    def _accept(self, level: Level | None) -> None:
        self.saved, self.outside = level, None
        self.path = level.path if level else self.path


def level_with(level: Level, content: Content) -> Level:
    if level.room.content == content:
        return level
    return replace(level, room=level.room.with_content(content))


def _same_content(one: Level, other: Level) -> bool:
    """One fault can have two messages, if the language has changed between the readings."""
    reworded = bool(one.fault and other.fault) and one.digest == other.digest
    return one.room == other.room and (one.fault == other.fault or reworded)
