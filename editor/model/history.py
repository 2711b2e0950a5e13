"""Undo and redo for one room. Rooms are immutable, so each step is a whole room."""

from collections.abc import Callable
from dataclasses import dataclass

from game.level import Room


@dataclass(frozen=True)
class History:
    room: Room
    past: tuple[Room, ...] = ()
    future: tuple[Room, ...] = ()

    def then(self, room: Room) -> "History":
        return self if room == self.room else History(room, (*self.past, self.room))

    def undone(self) -> "History":
        if not self.past:
            return self
        return History(self.past[-1], self.past[:-1], (self.room, *self.future))

    def redone(self) -> "History":
        if not self.future:
            return self
        return History(self.future[0], (*self.past, self.room), self.future[1:])

    def rewritten(self, change: Callable[[Room], Room]) -> "History":
        past, future = (tuple(map(change, rooms)) for rooms in (self.past, self.future))
        return History(change(self.room), past, future)
