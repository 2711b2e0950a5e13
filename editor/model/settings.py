"""The settings that depend on unsaved rooms, and so are saved only with them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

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
        if before != after and isinstance(after, Mapping):
            changed = {number: after.get(number) for number, _ in before.items() ^ after.items()}
            values[name] = _updated(getattr(manifest, name), changed)
        elif before != after:
            values[name] = after
    return replace(manifest, **values)


def _updated(table: Mapping[int, str], changed: Mapping[int, str | None]) -> dict[int, str]:
    return {number: entry for number, entry in {**table, **changed}.items() if entry is not None}
