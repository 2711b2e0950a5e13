"""The part of a campaign's own content that goes into a replay or a save."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from enum import Enum, auto
from typing import Annotated

from msgspec import Meta, Struct

from game.content.content import Content
from game.content.declarations import Declaration, Declarations, Kind, Value
from game.content.own.declaring import MOST_DECLARATIONS, declare
from game.content.own.pictures import MOST_PICTURES
from game.content.own.settings import SETTINGS
from game.core.words import mark
from game.level.formats.picture_files import find_pictures, png_files
from game.level.room import Room
from game.storage.schema import one_of

_NEVER_SHOWN = ("text", "hint")
_MOST_SETTINGS = 50


class Detail(Enum):
    """How much is carried. Each has all that the one before has."""

    FIGURES = auto()
    """Enough to play the rooms."""
    LOOKS = auto()
    """The player, themes, names, colours and the paths of pictures."""
    PICTURES = auto()


class _DeclarationRecord(Struct):
    table: Annotated[str, one_of([kind.value for kind in Kind])]
    key: str
    settings: Annotated[
        dict[str, Value],
        Meta(max_length=_MOST_SETTINGS, description=mark("the settings of one declaration")),
    ]


class ContentRecord(Struct, omit_defaults=True):
    declarations: Annotated[
        list[_DeclarationRecord],
        Meta(
            max_length=MOST_DECLARATIONS,
            description=mark("a list of up to {most} declarations"),
            extra={"most": MOST_DECLARATIONS},
        ),
    ] = []
    pictures: Annotated[
        dict[str, bytes],
        Meta(
            max_length=MOST_PICTURES,
            description=mark("up to {most} pictures in base64"),
            extra={"most": MOST_PICTURES},
        ),
    ] = {}
    boots: bool = False
    """Whether the campaign holds boots, which can decide where a room with pits is entered."""


def encode_content(
    content: Content, rooms: Iterable[Room], detail: Detail, themes: Collection[str] = ()
) -> ContentRecord | None:
    """What `rooms` need of `content`. None if they need nothing of the campaign's own."""
    if not content.own:
        return ContentRecord(boots=True) if content.has_boots else None
    codes = set().union(*(room.used for room in rooms))
    if detail is not Detail.FIGURES:  # The status bar shows these, wherever they were taken.
        codes |= {tile.code for tile in content.bare.tiles.values() if tile.pickup}
    own = replace(content.own, entries=content.own.entries[:MOST_DECLARATIONS])
    own = own.needed_for(codes, themes)
    records = [
        _DeclarationRecord(entry.kind.value, entry.key, _settings(entry, detail))
        for entry in own.entries
        if detail is not Detail.FIGURES or entry.kind is not Kind.PLAYER
    ]
    pictures = png_files(own) if detail is Detail.PICTURES else {}
    record = ContentRecord(records, pictures, content.has_boots)
    return record if records or content.has_boots else None


def decode_content(record: ContentRecord | None, content: Content) -> Content:
    """Only `content.bare` counts, as its own rows may have changed since.

    A stored declaration goes through the same checks and limits as one in `campaign.toml`.
    """
    record = record or ContentRecord()
    own = Declarations(
        tuple(
            Declaration(Kind(each.table), each.key, tuple(each.settings.items()))
            for each in record.declarations
        )
    )
    own = own.with_pictures(find_pictures(own, record.pictures))
    return declare(own, content.bare).with_boots(record.boots)


def _settings(entry: Declaration, detail: Detail) -> dict[str, Value]:
    keys = {
        setting.key
        for setting in SETTINGS[entry.kind]
        if setting.figure or (detail is not Detail.FIGURES and setting.key not in _NEVER_SHOWN)
    }
    return {key: value for key, value in entry.settings if key == "like" or key in keys}
