"""What a campaign declares, as it was written. Wrong declarations are kept, so nothing is lost."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

# Valid on every system, as it is unpacked there. Windows reserves names such as CON, and drops a
# dot or a space from the end of one, so this also refuses "..".
_PORTABLE_NAME = re.compile(
    r'(?!(con|prn|aux|nul|com\d|lpt\d) *(\.|\Z))[^:*?"<>|]{1,100}(?<![. ])', re.IGNORECASE
)


class Kind(Enum):
    """Each value is the name of a table in `campaign.toml`."""

    ENEMY = "enemies"
    TILE = "tiles"
    THEME = "custom_themes"
    PLAYER = "player"


class Unusable(NamedTuple):
    """A value that no setting takes, such as a list or a date."""

    toml: str


Value = str | int | float | bool | Unusable


@dataclass(frozen=True)
class Declaration:
    kind: Kind
    key: str
    """As written. The player has none."""
    settings: tuple[tuple[str, Value], ...] = ()
    _flags: tuple[bool, ...] = field(init=False, repr=False)
    """Python takes `true` and 1 for equal, but only one of them is right for a setting."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "_flags", tuple(type(v) is bool for _, v in self.settings))

    @property
    def code(self) -> str:
        """The code of its token, or the name of its theme."""
        return canonical(self.kind, self.key)

    @property
    def like(self) -> str | None:
        """The code or the name that it says it is like."""
        written = self.get("like")
        return canonical(self.kind, written) if isinstance(written, str) else None

    @property
    def heading(self) -> str:
        return f"{self.kind.value}.{self.key}" if self.key else self.kind.value

    @property
    def picture(self) -> str | None:
        """Its picture's path, if it has one that stays inside the folder."""
        written = self.get("picture")
        return picture_path(written) if isinstance(written, str) else None

    def get(self, key: str) -> Value | None:
        return dict(self.settings).get(key)

    def put(self, key: str, value: Value | None) -> "Declaration":
        """With one setting changed, or removed by None."""
        settings = {**dict(self.settings), key: value}
        return replace(self, settings=tuple((k, v) for k, v in settings.items() if v is not None))


class Unread(Enum):
    """Why a picture's bytes were not taken."""

    OUTSIDE = auto()
    TOO_LONG = auto()
    TOO_MANY = auto()
    UNREADABLE = auto()


@dataclass(frozen=True)
class Declarations:
    entries: tuple[Declaration, ...] = ()
    pictures: tuple[tuple[str, bytes | Unread], ...] = field(default=(), repr=False)
    """By their `picture_path`, in order. One that is missing is left out."""

    def __post_init__(self) -> None:
        """The kinds are put in order, as a file does not keep the order in which they were made."""
        entries = sorted(self.entries, key=lambda entry: list(Kind).index(entry.kind))
        object.__setattr__(self, "entries", tuple(entries))

    def __bool__(self) -> bool:
        return bool(self.entries)

    @property
    def picture_paths(self) -> list[str]:
        """Those that the entries name, whether or not there are such files."""
        return list(dict.fromkeys(filter(None, (entry.picture for entry in self.entries))))

    @property
    def files(self) -> dict[str, bytes]:
        """The pictures that were read."""
        return {path: data for path, data in self.pictures if isinstance(data, bytes)}

    def find(self, kind: Kind, key: str = "") -> Declaration | None:
        code = canonical(kind, key)
        return next((each for each in self.entries if (each.kind, each.code) == (kind, code)), None)

    def put(self, entry: Declaration, old: Declaration | None = None) -> "Declarations":
        """With `entry` in the place of `old`, or of the one with its code, or else at the end."""
        old = old or self.find(entry.kind, entry.key)
        if old not in self.entries:
            return replace(self, entries=(*self.entries, entry))
        return replace(self, entries=tuple(entry if e == old else e for e in self.entries))

    def without(self, entry: Declaration) -> "Declarations":
        return replace(self, entries=tuple(each for each in self.entries if each != entry))

    def with_pictures(self, pictures: Mapping[str, bytes | Unread]) -> "Declarations":
        """With these added to its pictures, of which it keeps only those that an entry names."""
        known = {**dict(self.pictures), **pictures}
        named = sorted(path for path in self.picture_paths if path in known)
        return replace(self, pictures=tuple((path, known[path]) for path in named))

    def needed_for(self, codes: Iterable[str], themes: Iterable[str] = ()) -> "Declarations":
        """Only the player, the entries for these tokens and themes, and those they are like."""
        wanted = {(Kind.PLAYER, ""), *((Kind.THEME, name) for name in themes)}
        wanted |= {(kind, code) for code in set(codes) for kind in (Kind.ENEMY, Kind.TILE)}
        while True:
            kept = tuple(each for each in self.entries if (each.kind, each.code) in wanted)
            likes = {(each.kind, each.like) for each in kept if each.like}
            if likes <= wanted:
                return replace(self, entries=kept).with_pictures({})
            wanted |= likes


NOTHING_DECLARED = Declarations()


def canonical(kind: Kind, key: str) -> str:
    return key.strip().lower() if kind is Kind.THEME else key.strip().upper()


def picture_path(written: str) -> str | None:
    """A path as "art/wolf.png", however it was typed. None if it is no PNG file in the folder."""
    path = posixpath.normpath(unicodedata.normalize("NFC", written).strip().replace("\\", "/"))
    inside = path.isprintable() and all(map(_PORTABLE_NAME.fullmatch, path.split("/")))
    return path if inside and path.lower().endswith(".png") else None
