from functools import partial
from pathlib import Path

import click

from game.cli.sending import packed, warn_of_errors
from game.cli.shared import PATH, refuse_to_replace, require_suffix, warn, writing
from game.core.words import trn
from game.level.formats.packs import SUFFIX, SUFFIXES
from game.storage.atomic import write_atomically


@click.command()
@click.argument("folder", type=PATH)
@click.option("-o", "--output", type=PATH, required=True, metavar=f"FILE{SUFFIX}", help="The pack.")
@click.option("--force", is_flag=True, help="Replace the file if it is already there.")
def pack(folder: Path, output: Path, force: bool) -> None:
    """Write a campaign as one file to send."""
    require_suffix(output, *SUFFIXES)
    if not force:
        refuse_to_replace(output)
    campaign, data = packed(folder, partial(warn, output))
    with writing(output):
        write_atomically(output, data)
    count = len(campaign.levels)
    click.echo(
        trn("Wrote {path}: {count} room.", "Wrote {path}: {count} rooms.", count, path=output)
    )
    warn_of_errors(output, campaign)
