"""Moving about the user's folders, for the game's folder page and the editor's file dialog."""

import os
import re
import sys
from pathlib import Path
from string import ascii_uppercase

from game.core.words import tr
from game.storage.file_kinds import ZIP, kind_at
from game.storage.paths import real
from game.storage.reasons import reason

_QUOTED = re.compile("[\"'\u201c\u2018](.+)[\"'\u201d\u2019]")
# Only files with such names are opened to check, as opening one in a cloud folder downloads it.
_MAY_BE_A_PACK = re.compile(r"[^.]*|.*\.(infame|zip).*|.*\.(txt|bin|dat)")


class FolderBrowser:
    def __init__(self, start: Path, suffix: str | tuple[str, ...] = ()) -> None:
        """It lists folders, and the files that end in `suffix`. ".zip" also lists a renamed ZIP."""
        self._suffixes = suffix
        self.enter(next(folder for folder in (start, *start.parents) if os.path.isdir(folder)))

    def enter(self, folder: Path) -> None:
        self.folder, self.error = folder, ""
        self.parent = folder.parent if folder.parent != folder else None
        try:
            paths = sorted((p for p in folder.iterdir() if p.name[0] != "."), key=_natural_order)
        except OSError as error:
            paths = []
            self.error = tr("This folder cannot be opened: {reason}.", reason=reason(error))
        # Windows' drives have no common parent, so each drive's root lists the others.
        others = [] if self.parent else [drive for drive in drives() if drive != folder]
        self.folders = [*others, *filter(os.path.isdir, paths)]
        self.files = [path for path in filter(self._is_listed, paths) if not os.path.isdir(path)]

    def _is_listed(self, path: Path) -> bool:
        name = path.name.lower()
        if name.endswith(self._suffixes):
            return True
        worth_a_look = ".zip" in self._suffixes and _MAY_BE_A_PACK.fullmatch(name)
        return bool(worth_a_look) and kind_at(path) is ZIP

    def resolve(self, typed: str) -> Path:
        """A path that was typed: absolute, from the home folder, or from this one.

        Windows' "Copy as path" puts it in quotes, and so does dropping a file on a terminal.
        """
        typed = typed.strip()
        if (quoted := _QUOTED.fullmatch(typed)) and not os.path.lexists(self.folder / typed):
            typed = quoted[1]
        return self.folder / os.path.expanduser(typed)

    def enter_typed(self, typed: str) -> bool:
        """Enter the folder at a typed path, and return whether it exists."""
        if found := os.path.isdir(path := self.resolve(typed)):
            self.enter(real(path))
        return found


def drives() -> list[Path]:
    if sys.platform == "win32":
        import ctypes

        present = ctypes.windll.kernel32.GetLogicalDrives()
        return [
            Path(f"{name}:\\") for bit, name in enumerate(ascii_uppercase) if present >> bit & 1
        ]
    return []


def name_of(folder: Path) -> str:
    """A folder's name, or the whole path of a drive's root, which has no name."""
    return folder.name or str(folder)


def _natural_order(path: Path) -> str:
    """Sorts level_2 before level_10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(8), path.name.lower())
