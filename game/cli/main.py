"""`infame` and its subcommands."""

from importlib import import_module

import click

from game.cli.commands.play import show_title
from game.cli.help_words import translated
from game.cli.shared import HELP
from game.cli.terminal import Program


class _LazyGroup(Program, click.Group):
    """Imports each command only when it is needed, from the module of the same name."""

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in self.commands:
            return None
        command: click.Command = getattr(import_module(f"game.cli.commands.{name}"), name)
        return translated(command)


@click.group(cls=_LazyGroup, invoke_without_command=True, context_settings=HELP)
@click.version_option(package_name="infame")
@click.pass_context
def main(context: click.Context) -> None:
    """Infame, a top-down action dungeon. With no command, opens the title screen.

    Design rooms with infame-editor.
    """
    if context.invoked_subcommand is None:
        show_title()


_GAMES = ("play", "labyrinth", "trivia")
_TOOLS = ("check", "convert", "generate", "render", "simulate", "prove", "suggest", "replay")
for name in (*_GAMES, *_TOOLS, "pack", "unpack", "web", "link", "runs"):
    main.add_command(click.Command(name))
