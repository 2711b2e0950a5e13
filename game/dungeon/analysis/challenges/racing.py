"""Makes a clear quicker, by playing its ending again in more of a hurry."""

from collections.abc import Callable, Generator

from game.core.dice import Dice
from game.core.ticks import seconds
from game.dungeon.analysis.challenges.attempt import Attempt, Score
from game.dungeon.analysis.search import Budget, Run
from game.dungeon.bot.bot import Bot
from game.dungeon.bot.players import Skill
from game.dungeon.bot.steering import HARM_TOLL
from game.dungeon.bot.style import PlayStyle
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.room_state import RoomState

_RACER = Skill("racer", delay=seconds(0.25))
"""It sees as late as a person does, so that no time rests on a reaction that nobody has."""
_PLAYS, _MOST_TICKS = 12, 8_000
"""The budget is so many times the clear's length, up to a limit."""
_SNAPSHOT_GAP = seconds(0.5)
_MERCIES = (0, seconds(0.5), seconds(1), seconds(2), seconds(60))
"""For how long a try runs past enemies before it uses the sword."""


def race(start: Attempt, clear: list[Controls], target: int) -> Generator[None, None, Run]:
    """The quickest clear that it finds, which may be `clear`. It pauses after each tick."""
    dice, snapshots, given = Dice.seeded("race", start.number, target), [start], iter(clear)
    budget = Budget(min(_MOST_TICKS, _PLAYS * len(clear)))
    best = yield from _play_on(snapshots, [], lambda _: next(given), len(clear), budget)
    assert best, "a clear plays the same every time"
    while budget.ticks > 0:
        kept = snapshots[: 1 if dice.chance(0.3) else dice.between(1, len(snapshots))]
        bot = Bot(target, _hurried(dice)._replace(greed=start.challenge.greed), dice, _RACER)
        run = yield from _play_on(kept, best.inputs, bot.decide, len(best.inputs) - 1, budget)
        if run:
            best, snapshots = run, kept
    return best


def _hurried(dice: Dice) -> PlayStyle:
    return PlayStyle.drawn(dice)._replace(
        patience=0,
        dawdle=0,
        mercy=dice.pick(_MERCIES),
        harm_toll=dice.pick((HARM_TOLL, HARM_TOLL, 1.0)),
        hurries=True,
    )


def _play_on(
    snapshots: list[Attempt],
    inputs: list[Controls],
    decide: Callable[[RoomState], Controls],
    most_ticks: int,
    budget: Budget,
) -> Generator[None, None, Run | None]:
    """Go on from the last of `snapshots`, and add to them. None unless it clears the room."""
    world = snapshots[-1].copy()
    inputs = inputs[: world.ticks]
    budget.spend(world)
    while world.ticks < most_ticks and not (world.result or world.dead):
        if world.ticks >= snapshots[-1].ticks + _SNAPSHOT_GAP:
            snapshots.append(world.copy())
        budget.spend(world)
        inputs.append(decide(world.room_state))
        world.step(inputs[-1])
        yield
    return Run(world, inputs) if isinstance(world.result, Score) else None
