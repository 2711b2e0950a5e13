"""Makes build/compiled, a copy of the game with its rules and bot compiled by mypyc.

Each compiled module lies beside its source, and Python prefers it. The checkout is left as it is.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from importlib.metadata import version
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
COMPILED = PROJECT / "build/compiled"
_WORK = PROJECT / "build/mypyc"
_SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")


def compiled_modules() -> dict[str, Path]:
    """Bring the copy up to date, and return its compiled files by their places in it."""
    shutil.rmtree(COMPILED, ignore_errors=True)
    settings = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))
    wheel = settings["tool"]["hatch"]["build"]["targets"]["wheel"]
    places = {package: package for package in wheel["packages"]} | wheel["force-include"]
    for source, place in places.items():
        shutil.copytree(PROJECT / source, COMPILED / place, ignore=lambda *_: ["__pycache__"])
    built = _WORK / _digest()
    if not built.is_dir():
        _compile(built)
    shutil.copytree(built, COMPILED, dirs_exist_ok=True)
    return {file.relative_to(built).as_posix(): file for file in built.rglob(f"*{_SUFFIX}")}


def _compile(built: Path) -> None:
    shutil.rmtree(_WORK, ignore_errors=True)
    unfinished = _WORK / "unfinished"
    command = [sys.executable, HERE / "extensions.py", "-q", "build_ext", "-b", unfinished]
    environment = os.environ | {"MYPY_CACHE_DIR": os.devnull}
    subprocess.run(command, cwd=COMPILED, env=environment, check=True)
    shutil.rmtree(COMPILED / "build")
    unfinished.rename(built)


def _digest() -> str:
    """Of all the game's code, as mypyc builds on the types of modules that it does not compile."""
    files = [HERE / "extensions.py", *sorted(COMPILED.glob("game/**/*.py"))]
    tools = f"{_SUFFIX} {version('mypy')}".encode()
    return hashlib.sha256(b"".join(map(Path.read_bytes, files)) + tools).hexdigest()[:16]


if __name__ == "__main__":
    compiled_modules()
