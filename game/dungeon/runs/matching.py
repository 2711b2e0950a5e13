"""Matches tries to a campaign, which may have been edited since they were played."""

from collections.abc import Mapping
from pathlib import Path

from game.core.words import tr
from game.dungeon.progress.renumbering import numbers_now
from game.dungeon.rules.room_state import Visit
from game.dungeon.runs.tries import Runs
from game.level.campaign.campaign import Campaign
from game.level.fingerprints import outline, shape_digest
from game.level.room import CELLS, INNER, Room
from game.storage.text import UnreadableError

_ROOMS_COMPARED = 100
_INNER = frozenset(INNER)


def require_same_campaign(path: Path, runs: Runs, campaign: Campaign) -> None:
    """Raises `UnreadableError` if the `runs` from `path` were played in another."""
    if not _is_of(runs, campaign):
        if runs.title:
            cause = tr('It is from another campaign, "{title}".', title=runs.title[:60])
        else:
            cause = tr("It is from another campaign.")
        raise UnreadableError(f"{path}: {cause} {tr('Open it with that one.')}")


def numbers_of(visits: Mapping[int, Visit], campaign: Campaign) -> dict[int, int]:
    """As `numbers_now`, but quick if rooms have only been repainted, as after most edits."""
    levels = campaign.levels

    def has_stayed(number: int, visit: Visit) -> bool:
        if number not in levels:
            return visit.generated
        old, room = shape_digest(visit.room), levels[number].room
        if shape_digest(room) == old:
            return True
        elsewhere = (shape_digest(level.room) == old for level in levels.values())
        return room.exits == visit.room.exits and not any(elsewhere)

    if all(has_stayed(*each) for each in visits.items()):
        return {number: number for number in visits}
    return numbers_now(visits, campaign)


def _is_of(runs: Runs, campaign: Campaign) -> bool:
    """Ids decide. Without them it takes the title, or a room that has at most been retouched."""
    if runs.campaign_id and campaign.source.id:
        return runs.campaign_id == campaign.source.id.id
    title = " ".join((campaign.manifest.title or "").split())
    if title and title == runs.title:
        return True
    played = set(map(outline, {each.shape: each.visit.room for each in runs.tries}.values()))
    if any(outline(level.room) in played for level in campaign.levels.values()):
        return True
    if title and runs.title:
        return False
    rooms = {each.number: each.visit.room for each in runs.tries if each.number in campaign.levels}
    pairs = [*rooms.items()][:_ROOMS_COMPARED]
    return any(_is_retouched(room, campaign.levels[number].room) for number, room in pairs)


def _is_retouched(old: Room, new: Room) -> bool:
    """Whether one has most of what is painted on the other's floor."""
    painted = [
        {each for each in zip(CELLS, outline(room), strict=True) if each[1] and each[0] in _INNER}
        for room in (old, new)
    ]
    return 2 * len(painted[0] & painted[1]) > min(map(len, painted))
