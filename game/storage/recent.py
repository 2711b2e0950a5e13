"""The campaign folders that were last edited or played."""

import os
from pathlib import Path

from game.storage.home import Record, home
from game.storage.json_store import JsonStore, Report, typed

_MOST_RECENT = 8


def recent_folders(report: Report) -> list[Path]:
    return list(filter(os.path.isdir, _stored(report).read() or []))


def remember(folder: Path, report: Report) -> None:
    if os.path.isdir(folder):
        _stored(report).change(lambda old: [*dict.fromkeys([folder, *(old or [])])][:_MOST_RECENT])


def _stored(report: Report) -> JsonStore[list[Path]]:
    return JsonStore(home() / "recent.json", 1, _decode, _encode, report)


def _decode(record: Record) -> list[Path]:
    return list(map(Path, typed(record, "folders", list)))


def _encode(folders: list[Path]) -> Record:
    return {"folders": list(map(str, folders))}
