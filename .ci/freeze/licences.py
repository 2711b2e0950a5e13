"""Gathers the licence of everything in a built folder."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from importlib.metadata import packages_distributions
from pathlib import Path

from PyInstaller.log import getLogger

from game.web.archive import licence_of

Entries = Sequence[tuple[str, str, str]]
"""PyInstaller's name, source file and kind for each thing that it collected."""

# What no wheel carries. pytmx's licence is a supplement to the GPL, and asks for a copy of it.
_NOTICES = Path(__file__).with_name("notices")
# Python's own, and those that the notices cover.
_KNOWN_LIBRARY = re.compile(
    r"(lib)?(python|z\b|zlib|ffi|expat|vcruntime|ucrtbase|api-ms-win)", re.I
)


def write_licences(folder: Path, collected: Entries) -> None:
    shutil.copytree(_NOTICES, folder)
    owners = packages_distributions()
    packages = {Path(name).parts[0].partition(".")[0] for name, _, _ in collected}
    names = {owner for package in packages for owner in owners.get(package, ())}
    for name in names | {"infame", "pyinstaller"}:
        (folder / f"{name.lower()}.txt").write_text(licence_of(name), encoding="utf-8")

    places = (sysconfig.get_path("stdlib"), sys.base_prefix)  # The second on Windows.
    python, *_ = (file for place in places for file in Path(place).glob("LICENSE*.txt"))
    shutil.copy(python, folder / "python.txt")

    wheels = Path(sysconfig.get_path("platlib"))
    for name, source, kind in collected:
        borrowed = kind == "BINARY" and not Path(source).is_relative_to(wheels)
        if borrowed and not _KNOWN_LIBRARY.match(Path(name).name):
            getLogger(__name__).warning("Add the licence of %s to %s yourself.", source, folder)
