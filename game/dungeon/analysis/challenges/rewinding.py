"""Takes the harm out of a clear: at each hurt it goes back, sidesteps, and lets the bot go on."""

from collections.abc import Generator, Iterable
from itertools import chain, repeat

from game.core.dice import Dice
from game.core.ticks import seconds
from game.dungeon.analysis.challenges.attempt import Attempt, HarmTaken, Score
from game.dungeon.analysis.search import Budget, longest_run
from game.dungeon.bot.bot import Bot
from game.dungeon.bot.errands import Greed
from game.dungeon.bot.style import PlayStyle
from game.dungeon.rules.controls import Controls

_GAP = seconds(0.25)
_SIDESTEP = (2, seconds(0.5))


def with_less_harm(
    start: Attempt,
    inputs: list[Controls],
    harm: HarmTaken,
    target: int,
    greed: Greed,
    budget: Budget,
) -> Generator[None, None, list[Controls] | None]:
    """The inputs of a clear with less than `harm`, if it finds one. It pauses after each tick."""
    dice, limit = Dice.seeded("rewind", start.number, *harm), longest_run(start)
    snapshots, played = [start], list[Controls]()
    forced: Iterable[Controls] = inputs
    furthest = failures = 0
    while budget.ticks > 0:
        attempt = snapshots[-1].copy()
        del played[attempt.ticks :]
        bot = Bot(target, PlayStyle.drawn(dice)._replace(dawdle=0, greed=greed), dice)
        for controls in chain(forced, repeat(None)):
            budget.spend(attempt)
            played.append(controls or bot.decide(attempt.room_state))
            attempt.step(played[-1])
            yield
            stuck = attempt.ticks > limit or budget.ticks <= 0
            if attempt.harm >= harm or attempt.result or attempt.dead or stuck:
                break
            if attempt.ticks % _GAP == 0:
                snapshots.append(attempt.copy())
        if isinstance(attempt.result, Score) and attempt.harm < harm:
            return played
        # The longer it gets no further, the further back it may go.
        failures = 0 if attempt.ticks > furthest + _GAP else failures + 1
        keep = max(1, len(snapshots) - dice.between(0, 2 + failures // 3))
        if attempt.ticks > limit or keep == 1:
            keep = furthest = 1
        else:
            furthest = max(furthest, attempt.ticks)
        del snapshots[keep:]
        sidestep = Controls(*(dice.chance(0.35) for _ in range(5)))
        forced = repeat(sidestep, dice.between(*_SIDESTEP))
    return None
