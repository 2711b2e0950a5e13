"""Turns key taps and held directions into the runner's steps."""

from collections.abc import Collection
from dataclasses import dataclass

from game.core.cells import OPPOSITE_NAMES
from game.labyrinth.run import Event, Run
from game.labyrinth.tuning import RUNNERS

_MAX_TAPS = 3  # With more queued, the runner would go on long after the last one.
_TURN_TICKS = 20  # How early a turn may be tapped.


@dataclass
class _Tap:
    way: str
    age: int = 0


class Steering:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._taps: list[_Tap] = []
        self._pressed: list[str] = []
        """The directions that are still held, newest first."""

    def press(self, way: str) -> None:
        self._taps[_MAX_TAPS - 1 :] = []
        self._taps.append(_Tap(way))
        self._pressed = [way, *(other for other in self._pressed if other != way)]

    def forget(self) -> None:
        self._taps, self._pressed = [], []

    def tick(self, held: Collection[str]) -> list[Event]:
        self._pressed = [way for way in self._pressed if way in held]
        for tap in self._taps:
            tap.age += 1
        events = self._run.tick(None if self._run.move else self._choose())
        if any(event.name == "banana" for event in events):
            self._taps = []  # They were meant for the cell before the slide.
        return events

    def _choose(self) -> str | None:
        onward = self._held_way()
        while self._taps:
            tap = self._taps[0]
            if self._is_open(tap.way) or not onward:
                return self._taps.pop(0).way
            age_at_next_cell = tap.age + RUNNERS[self._run.runner].step_ticks
            if age_at_next_cell <= _TURN_TICKS and len(self._taps) == 1:
                break
            self._taps.pop(0)
        return onward

    def _held_way(self) -> str | None:
        """The newest held direction that is open. Holding two keys then turns corners smoothly."""
        for way in self._pressed:
            if way != OPPOSITE_NAMES[self._pressed[0]] and self._is_open(way):
                return way
        return None

    def _is_open(self, way: str) -> bool:
        return self._run.maze.is_open(self._run.cell, way)
