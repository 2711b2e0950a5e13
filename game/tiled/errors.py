"""Why a map gives no room."""

from collections.abc import Mapping
from pathlib import Path


class TiledError(Exception):
    """A map cannot be read. The message names the file, the place and the remedy."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(path, reason)
        self.path = path
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}"


class UnknownTilesError(TiledError):
    """Some tiles stand for no token. `counts` has the number of cells that show each gid."""

    def __init__(self, path: Path, reason: str, counts: Mapping[int, int]) -> None:
        super().__init__(path, reason)
        self.counts = dict(counts)


class MapError(Exception):
    """A cause and its remedy, before `read_map` adds the file's name. Never leaves this package."""
