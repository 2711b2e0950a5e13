"""Names and prunes the files in the data folder that hold what can be worked out again."""

import os
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path

import game
from game.level.fingerprints import short_digest
from game.storage.atomic import remove
from game.storage.paths import home

_MOST_FILES = 2000
_PACKAGES_THAT_PLAY = ("core", "content", "level", "dungeon")


def cache_path(folder: str, key: object) -> Path:
    """Named after the game's code as well as `key`, so that the file can never be stale."""
    return home() / folder / f"{short_digest((key, code_digest()))}.json"


def keep_latest(folder: Path) -> None:
    if len(files := list(folder.iterdir())) > _MOST_FILES:
        for old in sorted(files, key=os.path.getmtime)[: -_MOST_FILES * 9 // 10]:
            remove(old)


@cache
def code_digest() -> str:
    """Of the rules and the bot. A built folder has them in its executable, and not as source."""
    root, program = Path(game.__file__).parent, Path(sys.executable).stat()
    files = sorted(file for name in _PACKAGES_THAT_PLAY for file in (root / name).rglob("*.py"))
    source = sha256(b"".join(map(Path.read_bytes, files))).hexdigest()
    return short_digest((source, program.st_size, program.st_mtime))
