"""The setuptools script that runs mypyc. compiling.py starts it, in its copy of the game."""

import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

# These do next to nothing in a tick, and their classes are subclassed, pickled or stored.
PLAIN_RULES = ("__init__", "controls", "endless", "events", "inventory", "versions", "world")
# What the bot does on every tick. Its planning stops at a search's first answer, and is left out
# because mypyc runs a generator expression to its end.
BOT = ("bot", "dashes", "dodging", "fighting", "navigation", "perception", "steering")

rules = sorted(Path("game/dungeon/rules").rglob("*.py"))
sources = [file.as_posix() for file in rules if file.stem not in PLAIN_RULES]
sources += [f"game/dungeon/bot/{name}.py" for name in BOT]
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
