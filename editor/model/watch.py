"""Notices that another program has changed a campaign's files."""

import os
from contextlib import suppress
from pathlib import Path

from game.level.formats.picture_files import locate
from game.level.manifest import MANIFEST

_FILES_A_POLL = 200
_Stamp = tuple[int, int]


class FolderWatch:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.pictures: list[str] = []
        """The paths of the campaign's pictures, which are watched too."""
        self._read: dict[str, _Stamp] = {}
        self._polled: dict[str, _Stamp] = {}
        self._folder_stamp: _Stamp | None = None
        self._polls_to_skip = 0

    def mark_read(self) -> list[str]:
        """Call just before reading the folder. Returns the names of the campaign's files."""
        self._read = self._polled = self._listing()
        return list(self._read)

    def has_changed(self, shown: Path) -> bool:
        """A change counts once two polls in a row agree, so that a file is not read mid-write.

        A large folder is listed less often, unless files come or go, or the `shown` one changes.
        """
        self._polls_to_skip -= 1
        stamps = (_stamp(self._folder), _stamp(shown))
        quiet = self._polled is self._read and stamps == (
            self._folder_stamp,
            self._read.get(shown.name),
        )
        if quiet and self._polls_to_skip >= 0:
            return False
        previous, listing = self._polled, self._listing()
        self._polled = self._read if listing == self._read else listing
        return previous == listing != self._read

    def _listing(self) -> dict[str, _Stamp]:
        listing, self._folder_stamp = {}, _stamp(self._folder)
        with suppress(OSError), os.scandir(self._folder) as entries:
            for entry in entries:
                if entry.name.lower().endswith((".csv", MANIFEST)) and (stamp := _stamp(entry)):
                    listing[entry.name] = stamp
        for path in self.pictures:
            if stamp := _stamp(locate(self._folder, path)):
                listing[path] = stamp
        self._polls_to_skip = len(listing) // _FILES_A_POLL
        return listing


def _stamp(file: Path | os.DirEntry[str]) -> _Stamp | None:
    try:
        status = file.stat()
    except OSError:  # Some editors lock a file with a link to nowhere.
        return None
    return status.st_mtime_ns, status.st_size
