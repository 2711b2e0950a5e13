"""The folder in a campaign's own where its players' runs are kept. No pack ever reads it."""

import os
from contextlib import suppress
from pathlib import Path

from editor.model.errors import EditorError, writing
from game.core.words import tr
from game.dungeon.runs.files import MOST_BYTES, SUFFIX
from game.level.campaign.packing import refuse_links
from game.storage import file_kinds
from game.storage.atomic import clear_drafts, remove, write_atomically
from game.storage.paths import file_stem, numbered
from game.storage.reading import read_file

RUNS = "runs"
SUFFIXES = (SUFFIX, ".replay")
MOST_FILES = 1000


def holds_runs(path: Path) -> bool:
    """The name counts too, so that a damaged file is called so."""
    kind = file_kinds.kind_at(path)
    return kind in (file_kinds.REPLAY, file_kinds.RUNS) or (
        path.suffix.lower() in SUFFIXES and os.path.isfile(path)
    )


def kept_files(folder: Path) -> list[Path]:
    """The oldest first. Links are left out, as what they lead to may be private."""
    with suppress(OSError):
        paths = [] if (folder / RUNS).is_symlink() else (folder / RUNS).glob("[!.]*")
        own = (p for p in paths if p.suffix.lower() in SUFFIXES and not p.is_symlink())
        return sorted(own, key=lambda path: (path.stat().st_mtime_ns, path.name))[:MOST_FILES]
    return []


def keep_file(folder: Path, name: str, data: bytes) -> Path:
    """Write a new file, called something like `name`. Raises `EditorError`."""
    if len(kept_files(folder)) >= MOST_FILES:
        raise EditorError(
            tr("A campaign keeps up to {most:,} files of runs. Remove some.", most=MOST_FILES)
        )
    paths = (folder / RUNS / each for each in numbered(file_stem(name, RUNS), SUFFIX))
    path = next(path for path in paths if not os.path.lexists(path))
    with writing(path):
        refuse_links(folder, [RUNS])
        path.parent.mkdir(parents=True, exist_ok=True)
        clear_drafts(path.parent.glob(".*"))
        write_atomically(path, data)
    return path


def copy_files(source: Path, folder: Path) -> None:
    """One that cannot be copied is passed over, as it must not stop the rooms from being saved."""
    for path in kept_files(source):
        with suppress(OSError, EditorError):
            keep_file(folder, path.stem, read_file(path, MOST_BYTES))


def remove_file(path: Path) -> None:
    with writing(path):
        remove(path)
