"""Expands `*`, `?` and `~` in a command's arguments, which Windows' shells leave to the program.

Click's own way also expands `[2]` and `$name`, which are ordinary parts of a file's name.
"""

import glob
import os
from collections.abc import Iterable


def expanded(arguments: Iterable[str]) -> list[str]:
    return [name for argument in arguments for name in _names(argument)]


def _names(argument: str) -> list[str]:
    if os.path.lexists(argument):
        return [argument]
    if argument == "~" or argument.startswith(("~/", "~\\")):
        argument = os.path.expanduser(argument)
    # No name on Windows can hold * or ?, so they are never meant as they stand.
    pattern = argument.replace("[", "[[]")
    return sorted(glob.glob(pattern, recursive=True)) or [argument]  # noqa: PTH207
