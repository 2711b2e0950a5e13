"""The user's data folder, and the small versioned records kept in it."""

import json
import os
from pathlib import Path
from typing import Any

import platformdirs

from game.storage.atomic import write_atomically

Record = dict[str, Any]


def home() -> Path:
    chosen = os.environ.get("INFAME_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("infame", appauthor=False)


def write_record(path: Path, version: int, record: Record) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, json.dumps({"version": version, **record}).encode())


def read_record(path: Path, version: int) -> Record:
    """Raises `OSError`, or `ValueError` if the file is damaged or from a later release."""
    record = json.loads(path.read_bytes())
    if not isinstance(record, dict) or record.get("version") != version:
        raise ValueError(f"it is not in format version {version}")
    return record
