"""Retries a room with the bot, from snapshots of earlier tries, until a run gets through.

The first tries take each main approach in turn, so that none is left to luck. Later ones are in
styles drawn at random, and go back to each state of the room's puzzle that it has ever reached, as
in Ecoffet and others' Go-Explore.
"""

from collections.abc import Callable, Collection, Generator, Iterator
from dataclasses import dataclass
from itertools import islice
from math import fsum
from typing import NamedTuple

from game.content.tiles import Opener
from game.core.cells import Cell
from game.core.dice import Dice
from game.core.generators import finish
from game.core.ticks import seconds
from game.dungeon.analysis.playing import is_tough, longest_run, play_room
from game.dungeon.bot.bot import Bot
from game.dungeon.bot.errands import Greed, lacks_keys
from game.dungeon.bot.orders import Orders, doors_to
from game.dungeon.bot.steering import ways_for
from game.dungeon.bot.style import PlayStyle
from game.dungeon.rules.bodies import Player
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.tuning import DOSE_GAP
from game.dungeon.rules.world import World

SHORT_BUDGET = 20_000
_IDLE_TIME = seconds(15)
_HOPELESS = seconds(300)
"""How long it may be without a plan, over all its tries, before something new must happen."""
_SNAPSHOT_GAP, _RETAKE_SNAPSHOT_GAP = seconds(1), seconds(0.25)
_SIDESTEP_TICKS = (2, seconds(0.5))
_PLAIN_TRIES = 4
_MERCY = seconds(20)
_MERCY_EVERY = 4
_SHY_TOLL = 1e6


@dataclass
class Budget:
    """Counted in ticks, not time, so that a verdict is the same on every machine."""

    ticks: int

    def spend(self, world: World) -> None:
        self.ticks -= 1 + len(world.room_state.enemies) // 8  # A crowd makes a tick cost more.


class Run(NamedTuple):
    world: World
    inputs: list[Controls]

    @property
    def health_left(self) -> float:
        """The health that will be left when any fire has burnt out."""
        return self.world.player.health - doses_to_come(self.world.player)


class Retake(NamedTuple):
    """A run to improve on. At each mishap the search goes back a little, and sidesteps."""

    inputs: list[Controls]
    has_mishap: Callable[[World], bool]
    dice: Dice


def doses_to_come(player: Player) -> int:
    """The half hearts that the player will yet lose to the fire that they carry."""
    return (player.burn - player.dose) // DOSE_GAP + 1 if player.burn else 0


