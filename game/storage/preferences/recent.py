"""The campaign folders and packs that were last edited or played."""

import os
from pathlib import Path

from game.storage.json_store import JsonStore, Report
from game.storage.paths import home
from game.storage.schema import Record

_MAX_RECENT = 8


class _Recent(Record, frozen=True):
    folders: list[str]


def recent_folders(report: Report) -> list[Path]:
    return list(filter(os.path.exists, _stored(report).read() or []))


def remember(folder: Path, report: Report) -> None:
    if os.path.lexists(folder):
        _stored(report).change(lambda old: [*dict.fromkeys([folder, *(old or [])])][:_MAX_RECENT])


def _stored(report: Report) -> JsonStore[list[Path]]:
    return JsonStore(
        home() / "recent.json",
        _Recent,
        from_record=lambda record: list(map(Path, record.folders)),
        to_record=lambda folders: _Recent(list(map(str, folders))),
        report=report,
    )
