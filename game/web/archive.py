"""Chooses what the page's Python gets: the game, its assets and its libraries."""

import re
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path

from game.level.formats.packs import is_own_file
from game.storage.paths import bundled
from game.storage.reading import read_file

# Files go by their kind, so that whatever else lies in a checkout stays out of a public page.
ASSETS = (
    "sheets/*.png",
    "sheets/index.json",
    "languages/*.po",
    "questions/*.txt",
    "campaigns/*/level_*.csv",
    "campaigns/*/campaign.toml",
    "campaigns/*/art/*.png",
)
LIBRARIES = ("beautifulsoup4", "platformdirs", "polib", "pypng", "tomlkit", "typing-extensions")
# The larger parts of the standard library that no page can need.
_UNUSED = re.compile(
    r"(_pyrepl|_pydatetime|argparse|bdb|configparser|doctest|ftplib|http|imaplib|mailbox"
    r"|multiprocessing|optparse|pdb|pickletools|plistlib|poplib|profile|pstats|pydoc|smtplib"
    r"|socketserver|sqlite3|tarfile|tomllib|trace|unittest|wsgiref|xml|xmlrpc|zoneinfo)[./]"
)
_DESKTOP_ONLY = (
    "game/cli/",
    "game/tiled/",
    "game/ui/platform/desktop/",
    "game/art/truetype.py",
    "game/art/rooms/png_export.py",
)
_PACKAGE = Path(__file__).parents[1]
_LICENCE_FILE = re.compile("LICEN[CS]E|COPYING|NOTICE|AUTHORS")


def game_files() -> dict[str, bytes]:
    """By their paths in a checkout."""
    assets, levels = bundled("assets"), bundled("levels")
    found = [
        *((_PACKAGE.parent, path) for path in _PACKAGE.rglob("*.py")),
        *((assets.parent, path) for pattern in ASSETS for path in assets.glob(pattern)),
        *((levels.parent, path) for path in levels.iterdir() if is_own_file(path.name)),
        *((levels.parent, path) for path in levels.glob("art/*.png")),
    ]
    paths = {path.relative_to(top).as_posix(): path for top, path in found}
    return {
        name: read_file(path)
        for name, path in paths.items()
        if not name.startswith(_DESKTOP_ONLY) and "/." not in name
    }


def needed_of(stdlib: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: data for name, data in stdlib.items() if not _UNUSED.match(name)}


def library_files() -> dict[str, bytes]:
    """The installed modules of the libraries, which are all pure Python."""
    return {
        file.as_posix(): read_file(Path(file.locate()))
        for name in LIBRARIES
        for file in distribution(name).files or ()
        if file.suffix == ".py" and file.parts[0] != ".."
    }


def licence_of(name: str) -> str:
    """The licence of an installed package."""
    package = distribution(name)
    texts = [
        read_file(Path(file.locate())).decode()
        for file in package.files or ()
        if file.parts[0].endswith(".dist-info") and _LICENCE_FILE.match(file.name)
    ]
    return "\n\n".join(texts or [package.metadata["license"]])  # arcade's is in its metadata.
