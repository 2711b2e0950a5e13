"""The random id that a campaign carries in its folder and in its packs."""

import hashlib
import json
import os
import secrets
from pathlib import Path
from typing import Annotated, NamedTuple
from unicodedata import normalize

from msgspec import Meta

from game.core.words import mark
from game.level.manifest import Manifest
from game.storage.paths import real
from game.storage.schema import InvalidDataError, LaterReleaseError, Record, encode, load
from game.storage.text import UnreadableError, read_limited

ID_FILE = ".infame-id.json"
LONGEST_ID_FILE = 1000
_HEX = mark("up to 32 of the digits 0 to 9 and a to f")


class CampaignId(Record, frozen=True):
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{1,32}\Z", description=_HEX)]
    former: Annotated[str, Meta(pattern=r"\A[0-9a-f]{0,32}\Z", description=_HEX)] = ""
    """The campaign's `name_digest` when it got this id. Empty for a copy or a remix."""


class Source(NamedTuple):
    """What a folder or a pack says about which campaign it holds."""

    id: CampaignId | None = None
    is_pack: bool = False
    checked: bool = False
    """Whether Infame made the pack, and so checked that its id is not from a copied folder."""
    origin: str = ""
    """For a pack: what release 0.2 used in place of a missing title."""


def new_id(former: str = "") -> CampaignId:
    return CampaignId(secrets.token_hex(16), former)


def parse_id(data: bytes) -> CampaignId | None:
    """None if it is damaged. The campaign is then recognised by its rooms."""
    try:
        return load(data, CampaignId)
    except (InvalidDataError, LaterReleaseError):
        return None


def read_id(folder: Path) -> CampaignId | None:
    try:
        return parse_id(read_limited(folder / ID_FILE, LONGEST_ID_FILE))
    except UnreadableError:
        return None


def new_id_file() -> dict[str, bytes]:
    """A new id file, by its name, which makes a copy or a remix a separate campaign."""
    return {ID_FILE: encode(new_id())}


def name_digest(manifest: Manifest, origin: str = "") -> str:
    """A hash of the title (or else `origin`) and the author. It was a pack's id in release 0.2."""
    words = (manifest.title or origin, manifest.author or "")
    plain = [normalize("NFC", " ".join(text.split())).casefold() for text in words]
    return hashlib.sha256(json.dumps(plain).encode()).hexdigest()[:16]


def folder_origin(folder: Path) -> str:
    """The `origin` that release 0.2 gave to an untitled pack of this folder."""
    return hashlib.sha256(os.fsencode(real(folder))).hexdigest()[:16]
