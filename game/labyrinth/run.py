"""The rules of a run through a maze, advanced one tick at a time."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from game.core.cells import Cell
from game.labyrinth import tuning
from game.labyrinth.maze import OBSTACLES, WORTH, Maze, Thing, toward


class Gait(Enum):
    STEP = auto()
    SLIDE = auto()
    DUEL = auto()


@dataclass
class Move:
    """A step, slide or duel in progress, and the cells that it passes through."""

    gait: Gait
    path: list[Cell]
    ticks: int
    done: int = 0


class Event(NamedTuple):
    name: str
    """The `Thing.value` of what took effect, or "step", "bump", "ignored", "duel" or "exit"."""
    cell: Cell
    coins: int = 0
    """Gained, or lost if negative."""


class Run:
    def __init__(self, maze: Maze, runner: str) -> None:
        self.maze, self.runner = maze, runner
        self.things = dict(maze.things)
        self.trail = [maze.start]
        """The cells walked so far, without those that the runner has slid back over."""
        self.facing = "down"
        self.move: Move | None = None
        self.ticks = 0
        self.coins = 0
        self.immunity = 0
        """Steps left."""
        self.sword = tuning.RUNNERS[runner].swordsman
        self.won = self.lost = False

    @property
    def cell(self) -> Cell:
        return self.trail[-1]

    @property
    def over(self) -> bool:
        return self.won or self.lost

    @property
    def has_prize_coins(self) -> bool:
        return self.coins >= self.maze.prize_coins

    def tick(self, way: str | None = None) -> list[Event]:
        """Advance one tick. `way` starts a step in that direction, unless a move is in progress."""
        if self.over:
            return []
        events = [self._start_step(way)] if way and not self.move else []
        if self.move or self.ticks:
            self.ticks += 1
        if move := self.move:
            move.done += 1
            if move.done == move.ticks:
                self.move = None
                if move.gait is Gait.STEP:
                    events += self._arrive(move.path[-1])
        return events

    def _start_step(self, way: str) -> Event:
        self.facing = way
        if not self.maze.is_open(self.cell, way):
            return Event("bump", self.cell)
        path = [self.cell, toward(self.cell, way)]
        self.move = Move(Gait.STEP, path, tuning.RUNNERS[self.runner].step_ticks)
        return Event("step", self.cell)

    def _arrive(self, cell: Cell) -> list[Event]:
        self.trail.append(cell)
        immune, self.immunity = self.immunity > 0, max(0, self.immunity - 1)
        if cell == self.maze.exit:
            self.won = True
            return [Event("exit", cell)]
        if cell not in self.things:
            return []
        if immune and self.things[cell] in OBSTACLES:
            return [Event("ignored", cell)]
        return [self._meet(self.things.pop(cell), cell)]

    def _meet(self, thing: Thing, cell: Cell) -> Event:
        before = self.coins
        match thing:
            case Thing.COIN | Thing.CHEST:
                self.coins += WORTH[thing]
            case Thing.SPELL:
                self.immunity = tuning.IMMUNE_STEPS
            case Thing.BOMB:
                self.coins = max(0, self.coins - tuning.BOMB_COINS)
            case Thing.BANANA:
                path = self.trail[-tuning.SLIDE_CELLS - 1 :][::-1]
                del self.trail[1 - len(path) :]
                self.move = Move(Gait.SLIDE, path, tuning.SLIDE_TICKS * (len(path) - 1))
            case Thing.GUARD if self.sword:
                self.sword = False
                self.move = Move(Gait.DUEL, self.trail[-2:], tuning.DUEL_TICKS)
                return Event("duel", cell)
            case Thing.GUARD:
                self.lost = True
        return Event(thing.value, cell, self.coins - before)
