"""The setuptools script that runs mypyc. compiling.py starts it, in its copy of the game."""

import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

PACKAGES = ("game/dungeon/rules", "game/dungeon/bot")
PLAIN = {
    # These do next to nothing in a tick, and their classes are subclassed, pickled or stored.
    *("__init__", "controls", "endless", "events", "inventory", "versions", "world"),
    *("orders", "players", "style", "tasks"),
    # These stop at a search's first answer, and mypyc runs a generator expression to its end.
    *("errands", "lures", "outlook", "switching"),
}

sources = [
    file.as_posix()
    for package in PACKAGES
    for file in sorted(Path(package).rglob("*.py"))
    if file.stem not in PLAIN
]
# What is built must not depend on which libraries are installed. Neither package imports one.
alone = ["--follow-imports=silent", "--no-site-packages", "--ignore-missing-imports"]
extensions = mypycify(
    [*alone, *sources], opt_level="1", debug_level="0", group_name="game.dungeon.compiled"
)
if sys.platform != "win32":
    for extension in extensions:
        # A fused multiply and add rounds once where Python rounds twice, and replays would differ.
        extension.extra_compile_args = [*extension.extra_compile_args, "-ffp-contract=off"]
setup(name="infame", packages=[], ext_modules=extensions)
