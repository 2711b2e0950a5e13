"""The states that a room with switches can come to, and the ground that the player has in each."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.core.cells import Cell, steps_from
from game.dungeon.bot.dashes import leaps_in, steps_with
from game.dungeon.bot.striking import Strike, strikes_at
from game.dungeon.rules.room_state import RoomState
from game.level.reachability import open_cells
from game.level.room import NEIGHBOURS, find_tiles


class Stage(NamedTuple):
    ground: frozenset[Cell]
    """Where the player can go, and come back from, with the switches left alone."""
    thrown: bool
    gone: frozenset[Cell]
    lit: frozenset[Cell]
    keys: int
    boots: bool
    pressed: bool
    alive: frozenset[Cell]


class Terrain:
    """It lasts for one search, which asks about the same few floors many times."""

    def __init__(self, state: RoomState, wades: bool) -> None:
        """One who `wades` walks in fire."""
        self._state, room = state, state.room
        self.flames = frozenset(find_tiles(room, lambda tile: tile.ignites))
        self._shunned = frozenset() if wades else self.flames
        self._open = frozenset(open_cells(room))
        self._steps = {False: NEIGHBOURS, True: steps_with(leaps_in(room))}
        self._floors: dict[tuple[frozenset[Cell], bool], frozenset[Cell]] = {}
        self._grounds: dict[tuple[frozenset[Cell], bool], dict[Cell, frozenset[Cell]]] = {}

    def without(self, stage: Stage, cells: Iterable[Cell]) -> Stage:
        stage = stage._replace(gone=stage.gone.union(cells))
        return stage._replace(ground=self._ground_from(min(stage.ground), stage))

    def step_off(self, stage: Stage, covered: set[Cell]) -> list[Stage]:
        """Where one who stands on `covered` can be, once any block there has risen behind them."""
        floor, steps = self._floor(stage), self._steps[stage.boots]
        held = covered.intersection(self._state.blocks.cells)
        if self._state.player.cell in covered:
            held |= covered & self._shunned
        cells = sorted(covered.union(*(steps[cell] for cell in held - floor)) & floor)
        grounds = dict.fromkeys(self._ground_from(cell, stage) for cell in cells)
        return [stage._replace(ground=ground) for ground in grounds]

    def strikes(
        self, stage: Stage, targets: Iterable[Cell], aside: bool = False
    ) -> Iterator[Strike]:
        strikes = strikes_at(targets, self._floor(stage) | self.flames, aside)
        return (strike for strike in strikes if strike.cell in stage.ground)

    def steps_in(self, stage: Stage, starts: Iterable[Cell]) -> dict[Cell, int]:
        """From the ground beside `starts`, which may be solid."""
        beside = (near for cell in starts for near in NEIGHBOURS[cell] if near in stage.ground)
        return steps_from(beside, self._steps[stage.boots], stage.ground)

    def _floor(self, stage: Stage) -> frozenset[Cell]:
        if (when := (stage.gone, stage.thrown)) not in self._floors:
            floor = self._open ^ self._state.blocks.cells if stage.thrown else self._open
            self._floors[when] = (floor | stage.gone) - self._shunned
        return self._floors[when]

    def _ground_from(self, start: Cell, stage: Stage) -> frozenset[Cell]:
        floor = self._floor(stage)
        known = self._grounds.setdefault((floor, stage.boots), {})
        if start not in known:
            ground = frozenset(steps_from([start], self._steps[stage.boots], floor))
            known.update(dict.fromkeys(ground, ground))
        return known[start]


def touches(stage: Stage, cells: Iterable[Cell]) -> bool:
    return any(not stage.ground.isdisjoint(NEIGHBOURS[cell]) for cell in cells)
