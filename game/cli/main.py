"""`infame` and its subcommands."""

import click

from game.cli.check import check
from game.cli.convert import convert
from game.cli.generate import generate
from game.cli.labyrinth import labyrinth
from game.cli.play import play, show_title
from game.cli.prove import prove
from game.cli.render import render
from game.cli.replay import watch
from game.cli.shared import HELP, tolerate_any_file_name
from game.cli.simulate import simulate
from game.cli.trivia import trivia


@click.group(invoke_without_command=True, context_settings=HELP)
@click.version_option(package_name="infame")
@click.pass_context
def main(context: click.Context) -> None:
    """Infame, a top-down action dungeon. With no command, opens the title screen.

    Design rooms with infame-editor.
    """
    tolerate_any_file_name()
    if context.invoked_subcommand is None:
        show_title()


for command in (play, check, convert, generate, render, simulate, prove, watch, labyrinth, trivia):
    main.add_command(command)
