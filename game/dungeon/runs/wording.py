"""Sentences about players' runs that the command and the editor share."""

from game.core.words import tr, trn
from game.dungeon.runs.figures import Journey


def describe_journey(journey: Journey) -> str:
    level = journey.stopped_in
    if journey.won:
        return tr("Won.")
    if level is None:
        return tr("Has not won.")
    if journey.has_changed:
        return tr("Stopped in level {level}, since changed.", level=level)
    return tr("Stopped in level {level}.", level=level)


def describe_elsewhere(tries: int) -> str:
    return trn(
        "{count} try was at a generated or deleted room.",
        "{count} tries were at generated or deleted rooms.",
        tries,
    )
