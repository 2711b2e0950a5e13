"""What a rating says in plain words: how an edit moved it, what does the harm, and a remark."""

from collections import Counter
from math import hypot

from game.core.words import tr
from game.dungeon.analysis.rating import RUNS, Rating
from game.dungeon.analysis.trials import STUCK
from game.dungeon.bot.players import MASHER, NOVICE
from game.level import Cell

_ENOUGH_RUNS = 8  # With fewer, there is no remark, as the next run could contradict it.


def clear_change(before: Rating, after: Rating) -> float:
    """How far the difficulty moved, or 0 if that is within the two ratings' errors."""
    change, runs = after.difficulty - before.difficulty, min(before.runs, after.runs)
    # This is asked after every few runs, so a fluke is likelier. An early change must be larger.
    margin = hypot(before.error, after.error) * (1 if runs >= RUNS else 1.5)
    return change if abs(change) > margin else 0


def describe_change(before: Rating, after: Rating) -> str:
    was = round(before.difficulty, 1)
    if clear_change(before, after):
        change = round(after.difficulty, 1) - was
        if change > 0:
            return tr("The last edit raised it by {by:.1f}, from {was:.1f}.", by=change, was=was)
        return tr("The last edit lowered it by {by:.1f}, from {was:.1f}.", by=-change, was=was)
    if min(before.runs, after.runs) < RUNS:
        return tr("It is too early to say how the last edit moved it.")
    return tr("The last edit made no clear change from {was:.1f}.", was=was)


def harm_shares(rating: Rating) -> dict[str, float]:
    """Each cause's share of the three players' avoidable harm, the worst first."""
    hearts: dict[str, float] = {}
    for player in rating.players.values():
        for cause, lost in player.endangered_by.items():
            hearts[cause] = hearts.get(cause, 0) + lost
    total = sum(hearts.values())
    return {cause: hearts[cause] / total for cause in sorted(hearts, key=lambda c: -hearts[c])}


def shown_cause(rating: Rating, cause: str | None) -> str | None:
    """`cause` if it does any harm in this room, or else None, for all causes."""
    return cause if any(cause in each.endangered_by for each in rating.players.values()) else None


def heat(rating: Rating, cause: str | None) -> dict[Cell, float]:
    """Each cell's share of the harm from one cause, or from all."""
    cause = shown_cause(rating, cause)
    hurts = sum((Counter(each.hurts(cause)) for each in rating.players.values()), Counter[Cell]())
    total = hurts.total()
    return {cell: count / total for cell, count in hurts.items()}


def remark(rating: Rating) -> str | None:
    masher, novice = rating.players[MASHER.name], rating.players[NOVICE.name]
    regular, hearts = rating.regular, rating.hearts
    remarks = {
        tr("The bot gets stuck here, so the figure is too high."): (
            harm_shares(rating).get(STUCK, 0) >= 0.25
        ),
        tr("A masher walks through this."): (
            masher.clear_rate >= 0.95 and masher.danger <= hearts / 4
        ),
        tr("Even the regular mostly dies here."): regular.clear_rate < 0.5,
        tr("Skill does not help: a masher does as well as the regular."): (
            regular.danger > hearts / 4 and masher.danger <= regular.danger
        ),
        tr("A novice mostly dies here."): novice.clear_rate < 0.5,
    }
    due = (text for text, holds in remarks.items() if holds)
    return next(due, None) if rating.runs >= _ENOUGH_RUNS else None
