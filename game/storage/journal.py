"""Changing several files of one folder, all or nothing.

The journal holds each file before and after. Writing it is the moment of commitment: whoever next
reads the folder and finds it there finishes the job.
"""

import base64
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from game.storage.atomic import write_atomically

JOURNAL = ".infame-journal.json"
_VERSION = 1
# A folder can come from anyone, so its journal may name only a campaign's own files.
_OWN_FILE = re.compile(r"[^/\\:]+\.csv|campaign\.toml", re.IGNORECASE)


def change_together(folder: Path, changes: Mapping[str, bytes | None]) -> None:
    """Give each named file its new bytes, or remove it. On an `OSError` nothing has changed."""
    before = {name: _content(folder / name) for name in changes}
    files = {name: [_pack(before[name]), _pack(after)] for name, after in changes.items()}
    write_atomically(folder / JOURNAL, json.dumps({"version": _VERSION, "files": files}).encode())
    try:
        for name, after in changes.items():
            _put(folder / name, after)
    except OSError:
        # If undoing fails too, the journal stays and the change is finished later.
        for name, content in before.items():
            _put(folder / name, content)
        (folder / JOURNAL).unlink(missing_ok=True)
        raise
    (folder / JOURNAL).unlink(missing_ok=True)


def finish_changes(folder: Path) -> str | None:
    """Complete a change that was cut short, if there is one. Says why if that cannot be done."""
    try:
        text = (folder / JOURNAL).read_bytes()
    except OSError:
        return None
    try:
        journal = json.loads(text)
        if journal["version"] != _VERSION or not all(map(_OWN_FILE.fullmatch, journal["files"])):
            raise ValueError("it is not one that this version wrote")
        files = {folder / name: list(map(_unpack, pair)) for name, pair in journal["files"].items()}
        for path, (before, after) in files.items():
            if not path.is_symlink() and _content(path) == before:  # Else it is newer work.
                _put(path, after)
        with suppress(FileNotFoundError):
            (folder / JOURNAL).unlink()
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        return (
            f"A change to several files was cut short and cannot be finished ({error}). "
            f"Make the folder writable, or check the rooms and delete {JOURNAL}."
        )
    return None


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _put(path: Path, content: bytes | None) -> None:
    if content is None:
        path.unlink(missing_ok=True)
    elif content != _content(path):
        write_atomically(path, content)


def _pack(content: bytes | None) -> str | None:
    return None if content is None else base64.b64encode(content).decode()


def _unpack(text: str | None) -> bytes | None:
    return None if text is None else base64.b64decode(text)
