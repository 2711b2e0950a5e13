"""The settings that depend on unsaved rooms, and so are saved only with them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from game.content.declarations import Declaration, Declarations, Kind
from game.level.manifest import Manifest, RoomSettings


@dataclass(frozen=True)
class UnsavedSettings:
    final: tuple[int | None] | None = None
    rooms: Mapping[int, RoomSettings] = field(default_factory=dict)

    @classmethod
    def between(cls, stored: Manifest, shown: Manifest) -> "UnsavedSettings":
        final = None if shown.final == stored.final else (shown.final,)
        return cls(final, {number: shown.room(number) for number in differing_rooms(stored, shown)})

    def __bool__(self) -> bool:
        return bool(self.final or self.rooms)

    def over(self, stored: Manifest) -> Manifest:
        shown = with_rooms(stored, self.rooms)
        return replace(shown, final=self.final[0]) if self.final else shown


def differing_rooms(one: Manifest, other: Manifest) -> set[int]:
    tables = (one.names, other.names), (one.themes, other.themes), (one.texts, other.texts)
    return {number for a, b in tables if a != b for number, _ in a.items() ^ b.items()}


def with_rooms(manifest: Manifest, rooms: Mapping[int, RoomSettings]) -> Manifest:
    if not rooms:
        return manifest
    names, themes, texts = (
        _updated(table, {number: room[index] for number, room in rooms.items()})
        for index, table in enumerate((manifest.names, manifest.themes, manifest.texts))
    )
    return replace(manifest, names=names, themes=themes, texts=texts)


def merged(manifest: Manifest, old: Manifest, new: Manifest) -> Manifest:
    """`manifest`, with each setting and each room's entry that differs between the other two."""
    values: dict[str, Any] = {}
    for name, after in vars(new).items():
        before = getattr(old, name)
        if name == "content":
            own = _merged_own(manifest.own, old.own, new.own)
            values[name] = (
                manifest.content if own == manifest.own else manifest.with_own(own).content
            )
        elif before != after and isinstance(after, Mapping):
            changed = {number: after.get(number) for number, _ in before.items() ^ after.items()}
            values[name] = _updated(getattr(manifest, name), changed)
        elif before != after:
            values[name] = after
    return replace(manifest, **values)


def says_the_same(one: Manifest, other: Manifest) -> bool:
    """Whether they differ only in the order of their declarations, or in pictures."""

    def declared(manifest: Manifest) -> object:
        return {place: dict(entry.settings) for place, entry in _by_place(manifest.own).items()}

    return replace(one, content=other.content) == other and declared(one) == declared(other)


def _merged_own(own: Declarations, old: Declarations, new: Declarations) -> Declarations:
    """If one declaration goes and another comes, that is a renaming."""
    held, before, after = map(_by_place, (own, old, new))
    gone = [place for place in before if place not in after]
    for place, entry in after.items():
        source = gone.pop() if gone and place not in before else place
        was, now = before.get(source), held.get(source)
        if was == entry:
            continue
        if was and now:
            changed = (key for key, _ in (*was.settings, *entry.settings))
            values = {key: entry.get(key) for key in changed if _differs(was, entry, key)}
            entry = replace(now, key=entry.key)
            for key, value in values.items():
                entry = entry.put(key, value)
        own = own.put(entry, now)
    for place in held.keys() & gone:
        own = own.without(held[place])
    return own


def _differs(one: Declaration, other: Declaration, key: str) -> bool:
    return repr(one.get(key)) != repr(other.get(key))  # Python takes 1 and true for equal.


def _by_place(own: Declarations) -> dict[tuple[Kind, str], Declaration]:
    return {(entry.kind, entry.key): entry for entry in own.entries}


def _updated(table: Mapping[int, str], changed: Mapping[int, str | None]) -> dict[int, str]:
    return {number: entry for number, entry in {**table, **changed}.items() if entry is not None}
