"""Retries a room with the bot, from random snapshots, until a run gets through."""

from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from game.core.dice import Dice
from game.core.ticks import seconds
from game.dungeon.bodies import Player
from game.dungeon.bot.bot import Bot, PlayStyle
from game.dungeon.controls import Controls
from game.dungeon.events import Departed
from game.dungeon.tuning import DOSE_GAP, PLAYER_SPEED
from game.dungeon.world import World

_FIGHTING_TIME = seconds(30)
_SNAPSHOT_GAP = seconds(1)
_PLAIN_TRIES = 4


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
    plan = world.room_state.plan
    tiles = fsum(1 / plan.tiles[cell].pace for cell in plan.floor)
    return _FIGHTING_TIME + int(2 * tiles / PLAYER_SPEED)


def doses_to_come(player: Player) -> int:
    return (player.burn - player.dose) // DOSE_GAP + 1 if player.burn else 0


def get_through(start: World, target: int, budget: Budget, extra_tries: int = 0) -> Run | None:
    """A run that leaves for `target` alive. `extra_tries` more look for a healthier one."""
    dice = Dice.seeded("bot", start.seed, start.number, target, start.ticks)
    snapshots = [Run(start, [])]
    best: Run | None = None
    tries = 0
    while budget.ticks > 0:
        # Mostly go back part of the way, so that what went well is kept.
        del snapshots[1 if dice.chance(0.35) else dice.between(1, len(snapshots)) :]
        bot = Bot(target, PlayStyle.drawn(dice, daring=tries >= _PLAIN_TRIES), dice)
        run = _attempt(snapshots, bot, budget)
        tries += 1
        if run and run.world.number == target:
            best = run if best is None or run.health_left > best.health_left else best
        if best:
            extra_tries -= 1
            if extra_tries < 0 or best.health_left >= start.player.health:
                break
    return best


def _attempt(snapshots: list[Run], bot: Bot, budget: Budget) -> Run | None:
    """Play on from the last of `snapshots`, adding to them on the way."""
    world, inputs = snapshots[-1].world.copy(), snapshots[-1].inputs[:]
    budget.spend(world)
    limit = longest_run(world)
    while len(inputs) < limit and budget.ticks > 0 and not world.dead:
        budget.spend(world)
        inputs.append(bot.decide(world.room_state))
        if any(isinstance(event, Departed) for event in world.step(inputs[-1])):
            return Run(world, inputs)
        if len(inputs) % _SNAPSHOT_GAP == 0 and not world.dead:
            snapshots.append(Run(world.copy(), inputs[:]))
    return None
