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
    # Windows forbids * and ? in file names, so they are always wildcards.
    pattern = argument.replace("[", "[[]")
    return sorted(glob.glob(pattern, recursive=True)) or [argument]  # noqa: PTH207
