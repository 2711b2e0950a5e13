"""Builds dist/infame, a folder that runs with no Python. See docs/installing.md.

Its rules and bot are compiled, unless the command ends with `-- --plain`.
"""

import sys
import tomllib
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

HERE = Path(SPECPATH)
PROJECT = HERE.parents[1]
sys.path[:0] = [str(HERE), str(HERE.with_name("compiled")), str(PROJECT)]

from compiling import compiled_modules
from licences import write_licences

from game.art.sheets import frames
from game.web.runtime import runtime_files

settings = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))
as_in_a_wheel = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
data = [(PROJECT / source, place) for source, place in as_in_a_wheel.items()]
for name in ("infame", "arcade", "pyglet"):  # For --version and crash logs.
    [file] = [file for file in distribution(name).files if file.name == "METADATA"]
    data.append((file.locate(), str(file.parent)))

# For infame web, which here has neither the sources to make a page from nor the means to download.
runtime = Path(workpath, "runtime")
runtime.mkdir(exist_ok=True)
for name, content in runtime_files(lambda *_: None).items():
    (runtime / name).write_bytes(content)
    data.append((runtime / name, "game/bundled/runtime"))
data.append((PROJECT / "game/web/page", "game/web/page"))

analysis = Analysis(
    [HERE / "start.py"],
    pathex=[PROJECT],
    datas=data,
    # Commands and enemies' minds are imported by name, where PyInstaller cannot see.
    hiddenimports=collect_submodules("game", on_error="raise"),
    hookspath=[HERE],
    module_collection_mode={"pytmx": "py"},  # It is under the LGPL, so it must be replaceable.
    excludes=[
        # Optional imports of libraries, which would bring in the development tools.
        *("mypy", "pytest", "setuptools", "pygments", "rich", "numpy", "tkinter"),
        # Unused, and each is large or needs a native library with a licence of its own.
        *("ssl", "_ssl", "readline", "sqlite3", "curses", "_bz2", "_lzma", "_zstd", "_decimal"),
        *("_uuid", "PIL._avif", "zstandard._cffi"),
        # Fedora's Python has no SHA-256 but OpenSSL's.
        *(["_hashlib"] if find_spec("_sha2") or find_spec("_sha256") else []),
    ],
)
# An older copy of these would be loaded in place of the system's, and break its graphics driver.
binaries = [entry for entry in analysis.binaries if not entry[0].startswith(("libstdc++", "libgcc_s"))]

# PyInstaller cannot read the imports of a compiled module, so it has been shown the sources.
compiled = {} if "--plain" in sys.argv else compiled_modules()
replaced = {place.partition(".")[0].replace("/", ".") for place in compiled}
pure = [entry for entry in analysis.pure if entry[0] not in replaced]
binaries += [(place, str(file), "EXTENSION") for place, file in compiled.items()]

windows_only = {}
if sys.platform == "win32":
    icon = Path(workpath) / "icon.ico"
    frames("infame/down")[0].resize((256, 256), 0).save(icon)
    # The commands need a console. It is hidden only if it was opened for us, as by a double click.
    windows_only = {"icon": str(icon), "hide_console": "hide-early"}

modules = PYZ(pure)
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, **windows_only)
    for name in settings["project"]["scripts"]
]
COLLECT(*programs, binaries, analysis.datas, name="infame")
collected = [*analysis.pure, *binaries, *analysis.datas]
write_licences(Path(DISTPATH) / "infame" / "licences", collected)
