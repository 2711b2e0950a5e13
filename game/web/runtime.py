"""The files that every page has, whatever its campaign: Python, the game and their licences.

The large ones are gzipped here and inflated by the page, as not every host compresses them.
"""

import gzip
import hashlib
import io
import sys
import tarfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from game.core.words import tr
from game.storage.atomic import remove, write_atomically
from game.storage.paths import bundled
from game.storage.reading import read_file, read_if_present
from game.storage.reasons import reason
from game.web.archive import LIBRARIES, game_files, library_files, licence_of, needed_of
from game.web.bytecode import compiled
from game.web.downloads import MSGSPEC, PYODIDE, ExportError, Progress, cache_folder, fetched
from game.web.zips import unzipped, zipped

LICENCES = "licences.txt"
_AS_THEY_COME = {
    "pyodide.bin": "pyodide.mjs",
    "emscripten.bin": "pyodide.asm.mjs",
    "python.bin": "pyodide.asm.wasm",
}
_NOTICES = Path(__file__).with_name("notices")
_KEPT_IN_CACHE = 24


def runtime_files(progress: Progress) -> dict[str, bytes]:
    """Raises `ExportError`."""
    if getattr(sys, "frozen", False):  # The standalone folder carries them ready made.
        return {path.name: read_file(path) for path in bundled("runtime").glob("[!.]*")}
    try:
        return _built(progress)
    except OSError as error:
        message = tr(
            "The page cannot be prepared in {folder} ({reason}). "
            "Set INFAME_CACHE to a folder that you can write to.",
            folder=cache_folder(),
            reason=reason(error),
        )
        raise ExportError(message) from error


def _built(progress: Progress) -> dict[str, bytes]:
    pyodide = _untarred(fetched(PYODIDE, progress))
    wheel = unzipped(fetched(MSGSPEC, progress))
    msgspec = {name: data for name, data in wheel.items() if name.endswith((".py", ".so"))}
    modules = {
        "stdlib.bin": needed_of(unzipped(pyodide["python_stdlib.zip"])),
        "game.bin": game_files() | library_files() | msgspec,
    }
    task = tr("Preparing the page")
    files = {LICENCES: _licences(wheel)}
    for done, (name, sources) in enumerate(modules.items()):
        progress(task, done / (len(modules) + 1))
        source = zipped(sources)
        bytecode = _gzipped("bytecode", source, lambda data: compiled(data, pyodide))
        files[name] = bytecode or _gzipped("plain", source, bytes)
    files |= {name: _gzipped("plain", pyodide[own], bytes) for name, own in _AS_THEY_COME.items()}
    progress(task, 1)
    return files


def _untarred(data: bytes) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        members = ((each.name, archive.extractfile(each)) for each in archive)
        return {Path(name).name: file.read() for name, file in members if file}


def _gzipped(form: str, source: bytes, convert: Callable[[bytes], bytes | None]) -> bytes:
    """`source` converted and compressed, from the cache if it is there. Empty if it cannot be."""
    recipe = PYODIDE.sha256.encode() + read_file(Path(__file__).with_name("zips.py"))
    digest = hashlib.sha256(recipe + source).hexdigest()[:32]
    path = cache_folder() / f"{form}-{digest}.page-part"
    if data := read_if_present(path):
        with suppress(OSError):
            path.touch()  # Those that were used last are kept.
        return data
    if (converted := convert(source)) is None:
        return b""
    write_atomically(path, data := gzip.compress(converted, 7, mtime=0))
    with suppress(OSError):  # Another export may be removing them too.
        by_age = sorted(path.parent.glob("*.page-part"), key=lambda each: -each.stat().st_mtime)
        for old in by_age[_KEPT_IN_CACHE:]:
            remove(old)
    return data


def _licences(msgspec: Mapping[str, bytes]) -> bytes:
    texts = {name: licence_of(name) for name in ("infame", *LIBRARIES)}
    [texts["msgspec"]] = (text.decode() for name, text in msgspec.items() if "/licenses/" in name)
    texts |= {path.stem: read_file(path).decode() for path in sorted(_NOTICES.glob("*.txt"))}
    sections = (f"{name}\n{'=' * len(name)}\n\n{text.strip()}\n" for name, text in texts.items())
    return "\n\n".join(sections).encode("utf-8-sig")  # A host may not name the encoding.
