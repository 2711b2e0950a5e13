from pathlib import Path

import click

from game.cli.shared import PATH, counted, reading, writing
from game.level import packing
from game.level.packs import read_pack


@click.command()
@click.argument("file", type=PATH)
@click.argument("folder", type=PATH)
@click.option("--force", is_flag=True, help="Replace the files of a campaign that is in FOLDER.")
def unpack(file: Path, folder: Path, force: bool) -> None:
    """Write the campaign in a pack or a ZIP into a folder."""
    with reading(file):
        pack = read_pack(file)
    with writing(folder, "Choose a folder that you can write to."):
        there = packing.own_files(folder)
        if there and not force:
            cause = f"{folder} already holds {there[0]}, so nothing was written."
            raise click.ClickException(f"{cause} Choose another folder, or pass --force.")
        packing.unpack(pack, folder)
    click.echo(f"Wrote {counted(len(pack.files), 'file')} in {folder}.")
    if kept := [name for name in there if name not in pack.files]:
        warning = f"kept {counted(len(kept), 'file')} that the pack lacks, such as {kept[0]}."
        click.echo(f"{folder}: warning: {warning}", err=True)
