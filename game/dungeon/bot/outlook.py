"""All that could be done in a room with switches, now and at each later stage."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from game.content.tiles import Opener, Pickup
from game.core.cells import Cell
from game.dungeon.bot.carrying import carry_for, is_in_time
from game.dungeon.bot.lures import await_fire, draw_a_shot, lure_fire, lure_to_death
from game.dungeon.bot.stages import Stage, Terrain, touches
from game.dungeon.bot.striking import Strike
from game.dungeon.bot.tasks import (
    FIRE_STEPS,
    Errand,
    Task,
    lasts_with_dashes,
    lighting,
    luring,
    on_offer,
    out_of_reach,
    striking,
)
from game.dungeon.rules.floorplan import Floorplan
from game.dungeon.rules.geometry import centre
from game.dungeon.rules.movement import cells_under
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.things import Things
from game.dungeon.rules.tuning import PLAYER_SPEED
from game.level.reachability import regions
from game.level.room import NEIGHBOURS, find_tiles

_SWING_STEPS = 1.5
"""How far the player could have walked while a swing holds them still."""
_SURE_CARRY, _NO_CARRY = 4, 2 * FIRE_STEPS
"""Steps from a flame. Only between these is the slow, exact measure needed."""
_imagined_plan = lru_cache(maxsize=64)(Floorplan)
"""Apart from the rules' own, which are few and which hold the enemies' routes."""


class Act(Enum):
    PRESS = auto()
    TAKE = auto()
    BREAK = auto()
    LIGHT = auto()
    SLAY = auto()
    UNLOCK = auto()
    THROW = auto()
    DRAW_A_SHOT = auto()
    HAUL = auto()
    """Throw a switch while burning, and light something beyond."""


class Deed(NamedTuple):
    act: Act
    cells: tuple[Cell, ...] = ()
    """What it is done to. An enemy goes by the cell that it was painted on."""


class Move(NamedTuple):
    deed: Deed
    before: Stage
    after: Stage
    errand: Errand | None = None
    """None for `LIGHT`, whose way is worked out only when it is due."""


class Outlook:
    """Enemies are taken to stay where they are now."""

    def __init__(
        self, state: RoomState, prizes: Iterable[Cell] = (), wades: bool = True, lures: bool = True
    ) -> None:
        """`prizes` are pickups to count besides keys and boots. One who `wades` walks in fire."""
        self._state, self._room, self._lures = state, state.room, lures
        room, self._things = state.room, state.things.burnt_out()
        self._switches = find_tiles(room, lambda tile: tile.throws)
        self._terrain = Terrain(state, wades)
        self._pickups = [*on_offer(state, Pickup.KEY), *on_offer(state, Pickup.BOOTS), *prizes]
        self._cracks, self._locks, crates = (
            list(dict.fromkeys(regions(self._things.left(opener)).values()))
            for opener in (Opener.SWORD, Opener.KEY, Opener.FIRE)
        )
        self._fuses = [*crates, *((brazier,) for brazier in self._things.unlit)]
        self._bars = self._things.left(Opener.VICTORY)
        self._prey = {e.spawn_cell: e for e in state.enemies if self._bars or e.type.boss}
        self.chores, self.choices = cache(self._chores), cache(self._choices)

    def starts(self) -> Iterator[tuple[Stage, Move | None]]:
        """One for each side of a block that the player holds down, and each use of their fire."""
        state, things, held = self._state, self._things, self._state.player.inventory
        now = Stage(
            frozenset(),
            state.blocks.thrown,
            things.gone,
            things.lit,
            held[Pickup.KEY],
            bool(held[Pickup.BOOTS]),
            state.pressed,
            frozenset(enemy.spawn_cell for enemy in state.enemies),
        )
        for stage in self._terrain.step_off(now, cells_under(state.player.at)):
            for fuse in self._fuses if state.player.burn else ():
                if touches(stage, fuse) and (
                    is_in_time(state, carry_for(state, fuse)) or lasts_with_dashes(state, fuse)
                ):
                    lit = self._lit(stage, fuse)
                    yield lit, Move(Deed(Act.LIGHT, fuse), stage, lit)
            yield stage, None

    def _chores(self, stage: Stage, act: Act) -> list[Move]:
        """What can be done here that shuts no way and spends nothing."""
        ground, gone = stage.ground, stage.gone
        match act:
            case Act.PRESS if not stage.pressed:
                buttons = tuple(cell for cell in self._state.plan.buttons if cell in ground)
                after = stage._replace(pressed=True)
                return [Move(Deed(act), stage, after, Errand(Task.GO, buttons))] * bool(buttons)
            case Act.TAKE:
                return [
                    self._take(stage, c) for c in self._pickups if c in ground and c not in gone
                ]
            case Act.BREAK:
                cracks = (c for c in self._cracks if c[0] not in gone)
                ways = ((crack, striking(self._terrain.strikes(stage, crack))) for crack in cracks)
                return [
                    Move(Deed(act, crack), stage, self._terrain.without(stage, crack), errand)
                    for crack, errand in ways
                    if errand
                ]
            case Act.LIGHT:
                fuses = (fuse for fuse in self._cold(stage) if self._can_light(stage, fuse))
                return [Move(Deed(act, fuse), stage, self._lit(stage, fuse)) for fuse in fuses]
            case Act.SLAY:
                return list(self._slayings(stage, archers=False))
        return []

    def _choices(self, stage: Stage) -> list[Move]:
        """What can be done here that may not be undone."""
        moves = [*self._throws(stage), *self._shots(stage), *self._slayings(stage, archers=True)]
        for lock in self._locks if stage.keys else ():
            if lock[0] not in stage.gone and touches(stage, lock):
                after = self._terrain.without(stage._replace(keys=stage.keys - 1), lock)
                near = tuple(cell for cell in lock if touches(stage, [cell]))
                moves.append(Move(Deed(Act.UNLOCK, lock), stage, after, Errand(Task.GO, near)))
        return moves

    def errand_for(self, move: Move) -> Errand | None:
        """For a plan's first move."""
        if move.errand:
            return move.errand
        state, fuse = self._state, move.deed.cells
        return lighting(state, fuse) or self._lure_for(state, fuse)

    def imagine(self, stage: Stage) -> RoomState:
        state = self._state.copy()
        state.things = Things(self._room, stage.gone, stage.lit)
        blocks = state.blocks if stage.thrown == state.blocks.thrown else state.blocks.swapped()
        state.blocks = blocks.risen()
        state.plan = _imagined_plan(state.blocks.applied_to(state.things.opened_room()))
        state.enemies = [enemy for enemy in state.enemies if enemy.spawn_cell in stage.alive]
        state.pressed, player = stage.pressed, state.player
        player.burn, (player.x, player.y) = 0, centre(min(stage.ground))
        held = player.inventory
        held = held.plus(Pickup.BOOTS, stage.boots - held[Pickup.BOOTS])
        player.inventory = held.plus(Pickup.KEY, stage.keys - held[Pickup.KEY])
        return state

    def _take(self, stage: Stage, cell: Cell) -> Move:
        pickup = self._room.tile_at(cell).pickup
        keys, boots = stage.keys + (pickup is Pickup.KEY), stage.boots or pickup is Pickup.BOOTS
        after = self._terrain.without(stage._replace(keys=keys, boots=boots), [cell])
        return Move(Deed(Act.TAKE, (cell,)), stage, after, Errand(Task.GO, (cell,)))

    def _throws(self, stage: Stage) -> Iterator[Move]:
        ways: dict[Stage, list[Strike]] = {}
        thrown = stage._replace(thrown=not stage.thrown)
        for strike in self._terrain.strikes(stage, self._switches, aside=True):
            for after in self._terrain.step_off(thrown, strike.covers):
                ways.setdefault(after, []).append(strike)
        for after, strikes in ways.items():
            yield Move(Deed(Act.THROW), stage, after, striking(strikes))
            yield from self._hauls(stage, after, strikes)

    def _hauls(self, stage: Stage, after: Stage, strikes: list[Strike]) -> Iterator[Move]:
        player = self._state.player
        flames = [flame for flame in sorted(self._terrain.flames) if touches(stage, [flame])]
        fires = [(flame, FIRE_STEPS) for flame in flames]
        if (
            player.burn
            and player.cell in stage.ground
            and stage.thrown == self._state.blocks.thrown
        ):
            fires.append((player.cell, player.burn * PLAYER_SPEED))
        for fuse in (f for f in self._cold(after) if fires and touches(after, f)):
            onward = self._terrain.steps_in(after, fuse)
            spare, flame, strike = max(
                (
                    lasts - _steps_from(strike.cell, there) - _steps_from(strike.cell, onward),
                    flame,
                    strike,
                )
                for flame, lasts in fires
                for there in [self._terrain.steps_in(stage, [flame])]
                for strike in strikes
            )
            if spare > _SWING_STEPS:
                errand = Errand(Task.STRIKE, (strike.cell,), strikes=(strike,), flame=flame)
                yield Move(Deed(Act.HAUL, fuse), stage, self._lit(after, fuse), errand)

    def _shots(self, stage: Stage) -> Iterator[Move]:
        if not any(e.type.shoots and e.spawn_cell in stage.alive for e in self._state.enemies):
            return
        if self._lures and (
            lure := draw_a_shot(self.imagine(stage), self._switches, every_spot=True)
        ):
            ways: dict[Stage, list[Cell]] = {}
            # To dodge, the player steps off the spot, so a block there would rise behind them.
            for spot in (spot for spot in lure.spots if spot in stage.ground):
                aside = [near for near in NEIGHBOURS[spot] if near in stage.ground]
                left = self._terrain.step_off(stage._replace(thrown=not stage.thrown), {spot})
                for after in (each for each in left if not each.ground.isdisjoint([spot, *aside])):
                    ways.setdefault(after, []).append(spot)
            for after, spots in ways.items():
                errand = luring(lure._replace(spots=tuple(spots)))
                yield Move(Deed(Act.DRAW_A_SHOT), stage, after, errand)

    def _slayings(self, stage: Stage, archers: bool) -> Iterator[Move]:
        """An archer that is slain can no longer throw a switch, so it is a choice."""
        prey = [c for c, e in self._prey.items() if c in stage.alive and e.type.shoots == archers]
        if not prey:
            return
        state = self.imagine(stage)
        stranded = {enemy.spawn_cell: enemy for enemy in out_of_reach(state)}
        for post in prey:
            errand: Errand | None = Errand(Task.SLAY, (self._prey[post].cell,))
            if post in stranded:
                errand = luring(lure_to_death(state, [stranded[post]])) if self._lures else None
            if errand:
                after = stage._replace(alive=stage.alive - {post})
                after = after if after.alive else self._terrain.without(after, self._bars)
                yield Move(Deed(Act.SLAY, (post,)), stage, after, errand)

    def has_boss(self, stage: Stage) -> bool:
        return any(enemy.type.boss for post, enemy in self._prey.items() if post in stage.alive)

    def _cold(self, stage: Stage) -> list[tuple[Cell, ...]]:
        return [f for f in self._fuses if f[0] not in stage.gone and f[0] not in stage.lit]

    def _can_light(self, stage: Stage, fuse: tuple[Cell, ...]) -> bool:
        if not self._terrain.flames:
            return False
        steps = self._terrain.steps_in(stage, fuse)
        nearest = min(_steps_from(flame, steps) for flame in self._terrain.flames)
        if nearest <= _SURE_CARRY or (nearest < _NO_CARRY and lighting(self.imagine(stage), fuse)):
            return True
        return bool(self._lures and stage.alive and self._lure_for(self.imagine(stage), fuse))

    def _lure_for(self, state: RoomState, fuse: tuple[Cell, ...]) -> Errand | None:
        is_brazier = self._room.tile_at(fuse[0]).stays_lit
        return luring(
            lure_fire(state, fuse) or (await_fire(state, fuse[0]) if is_brazier else None)
        )

    def _lit(self, stage: Stage, fuse: tuple[Cell, ...]) -> Stage:
        things = Things(self._room, stage.gone, stage.lit)
        list(things.set_alight(fuse[0]))
        things = things.burnt_out()
        return self._terrain.without(stage._replace(lit=things.lit), things.gone)


def _steps_from(cell: Cell, steps: dict[Cell, int]) -> float:
    """For a cell that may be just off the ground that `steps` were counted over."""
    beside = (steps[near] + 1 for near in NEIGHBOURS[cell] if near in steps)
    return steps.get(cell, min(beside, default=_NO_CARRY))
