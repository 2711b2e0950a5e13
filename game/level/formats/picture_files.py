"""Finds the pictures that a campaign's declarations name, in its folder or among packed files."""

import os
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from pathlib import Path

import png

from game.content.declarations import Declarations, Unread
from game.content.own.pictures import ALL_PICTURES, LONGEST_PICTURE, MOST_PICTURES
from game.storage.paths import on_disk
from game.storage.reading import TooLongError, read_file

_MOST_NAMES = 10_000
Pictures = dict[str, bytes | Unread]


def read_pictures(own: Declarations, folder: Path) -> Pictures:
    """For `own.with_pictures`. Nothing outside the folder is opened."""
    return _within_limits(own, partial(_read, folder))


def find_pictures(own: Declarations, files: Mapping[str, bytes]) -> Pictures:
    """As `read_pictures`, from files that are keyed by their paths in the campaign."""
    return _within_limits(own, lambda path: files.get(matching(path, files)))


def png_files(own: Declarations) -> dict[str, bytes]:
    """The pictures to send. A file of another kind may be private, and is left out."""
    return {path: data for path, data in own.files.items() if data.startswith(png.signature)}


def locate(folder: Path, path: str) -> Path:
    """The file that a `picture_path` means, in whichever letter case. It may not exist."""
    for part in on_disk(path).split("/"):
        if not os.path.lexists(folder / part):
            part = matching(part, _names_in(folder))
        folder /= part
    return folder


def matching(wanted: str, names: Iterable[str]) -> str:
    """The name that Windows or macOS would take for `wanted`, or else `wanted` itself."""
    plain = folded(wanted)
    alike = sorted(name for name in names if folded(name) == plain)
    return alike[0] if alike and wanted not in alike else wanted


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _names_in(folder: Path) -> list[str]:
    try:
        with os.scandir(folder) as entries:
            return [entry.name for entry in islice(entries, _MOST_NAMES)]
    except OSError:
        return []


def _read(folder: Path, path: str) -> bytes | Unread | None:
    try:
        file = Path(os.path.realpath(locate(folder, path)))
        if not file.is_relative_to(os.path.realpath(folder)):
            return Unread.OUTSIDE
        return read_file(file, LONGEST_PICTURE)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except TooLongError:
        return Unread.TOO_LONG
    except OSError:
        return Unread.UNREADABLE


def _within_limits(own: Declarations, read: Callable[[str], bytes | Unread | None]) -> Pictures:
    pictures: Pictures = {}
    total = 0
    for count, path in enumerate(own.picture_paths):
        data = read(path) if count < MOST_PICTURES and total <= ALL_PICTURES else Unread.TOO_MANY
        if isinstance(data, bytes):
            total += len(data)
            data = data if total <= ALL_PICTURES else Unread.TOO_MANY
        if data is not None:
            pictures[path] = data
    return pictures
