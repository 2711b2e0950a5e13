"""Released samples of stored files, and how they are read."""

import json
from pathlib import Path

from game.content.content import BUILT_IN
from game.dungeon.progress.hints import stored_hints
from game.dungeon.progress.stores.bests import best_depth
from game.dungeon.progress.stores.ghosts import stored_ghost
from game.dungeon.progress.stores.medal_file import stored_medals
from game.dungeon.progress.stores.saves import recent_saves, stored_save
from game.dungeon.progress.stores.sightings import stored_sightings
from game.dungeon.replay.files import _checksum
from game.storage.preferences.recent import recent_folders
from game.storage.preferences.settings import stored_settings

SAMPLES = Path(__file__).parents[1] / "fixtures" / "stored"


def latest_save(report):
    record = next(recent_saves(report), None)
    return record and stored_save(record.progress_key, BUILT_IN, report).read()


STORES = [
    ("campaigns-1.json", "campaigns.json", lambda report: stored_sightings(report).read()),
    ("settings-1.json", "settings.json", lambda report: stored_settings(report).read()),
    ("hints-1.json", "hints.json", lambda report: stored_hints(report).read()),
    ("bests-1.json", "bests.json", lambda report: best_depth("classic", report)),
    ("recent-1.json", "recent.json", recent_folders),
    ("save-1.json", "saves/bundled.json", latest_save),
    ("save-2.json", "saves/bundled.json", latest_save),
    ("medals-1.json", "medals/some.json", lambda report: stored_medals("some", report).read()),
    ("ghost-1.json", "ghosts/some.json", lambda report: stored_ghost("some", report).read()),
]
"""Each JSON store in the data folder: its sample, its file and its reader."""


def signed(data):
    """A replay's bytes with the checksum put right, as anyone can, if they are still an object."""
    try:
        record = {key: value for key, value in json.loads(data).items() if key != "checksum"}
        return json.dumps(record | {"checksum": _checksum(record)}).encode()
    except (ValueError, AttributeError, RecursionError):
        return data
