"""A file of runs holds figures but no pictures, so a try is watched in the campaign's own."""

from dataclasses import replace

from game.content.content import Content
from game.content.own.declaring import declare
from game.content.own.settings import SETTINGS
from game.level import Room
from game.level.fingerprints import as_played


def with_present_looks(played: Room, now: Room, title: str) -> Content:
    """A content in which `played` has its own figures, and the looks of the room as it is `now`."""
    own = present = now.content.own
    for old in played.content.own.entries:
        # A token that has been renamed is known by its first cell.
        codes = (old.code, *(now[cell] for cell in played.find(old.code)[:1]))
        new = next(filter(None, (present.find(old.kind, code) for code in codes)), old)
        looks = ((each.key, new.get(each.key)) for each in SETTINGS[old.kind] if not each.figure)
        kept = tuple((key, value) for key, value in looks if value is not None)
        own = own.put(replace(old, settings=(*old.settings, *kept)))
    content = declare(own, now.content.undeclared, title).with_boots(played.content.has_boots)
    plays_alike = as_played(played.with_content(content)) == as_played(played)
    return content if plays_alike else played.content
