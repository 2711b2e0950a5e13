"""The campaign folders that were last edited or played."""

from contextlib import suppress
from pathlib import Path

from game.storage.home import home, read_record, write_record

_VERSION = 1
_MOST_RECENT = 8


def recent_folders() -> list[Path]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return [folder for folder in _remembered() if folder.is_dir()]
    return []


def remember(folder: Path) -> None:
    """A list that cannot be read, as from a later release, is left as it is."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        folders = list(dict.fromkeys([folder, *_remembered()]))[:_MOST_RECENT]
        if folder.is_dir():
            write_record(_record(), _VERSION, {"folders": list(map(str, folders))})


def _remembered() -> list[Path]:
    if not _record().exists():
        return []
    return [Path(name) for name in read_record(_record(), _VERSION)["folders"]]


def _record() -> Path:
    return home() / "recent.json"
