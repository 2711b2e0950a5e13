import os
from pathlib import Path

import click

from game.cli.shared import PATH, counted, open_campaign, reading, writing
from game.level.campaign_checks import check_campaign
from game.level.packing import gather
from game.level.packs import SUFFIX, SUFFIXES, format_pack, is_pack
from game.level.problems import errors
from game.storage.atomic import write_atomically


@click.command()
@click.argument("folder", type=PATH)
@click.option("-o", "--output", type=PATH, required=True, metavar=f"FILE{SUFFIX}", help="The pack.")
@click.option("--force", is_flag=True, help="Replace the file if it is already there.")
def pack(folder: Path, output: Path, force: bool) -> None:
    """Write a campaign as one file to send."""
    if output.suffix.lower() not in SUFFIXES:
        raise click.BadParameter(f"{output} must end in {SUFFIX}.", param_hint="-o")
    if os.path.lexists(output) and not force:
        remedy = "Choose another name, or pass --force to replace it."
        raise click.ClickException(f"{output} already exists, so nothing was written. {remedy}")
    if os.path.isfile(folder) and not is_pack(folder):
        raise click.ClickException(f"{folder} is one file. Name the campaign's folder.")
    campaign, _ = open_campaign(folder, None)
    with reading(folder):
        data = format_pack(gather(folder, campaign))
    with writing(output, "Choose a folder that exists and that you can write to."):
        write_atomically(output, data)
    click.echo(f"Wrote {output}: {counted(len(campaign.levels), 'room')}.")
    in_rooms = (problem for level in campaign.levels.values() for problem in level.problems)
    if wrong := len(errors([*check_campaign(campaign), *in_rooms])):
        warning = f"it has {counted(wrong, 'error')}, which infame check lists."
        click.echo(f"{output}: warning: {warning}", err=True)
