"""Finds the key under which a campaign's progress is stored.

A campaign that is surely one seen before gets its key. One that is only probably a corrected
version gets a new key and a copy of the progress, so a wrong guess overwrites nothing.
"""

import hashlib
import secrets
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from game.core.words import tr
from game.dungeon.progress.stores.bests import copy_best_times
from game.dungeon.progress.stores.medal_file import stored_medals
from game.dungeon.progress.stores.saves import (
    bundled_keys,
    copy_save,
    recent_saves,
    stored_name,
    stored_save,
)
from game.dungeon.progress.stores.sightings import (
    Sighting,
    ids_differ,
    is_earlier_version,
    is_same,
    is_still_there,
    row_checksums,
    sighting_of,
    stored_sightings,
)
from game.dungeon.replay.records import decode_rooms
from game.level.campaign.campaign import Campaign
from game.level.fingerprints import shape_digest
from game.level.formats.campaign_id import ID_FILE, CampaignId, folder_origin, name_digest, new_id
from game.storage.atomic import write_atomically
from game.storage.json_store import Report, not_saved
from game.storage.paths import home, real
from game.storage.reading import read_file
from game.storage.schema import InvalidDataError, dump
from game.storage.text import UnreadableError


def progress_key(place: Path, campaign: Campaign, report: Report) -> str:
    """The key of the campaign that was loaded from `place`. Also records where it was seen."""
    if key := bundled_keys().get(real(place)):
        return key
    stored, new = stored_sightings(report), sighting_of(place, campaign)
    known = stored.read() or []
    taken = {old.key for old in known}
    former = _former_key(place, campaign)
    seen = _candidates(known, new)
    if not (same := next((old for old in seen if is_same(old, new)), None)):
        released = _candidates(_from_released_saves(new, campaign, former, taken, report), new)
        same = next((old for old in released if is_same(old, new)), None)
        seen += released
    new = replace(new, key=same.key if same else _new_key(new, taken))
    if not new.rooms or new in known:
        return new.key
    if not same:
        if earlier := next((old for old in seen if is_earlier_version(old, new)), None):
            copy_save(earlier.key, new.key, report)
            _copy_results(earlier.key, new.key, report)
        elif former and former not in taken and _has_results_of(former, campaign, report):
            _copy_results(former, new.key, report)
    stored.change(lambda now: _with_sighting(now or [], new))
    return new.key


def id_for_sending(folder: Path, campaign: Campaign, report: Report) -> CampaignId | None:
    """The folder's id. It is given one if it has none, or has that of a folder it was copied from.

    None if the folder cannot keep one. Raises `UnreadableError` if its id file is damaged.
    """
    if real(folder) in bundled_keys():
        return None
    own = campaign.source.id
    if not own and (folder / ID_FILE).exists():
        message = tr(
            "{name} is damaged. Put it back from a backup, or delete it and friends may lose "
            "their progress.",
            name=ID_FILE,
        )
        raise UnreadableError(message)
    key, stored = progress_key(folder, campaign, report), stored_sightings(report)
    holders = (old for old in stored.read() or [] if own and old.id == own and not old.is_pack)
    first = next((old for old in holders if old.key == key or is_still_there(old)), None)
    if own and (first is None or first.key == key):
        return own
    own = new_id("" if own else name_digest(campaign.manifest, folder_origin(folder)))
    with suppress(OSError):
        dump(own, folder / ID_FILE)
        new = replace(sighting_of(folder, campaign), key=key, id=own)
        stored.change(lambda now: _with_sighting(now or [], new))
        return own
    return None


def _candidates(known: list[Sighting], new: Sighting) -> list[Sighting]:
    """The sightings whose id does not rule out `new`. The likeliest and latest come first."""
    others = {old.key for old in known if ids_differ(old, new)}
    rooms = set(new.rooms)

    def likeness(old: Sighting) -> tuple[bool, bool, int]:
        at_home = not new.is_pack and old.place == new.place
        return at_home, old.checked and new.checked, len(rooms.intersection(old.rooms))

    return sorted((old for old in known if old.key not in others), key=likeness)[::-1]


def _with_sighting(known: list[Sighting], new: Sighting) -> list[Sighting]:
    """A pack and a ZIP of the same rooms share a key, and each keeps its own sighting."""
    for index, old in enumerate(known):
        if (old.key, old.checked) == (new.key, new.checked):
            return [*known[:index], new, *known[index + 1 :]]
    return [*known, new]


def _new_key(new: Sighting, taken: set[str]) -> str:
    """A key made from the campaign itself, so it is found again if the sightings are lost."""
    facts = new.id.id if new.id and (new.checked or not new.is_pack) else (new.name, new.rooms)
    place = "" if new.is_pack else new.place
    key = hashlib.sha256(ascii((facts, place)).encode()).hexdigest()[:32]
    return secrets.token_hex(16) if key in taken else key


def _former_key(place: Path, campaign: Campaign) -> str | None:
    """The key that releases 0.1 and 0.2 gave it: a folder's path, or a digest of a pack's name."""
    source = campaign.source
    if source.id and not source.id.former:
        return None
    if not source.is_pack:
        return str(real(place))
    sent_as = source.id.former if source.id and source.checked else None
    return f"pack:{sent_as or name_digest(campaign.manifest, source.origin)}"


def _from_released_saves(
    new: Sighting, campaign: Campaign, former: str | None, taken: set[str], report: Report
) -> list[Sighting]:
    """Saves that no sighting accounts for. They hold only the rooms visited, and no title."""
    found = []
    for save in recent_saves(report):
        key, place = save.progress_key, str(save.folder)
        is_pack = key.startswith("pack:")
        if key not in {*taken, *bundled_keys().values()} and (key == former or not is_pack):
            with suppress(InvalidDataError):  # It is reported when its own campaign reads it.
                visits = sorted(decode_rooms(save.rooms, campaign.content).items())
                rooms = row_checksums(visit.room for _, visit in visits if not visit.generated)
                found.append(
                    Sighting(key=key, place=place, is_pack=is_pack, name=new.name, rooms=rooms)
                )
    return found


def _has_results_of(former: str, campaign: Campaign, report: Report) -> bool:
    """Whether the times and medals under a former key are this campaign's, and not another's."""
    book = stored_medals(stored_name(former), report).read()
    reached = book.reached if book else {}
    if any(shape_digest(level.room) in reached for level in campaign.levels.values()):
        return True
    save = stored_save(former, campaign.content, report).read()
    return not (save or (reached and campaign.source.is_pack))


def _copy_results(old: str, new: str, report: Report) -> None:
    """Copy best times, medals and ghosts between keys. Nothing that `new` has is replaced."""
    copy_best_times(old, new, report)
    source, target = stored_name(old), stored_name(new)
    if book := stored_medals(source, report).read():
        stored_medals(target, report).change(lambda own: own or book)
    for ghost in (home() / "ghosts" / source).glob("*.json"):
        copy = home() / "ghosts" / target / ghost.name
        try:
            copy.parent.mkdir(exist_ok=True)
            if not copy.exists():
                write_atomically(copy, read_file(ghost))
        except OSError as error:
            report(not_saved(copy, error))
