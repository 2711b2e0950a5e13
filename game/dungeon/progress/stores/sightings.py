"""The campaigns that have been opened on this computer, and whether two are the same one."""

import zlib
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from msgspec import Struct

from game.level.campaign.campaign import Campaign
from game.level.campaign.loading import load_campaign
from game.level.fingerprints import outline
from game.level.formats.campaign_id import CampaignId, name_digest
from game.level.room import HEIGHT, WIDTH, Room
from game.storage.json_store import JsonStore, Report
from game.storage.paths import home, real
from game.storage.schema import Record

_MOST_ROOMS = 300
_ROWS_ALIKE = 7
"""A room that keeps this many of its rows has been retouched, and not replaced."""


class Sighting(Struct, frozen=True, kw_only=True):
    """A folder or a pack as it was when it was opened."""

    key: str = ""
    """What its save, best times and medals are stored under."""
    id: CampaignId | None = None
    place: str
    is_pack: bool
    checked: bool = False
    """Whether it is a pack that Infame wrote, whose id is enough to go by."""
    name: str
    """A digest of its title and author."""
    titled: bool = False
    rooms: tuple[str, ...]
    """Each room as the checksums of its rows, without its exit numbers."""


class _Sightings(Record, frozen=True):
    campaigns: list[Sighting]


def stored_sightings(report: Report) -> JsonStore[list[Sighting]]:
    path = home() / "campaigns.json"
    return JsonStore(path, _Sightings, lambda record: record.campaigns, _Sightings, report)


def sighting_of(place: Path, campaign: Campaign) -> Sighting:
    return Sighting(
        id=campaign.source.id,
        place=str(real(place)),
        is_pack=campaign.source.is_pack,
        checked=campaign.source.checked,
        name=name_digest(campaign.manifest),
        titled=bool(campaign.manifest.title),
        rooms=row_checksums(level.room for level in campaign.levels.values()),
    )


def row_checksums(rooms: Iterable[Room]) -> tuple[str, ...]:
    def checksums(values: tuple[str, ...]) -> str:
        rows = (values[y * WIDTH : (y + 1) * WIDTH] for y in range(HEIGHT))
        return " ".join(f"{zlib.crc32(ascii(row).encode()) & 0xFFFF:04x}" for row in rows)

    return tuple(checksums(outline(room)) for room in islice(rooms, _MOST_ROOMS))


def ids_differ(old: Sighting, new: Sighting) -> bool:
    """Whether their ids show that they are two campaigns.

    One with no id may have been given one since, unless the other is a copy or a remix, which
    always had its own.
    """
    if old.id and new.id:
        return old.id != new.id
    return any(each.id and not each.id.former for each in (old, new))


def is_same(old: Sighting, new: Sighting) -> bool:
    """Whether they surely share their progress. Their ids must not differ."""
    if old.is_pack != new.is_pack:
        return False
    same_id = bool(old.id and new.id)
    unchanged = (same_id or old.name == new.name) and sorted(old.rooms) == sorted(new.rooms)
    if new.is_pack:
        return unchanged or (old.checked and new.checked)
    if _is_same_folder(old.place, new.place):
        return _is_edit_of(old, new)
    return (same_id or unchanged) and not is_still_there(old)


def is_earlier_version(old: Sighting, new: Sighting) -> bool:
    """Whether `new` is probably `old` corrected. Their ids must not differ."""
    return (
        old.is_pack == new.is_pack
        and (bool(old.id and new.id) or old.name == new.name)
        and 2 * len(set(old.rooms).intersection(new.rooms)) > len(set(old.rooms))
        and (old.is_pack or not is_still_there(old))
    )


def is_still_there(old: Sighting) -> bool:
    """Whether the campaign is still where it was seen. If so, one like it elsewhere is a copy."""
    there = sighting_of(Path(old.place), load_campaign(Path(old.place)))
    return bool(there.rooms) and not ids_differ(old, there) and _is_edit_of(old, there)


def _is_edit_of(old: Sighting, new: Sighting) -> bool:
    """Whether a folder still holds the same campaign, perhaps edited, and not another one."""
    if (old.id and new.id) or (old.titled and old.name == new.name):
        return True
    return not set(old.rooms).isdisjoint(new.rooms) or any(
        sum(map(str.__eq__, before.split(), after.split())) >= _ROWS_ALIKE
        for before, after in zip(old.rooms, new.rooms, strict=False)
    )


def _is_same_folder(one: str, other: str) -> bool:
    try:
        return one == other or Path(one).samefile(other)  # Letter case may not count.
    except (OSError, ValueError):
        return False
