from functools import partial
from pathlib import Path

import click
from msgspec.structs import replace

from game.cli.sending import packed, warn_of_errors
from game.cli.shared import PATH, reading, warn
from game.core.words import tr
from game.storage.preferences.settings import Settings, stored_settings
from game.web.links import format_fragment, player_address


@click.command()
@click.argument("source", type=PATH)
@click.option("--player", metavar="URL", help="Any exported page.  [default: the last one given]")
def link(source: Path, player: str | None) -> None:
    """Print a link that holds a whole campaign.

    SOURCE is a folder or a pack. The link opens it in a page that infame web has made.
    """
    stored = stored_settings(partial(click.echo, err=True))
    if player is None and not (player := (stored.read() or Settings()).player):
        raise click.UsageError(tr("Give --player URL, the address of a page that infame web made."))
    try:
        address = player_address(player)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--player") from error
    campaign, pack = packed(source, partial(warn, source))
    with reading(source):
        click.echo(f"{address}#{format_fragment(pack)}")
    warn_of_errors(source, campaign)
    stored.change(lambda old: replace(old or Settings(), player=address))
