"""Runs in the page. The logs of a player's tries, as files within a progress file."""

import re
from collections.abc import Mapping
from itertools import accumulate
from pathlib import Path

from game.core.words import tr
from game.dungeon.runs.files import parse_runs
from game.dungeon.runs.log import PARTS, Sender
from game.storage.atomic import write_atomically
from game.storage.json_store import Report, not_saved
from game.storage.paths import home
from game.storage.reading import MEBIBYTE
from game.storage.schema import InvalidDataError, load

FOLDER = "tries"
_SENDER = "sender.json"
# So that the progress file stays within its own limits. Escaping can double the bytes.
_MOST_BYTES, _MOST_PARTS = 12 * MEBIBYTE, 10_000
# The first digit is 0, to leave numbers for the parts that are still to be played.
_PATH = re.compile(rf"{FOLDER}/(\w{{1,32}})/(0\d{{7}}-[0-9a-f]{{8}}\.runs|sender\.json)", re.ASCII)


def files_of_tries() -> list[Path]:
    """Each campaign's sender, and the latest parts of the logs that fit."""
    parts = home().glob(f"{FOLDER}/*/{PARTS}")
    latest = sorted(parts, key=lambda part: (part.stat().st_mtime, part.name), reverse=True)
    totals = accumulate(part.stat().st_size for part in latest[:_MOST_PARTS])
    kept = (part for part, total in zip(latest, totals, strict=False) if total <= _MOST_BYTES)
    return sorted([*kept, *home().glob(f"{FOLDER}/*/{_SENDER}")])


def add_tries(name: str, text: str, folders: Mapping[str, str], report: Report) -> None:
    """Add one of those files. `folders` has the name here of a campaign that had another there.

    Raises `InvalidDataError`, `LaterReleaseError` or `UnreadableError`, and then adds nothing.
    """
    if not (match := _PATH.fullmatch(name)):
        raise InvalidDataError(tr("it is another kind of file"))
    path = home() / FOLDER / folders.get(match[1], match[1]) / match[2]
    data, is_sender = text.encode(errors="replace"), path.name == _SENDER
    # A part only ever grows, so the longer of two copies holds all of the other.
    if path.exists() and (is_sender or path.stat().st_size >= len(data)):
        return
    if is_sender:
        load(text, Sender)
    else:
        parse_runs(data)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)
    except OSError as error:
        report(not_saved(path, error))
