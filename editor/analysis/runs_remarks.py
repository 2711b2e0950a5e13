"""Says in plain words where people and the bot disagree about a room."""

from statistics import median

from game.core.ticks import seconds
from game.core.words import tr, trn
from game.dungeon.analysis.rating import PlayerRating
from game.dungeon.analysis.wording import the
from game.dungeon.runs.figures import RoomRuns
from game.dungeon.runs.playing import Ending

_CLEAR_GAP = 0.4  # A share of tries.
_LEAST_DELAY = seconds(5)
_LEAST_HARM = 1  # Hearts a try.


def remarks(room: RoomRuns, novice: PlayerRating) -> list[str]:
    """The weightiest first. The novice is new to the room, so only first visits are compared."""
    if not (first := room.first_time).tries:
        return []
    found = [_on_stops(room, novice), _on_deaths(first, novice), _on_time(first, novice)]
    return [*filter(None, [*found, _on_harm(first, novice)])]


def _on_stops(room: RoomRuns, novice: PlayerRating) -> str | None:
    if not room.stops or novice.clear_rate < 0.75:
        return None
    return trn(
        "{count} player stopped here, though the novice gets through.",
        "{count} players stopped here, though the novice gets through.",
        len(room.stops),
    )


def _on_deaths(room: RoomRuns, novice: PlayerRating) -> str | None:
    people = room.endings[Ending.DIED] / len(room.tries)
    bot = sum(not (each.cleared or each.is_stuck) for each in novice.trials) / len(novice.trials)
    is_easier = bot - people >= _CLEAR_GAP and room.endings[Ending.CLEARED]
    if people - bot < _CLEAR_GAP and not is_easier:
        return None
    return tr(
        "People die in {people:.0%} of tries, the novice in {bot:.0%}.", people=people, bot=bot
    )


def _on_time(room: RoomRuns, novice: PlayerRating) -> str | None:
    """Failed tries count on both sides."""
    if not (clears := sum(each.cleared for each in novice.trials)):
        return None
    bot = sum(each.ticks for each in novice.trials) / clears
    people = median(sum(each.result.ticks for each in own) for own in room.by_player.values())
    if people < max(2 * bot, bot + _LEAST_DELAY):
        return None
    return tr("People take {times:.0f} times as long here as the novice.", times=people / bot)


def _on_harm(room: RoomRuns, novice: PlayerRating) -> str | None:
    for cause, hearts in room.hurt_by.items():
        row = room.room and room.room.content.tokens.get(cause)
        if row and hearts >= max(_LEAST_HARM, 3 * novice.hurt_by.get(cause, 0)):
            return tr("People lose far more than the novice to {cause}.", cause=the(row))
    return None
