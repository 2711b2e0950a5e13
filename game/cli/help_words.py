"""Translates a command's help, and click's own messages.

Command docstrings and option `help` texts need no `mark`: the catalogue builder finds them itself.
"""

import copy
import inspect
from typing import TypeVar

import click
from click import core, decorators, exceptions, formatting, parser, types

from game.core.words import mark, tr

C = TypeVar("C", bound=click.Command)

# The messages of click's that these commands can show. Any other stays in English.
mark("Usage:")
mark("Options")
mark("Commands")
mark("default: {default}")
mark("required")
mark("Show this message and exit.")
mark("Show the version and exit.")
mark("Try '{command} {option}' for help.")
mark("Error: {message}")
mark("Aborted!")
mark("Missing argument")
mark("Missing option")
mark("No such command {name!r}.")
mark("No such option {name!r}.")
mark("No such option: {name}")  # As click 8.2 and 8.3 word it.
mark("Did you mean {possibility}?")
mark("(Did you mean one of: {possibilities}?)")
mark("(Possible options: {possibilities})")  # As click 8.2 and 8.3 word it.
mark("Got unexpected extra argument ({args})")
mark("Got unexpected extra arguments ({args})")
mark("Option {name!r} does not take a value.")
mark("Option {name!r} requires an argument.")
mark("Invalid value for {param_hint}: {message}")
mark("{value!r} is not one of {choices}.")
mark("{value!r} is not a valid {number_type}.")
mark("{value} is not in the range {range}.")


def translated(command: C) -> C:
    """A translated copy. The original is made on import, before the language is known."""
    twin = copy.copy(command)
    twin.help = tr(inspect.cleandoc(command.help or ""))
    twin.params = [copy.copy(each) for each in command.params]
    for each in twin.params:
        if isinstance(each, click.Option):
            each.help = tr(each.help or "")
    return twin


def translate_click() -> None:
    """Make click use `tr`. By itself it reads only compiled catalogues and ignores our setting."""
    for module in (core, decorators, exceptions, formatting, parser, types):
        vars(module).update(_=tr, ngettext=_one_or_many)


def _one_or_many(one: str, many: str, count: int) -> str:
    """No message listed above contains its count, so each form is translated separately."""
    return tr(one) if count == 1 else tr(many)
