"""Paths to the user's data folder and to the files that ship with the game."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent
_PACKED = _PACKAGE / "bundled"
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)  # Names that Windows keeps.


def home() -> Path:
    chosen = os.environ.get("INFAME_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("infame", appauthor=False)


def downloads() -> Path:
    """Where a file is put for the user to pass on. `INFAME_HOME` keeps this in one place too."""
    if os.environ.get("INFAME_HOME"):
        return home() / "downloads"
    return platformdirs.user_downloads_path()


def bundled(name: str) -> Path:
    """The `assets` or `levels` folder: inside the package in a wheel, beside it in a checkout."""
    return (_PACKED if _PACKED.is_dir() else _PACKAGE.parent) / name


def bundled_campaigns() -> list[Path]:
    """The folders of the campaigns that come with the game. The first is the game's own."""
    return [bundled("levels"), *sorted((bundled("assets") / "campaigns").glob("[!.]*"))]


def is_installed(folder: Path) -> bool:
    """Whether a folder belongs to an installed copy, where an upgrade would wipe any edit."""
    return folder.resolve().is_relative_to(_PACKED)


def real(path: Path) -> Path:
    """Absolute, with links followed. `Path.resolve` raises on a loop of links."""
    return Path(os.path.realpath(path))


def file_stem(words: str, otherwise: str) -> str:
    """A name that every system allows for a file, made from a title or a person's name."""
    stem = "-".join(re.findall(r"\w+", words))[:50]
    return stem if stem and not _DEVICES.fullmatch(stem) else otherwise


def numbered(stem: str, suffix: str = "") -> Iterator[str]:
    """Names to try until one is free: `stem`, then `stem-2`, `stem-3` and so on."""
    return (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix for n in count(1))


def working_folder() -> Path:
    """The working folder, or the home folder if that has been removed."""
    try:
        return Path.cwd()
    except OSError:
        return Path.home()


def on_disk(name: str) -> str:
    """A name from inside a file, spelt as its UTF-8 bytes, so that it works in an ASCII locale."""
    return os.fsdecode(name.encode(errors="surrogateescape"))
