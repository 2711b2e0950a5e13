import os
from functools import partial
from pathlib import Path

import click

from game.cli.shared import (
    PATH,
    open_campaign,
    reading,
    refuse_to_replace,
    require_suffix,
    warn,
    writing,
)
from game.core.words import tr, trn
from game.dungeon.sharing import make_pack
from game.level.campaign.checks import check_campaign
from game.level.formats.packs import SUFFIX, SUFFIXES, is_pack
from game.level.problems import errors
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
    if os.path.isfile(folder) and not is_pack(folder):
        message = tr("{path} is one file. Name the campaign's folder.", path=folder)
        raise click.ClickException(message)
    campaign, _ = open_campaign(folder, None)
    with reading(folder):
        data = make_pack(folder, campaign, partial(warn, output))
    with writing(output):
        write_atomically(output, data)
    count = len(campaign.levels)
    click.echo(
        trn("Wrote {path}: {count} room.", "Wrote {path}: {count} rooms.", count, path=output)
    )
    in_rooms = (problem for level in campaign.levels.values() for problem in level.problems)
    if wrong := len(errors([*check_campaign(campaign), *in_rooms])):
        warning = trn(
            "it has {count} error, which infame check lists.",
            "it has {count} errors, which infame check lists.",
            wrong,
        )
        warn(output, warning)
