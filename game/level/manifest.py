"""A campaign's title, author, story and final room, and each room's settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from game.content.content import BUILT_IN, Content
from game.content.declarations import Declarations
from game.content.own.declaring import declare
from game.content.tiles import Tile
from game.core.words import trc
from game.level.problems import ContentProblem, Problem

MANIFEST = "campaign.toml"
LONGEST_NAME = 1000
LONGEST_STORY = 2000
LONGEST_ROOM_TEXT = 2000


class RoomSettings(NamedTuple):
    """What the manifest says of one room."""

    name: str | None = None
    theme: str | None = None
    text: str | None = None


@dataclass(frozen=True)
class Manifest:
    title: str | None = None
    final: int | None = None
    names: Mapping[int, str] = field(default_factory=dict)
    author: str | None = None
    intro: str | None = None
    ending: str | None = None
    themes: Mapping[int, str] = field(default_factory=dict)
    """As written, so that a misspelt one stays with its room. `theme_of` gives the one in use."""
    texts: Mapping[int, str] = field(default_factory=dict)
    remix_of: str | None = None
    """The title and author of the campaign that this one was made from."""
    content: Content = BUILT_IN

    @property
    def own(self) -> Declarations:
        return self.content.own

    @property
    def problems(self) -> list[Problem]:
        """One for each wrong declaration."""
        return [
            ContentProblem("bad-content", f"{MANIFEST}: {fault}", entry=fault.entry)
            for fault in self.content.faults
        ]

    def with_own(self, own: Declarations) -> "Manifest":
        """With these declarations in place of its own. Rooms must then be given its `content`."""
        return replace(self, content=declare(own, self.content.undeclared, self.title or ""))

    def theme_of(self, number: int) -> str:
        chosen = self.themes.get(number, "").strip().lower()
        return chosen if chosen in self.content.themes else self.content.theme_by_number(number)

    def translated(self, text: str) -> str:
        """One of its texts in the player's language. Only bundled campaigns have translations."""
        return trc(self.title, text) if self.title else text

    def said_by(self, sign: Tile, number: int) -> str:
        """What a sign in that room says, as it was written."""
        return sign.text if sign.text.strip() else self.texts.get(number, "")

    def room(self, number: int) -> RoomSettings:
        return RoomSettings(self.names.get(number), self.themes.get(number), self.texts.get(number))

    def with_room(self, number: int, room: RoomSettings) -> "Manifest":
        def put(table: Mapping[int, str], value: str | None) -> dict[int, str]:
            return (
                {**table, number: value} if value else {n: table[n] for n in table if n != number}
            )

        names, themes, texts = map(put, (self.names, self.themes, self.texts), room)
        return replace(self, names=names, themes=themes, texts=texts)

    def without(self, number: int) -> "Manifest":
        return self.with_room(number, RoomSettings())

    def copied(self, source: int, target: int) -> "Manifest":
        """With the theme and text of room `source` given to `target`, but not its name."""
        settings = self.moved_settings(self.room(source), source, target)
        return self.with_room(target, settings._replace(name=None))

    def moved(self, moves: Mapping[int, int]) -> "Manifest":
        """After each room of `moves` takes its new number."""
        result = replace(
            self, final=None if self.final is None else moves.get(self.final, self.final)
        )
        for old in moves:
            result = result.without(old)
        for old, new in moves.items():
            result = result.with_room(new, self.moved_settings(self.room(old), old, new))
        return result

    def moved_settings(self, room: RoomSettings, old: int, new: int) -> RoomSettings:
        """The settings with which room `old` looks the same under the number `new`."""
        usual = self.content.theme_by_number
        return room if room.theme or usual(old) == usual(new) else room._replace(theme=usual(old))
