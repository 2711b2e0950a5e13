"""Retries a room with the bot, from snapshots of earlier tries, until a run gets through.

The first tries follow its habits. After those it plays in other styles, and goes back to each
state of the room's puzzle that it has ever brought about, as in Ecoffet and others' Go-Explore.
"""

from collections.abc import Generator
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from game.content.tiles import Opener
from game.core.dice import Dice
from game.core.ticks import seconds
from game.dungeon.bot.bot import Bot
from game.dungeon.bot.errands import Greed, lacks_keys
from game.dungeon.bot.steering import ways_to
from game.dungeon.bot.style import PlayStyle
from game.dungeon.rules.bodies import Player
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.tuning import DOSE_GAP, PLAYER_SPEED
from game.dungeon.rules.world import World

_FIGHTING_TIME = seconds(30)
_BOSS_TIME = seconds(180)
_IDLE_TIME = seconds(15)
_SNAPSHOT_GAP = seconds(1)
_PLAIN_TRIES = 3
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


def longest_run(world: World) -> int:
    """Ticks after which a run is stuck: time to fight, and to walk every tile there and back."""
    state = world.room_state
    tiles = fsum(1 / state.plan.tiles[cell].pace for cell in state.plan.floor)
    walking = int(2 * tiles / PLAYER_SPEED) * (2 if state.plan.has_things else 1)
    return _FIGHTING_TIME + walking + _BOSS_TIME * sum(e.type.warded for e in state.enemies)


def doses_to_come(player: Player) -> int:
    return (player.burn - player.dose) // DOSE_GAP + 1 if player.burn else 0


class Search:
    def __init__(
        self,
        start: World,
        target: int,
        budget: Budget,
        greed: Greed = Greed.NONE,
        shy: bool = False,
    ) -> None:
        """A `shy` search wants a run that opens nothing."""
        self._start, self._target, self._budget = start, target, budget
        self._greed, self._shy = greed, shy
        self._dice = Dice.seeded("bot", start.seed, start.number, target, start.ticks)
        self._limit = longest_run(start)
        self._tries = 0
        self._snapshots = [Run(start, [])]
        """Of the latest run, a second apart."""
        self._milestones: dict[object, Run] = {}
        """The healthiest run to each state of the puzzle."""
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
            run = _finish(self.attempt())
            if run and run.world.number == self._target and run.health_left > 0:
                best = run if best is None or run.health_left > best.health_left else best
            if best:
                extra_tries -= 1
                if extra_tries < 0 or best.health_left >= self._start.player.health:
                    break
        return best

    def attempt(self) -> Generator[None, None, Run | None]:
        """One more try, which pauses after each tick. It returns the run if it left the room."""
        dice, snapshots = self._dice, self._snapshots
        daring = self._tries >= _PLAIN_TRIES
        self._tries += 1
        if daring and self._milestones and dice.chance(0.5):
            snapshots[1:] = [dice.pick(list(self._milestones.values()))]
        else:  # Mostly go back part of the way, so that what went well is kept.
            del snapshots[1 if dice.chance(0.35) else dice.between(1, len(snapshots)) :]
        style = PlayStyle.drawn(dice, daring)
        if self._shy:
            style = style._replace(greed=Greed.NONE, tolls=dict.fromkeys(Opener, _SHY_TOLL))
        style = style._replace(greed=max(self._greed, style.greed))
        return self._play_on(Bot(self._target, style, dice))

    def _play_on(self, bot: Bot) -> Generator[None, None, Run | None]:
        world, inputs = self._snapshots[-1].world.copy(), self._snapshots[-1].inputs[:]
        state, budget, idle = world.room_state, self._budget, 0
        budget.spend(world)
        while len(inputs) < self._limit and budget.ticks > 0 and idle < _IDLE_TIME:
            budget.spend(world)
            inputs.append(bot.decide(state))
            world.step(inputs[-1])
            yield
            if self._shy and state.plan is not self._start.room_state.plan:
                return None
            if world.dead or world.room_state is not state:
                break
            idle = 0 if bot.has_a_plan else idle + 1
            if len(inputs) % _SNAPSHOT_GAP == 0:
                self._keep(Run(world.copy(), inputs[:]))
        if (progress := self._progress(state)) > self._furthest:
            self._furthest, self.best_attempt = progress, inputs
        return None if world.room_state is state else Run(world, inputs)

    def _progress(self, state: RoomState) -> tuple[float, ...]:
        plan, things = state.plan, state.things
        goals = plan.find(str(self._target)) if state.pressed else plan.buttons
        to_go = ways_to(plan, goals, 1.0).cost(state.player.cell)
        to_slay = fsum(enemy.health for enemy in state.enemies if enemy.type.seals_exits)
        return (-to_slay, state.pressed, len(things.gone) + len(things.lit), -to_go)

    def _keep(self, run: Run) -> None:
        self._snapshots.append(run)
        state = run.world.room_state
        things = state.things.burnt_out()
        if things.gone or things.lit or state.pressed:
            place = (things.gone, things.lit, state.pressed, len(state.enemies))
            if run.health_left > self._milestones.setdefault(place, run).health_left:
                self._milestones[place] = run


def _finish(attempt: Generator[None, None, Run | None]) -> Run | None:
    try:
        while True:
            next(attempt)
    except StopIteration as end:
        run: Run | None = end.value
        return run