class Search:
    def __init__(
        self,
        start: World,
        target: int,
        budget: Budget,
        greed: Greed = Greed.NONE,
        shut: Collection[Cell] | None = None,
        retake: Retake | None = None,
        orders: Orders | None = None,
    ) -> None:
        """With `shut` it wants a skip: a run that lures nobody if it can fight, and leaves those
        barriers and blocks as they are.
        """
        self._start, self._target, self._budget = start, target, budget
        self._greed, self._shut, self._orders = greed, frozenset(shut or ()), orders
        self._skips = shut is not None
        dice = Dice.seeded("bot", start.seed, start.number, target, start.ticks)
        # `_opening` is what the next try presses before the bot takes over.
        self._opening, self._has_mishap, self._dice = retake or Retake([], lambda _: False, dice)
        self._gap = _RETAKE_SNAPSHOT_GAP if retake else _SNAPSHOT_GAP
        self._limit = longest_run(start)
        self._tries = self._latest_mishap = self._stalls = self._planless = 0
        self._snapshots = [Run(start, [])]
        """Of the latest try. Each shares its try's list of inputs, which may go on past it."""
        self._milestones: dict[object, Run] = {}
        """The healthiest snapshot of each state of the puzzle."""
        self._furthest: tuple[float, ...] = ()
        self.best_attempt: list[Controls] = []
        """The inputs of the run that got furthest."""

    def find(self, extra_tries: int = 0) -> Run | None:
        """A run that leaves for the target, and outlives any fire that it carries out.

        `extra_tries` more look for a healthier one.
        """
        best: Run | None = None
        hopeless = lacks_keys(self._start.room_state, self._target)
        while self._budget.ticks > 0 and not (hopeless and self._tries):
            if self._planless > _HOPELESS:
                break
            run = finish(self.attempt())
            if run and run.world.number == self._target and run.health_left > 0:
                best = run if best is None or run.health_left > best.health_left else best
            if best:
                extra_tries -= 1
                if extra_tries < 0 or best.health_left >= self._start.player.health:
                    break
        return best

    def attempt(self) -> Generator[None, None, Run | None]:
        """One more try, which pauses after each tick. It returns the run if it left the room."""
        bot = Bot(self._target, self._plan_try(), self._dice)
        snapshot = self._snapshots[-1]
        world = snapshot.world.copy()
        state, inputs = world.room_state, snapshot.inputs[: world.ticks - self._start.ticks]
        self._budget.spend(world)
        to_press = islice(self._inputs(world, bot), self._limit - len(inputs))
        for controls, _ in play_room(world, to_press):
            inputs.append(controls)
            yield
            if self._shut and self._has_opened(state):
                return None
            if self._orders and self._orders.are_broken(self._start.room_state, state):
                return None
            if self._has_mishap(world):
                self._plan_sidestep(len(inputs))
                return None
            if len(inputs) % self._gap == 0 and world.room_state is state and not world.dead:
                self._keep(Run(world.copy(), inputs))
        if (progress := self._progress(state)) > self._furthest:
            self._furthest, self.best_attempt = progress, inputs
        obeyed = not self._orders or self._orders.are_met(self._start.room_state, state)
        return Run(world, inputs) if world.room_state is not state and obeyed else None

    def _plan_try(self) -> PlayStyle:
        """Go back to the snapshot that the next try starts from, and choose its style."""
        dice, snapshots = self._dice, self._snapshots
        if self._opening:  # The snapshot was chosen with it.
            return PlayStyle.drawn(dice)._replace(dawdle=0, greed=self._greed, orders=self._orders)
        daring = self._tries >= _PLAIN_TRIES
        self._tries += 1
        state = self._start.room_state
        hunts = self._tries in (2, 3) and bool(state.plan.has_things or state.blocks.cells)
        spares = self._tries % _MERCY_EVERY == 0 and _can_hand_fire_on(state)
        if spares or (hunts and self._tries == 2):
            daring = False
            del snapshots[1:]
        elif daring and self._milestones and dice.chance(0.5):
            snapshots[1:] = [dice.pick(list(self._milestones.values()))]
        else:  # Mostly go back part of the way, so that what went well is kept.
            del snapshots[1 if dice.chance(0.35) else dice.between(1, len(snapshots)) :]
        style = PlayStyle.drawn(dice, daring)
        if not daring:
            style = style._replace(hunts=hunts, mercy=_MERCY * spares)
        if self._skips:
            openers = filter(None, (state.room.tile_at(cell).opened_by for cell in self._shut))
            tolls = {**style.tolls, **dict.fromkeys(openers, _SHY_TOLL)}
            style = style._replace(greed=Greed.NONE, tolls=tolls, hunts=True)
        return style._replace(greed=max(self._greed, style.greed), orders=self._orders)

    def _has_opened(self, state: RoomState) -> bool:
        moved = state.blocks.cells if state.blocks.thrown else ()
        return not (self._shut.isdisjoint(state.things.gone) and self._shut.isdisjoint(moved))

    def _plan_sidestep(self, mishap_tick: int) -> None:
        """The more tries in a row get no further, the further back the next may start."""
        dice, snapshots = self._dice, self._snapshots
        self._stalls = 0 if mishap_tick > self._latest_mishap + self._gap else self._stalls + 1
        del snapshots[max(1, len(snapshots) - dice.between(0, 2 + self._stalls // 3)) :]
        self._latest_mishap = max(self._latest_mishap, mishap_tick) if snapshots[1:] else 1
        sidestep = Controls(*(dice.chance(0.35) for _ in range(5)))
        self._opening = [sidestep] * dice.between(*_SIDESTEP_TICKS)

    def _inputs(self, world: World, bot: Bot) -> Iterator[Controls]:
        """The opening and then the bot's, until the budget is spent or it has long been stuck."""
        opening, self._opening, idle = iter(self._opening), [], 0
        state, seen = world.room_state, set[object]()
        tough = [enemy for enemy in state.enemies if is_tough(enemy.type)]
        while self._budget.ticks > 0 and idle < _IDLE_TIME:
            self._budget.spend(world)
            given = next(opening, None)
            yield given or bot.decide(state)
            self._planless += not (given or bot.has_a_plan)
            now = (state.player.cell, state.things.gone, state.things.lit, state.pressed)
            here = (now, state.blocks.thrown, len(state.enemies), *(e.health for e in tough))
            is_busy = bot.has_a_plan and (here not in seen or state.boss)
            idle = 0 if given or is_busy else idle + 1
            seen.add(here)

    def _progress(self, state: RoomState) -> tuple[float, ...]:
        plan, things = state.plan, state.things
        goals = doors_to(state, self._target, self._orders) if state.pressed else plan.buttons
        to_go = ways_for(state, goals, 1.0).cost(state.player.cell)
        to_slay = fsum(enemy.health for enemy in state.enemies if enemy.type.boss)
        to_do = len(self._orders.undone(state)) if self._orders else 0
        done = len(things.gone) + len(things.lit)
        to_lift = len(state.enemies) if things.left(Opener.VICTORY) else 0
        return (-to_slay, -to_do, state.pressed, done, -to_lift, -to_go)

    def _keep(self, run: Run) -> None:
        self._snapshots.append(run)
        state = run.world.room_state
        things = state.things.burnt_out()
        if things.gone or things.lit or state.pressed or state.blocks.thrown:
            place = (
                things.gone,
                things.lit,
                state.pressed,
                state.blocks.thrown,
                len(state.enemies),
            )
            self._planless *= place in self._milestones
            if run.health_left > self._milestones.setdefault(place, run).health_left:
                self._milestones[place] = run


def _can_hand_fire_on(state: RoomState) -> bool:
    return bool(state.enemies) and any(tile.ignites for tile in state.plan.tiles.values())
