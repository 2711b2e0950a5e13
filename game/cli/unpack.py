from pathlib import Path

import click

from game.cli.shared import PATH, reading, warn, writing
from game.core.words import tr, trn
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
    with writing(folder, tr("Choose a folder that you can write to.")):
        there = packing.own_files(folder)
        if there and not force:
            message = tr(
                "{folder} already holds {name}, so nothing was written. "
                "Choose another folder, or pass --force.",
                folder=folder,
                name=there[0],
            )
            raise click.ClickException(message)
        packing.unpack(pack, folder)
    click.echo(
        trn(
            "Wrote {count} file in {folder}.",
            "Wrote {count} files in {folder}.",
            len(pack.files),
            folder=folder,
        )
    )
    if kept := [name for name in there if name not in pack.files]:
        warning = trn(
            "kept {count} file that the pack lacks, such as {name}.",
            "kept {count} files that the pack lacks, such as {name}.",
            len(kept),
            name=kept[0],
        )
        warn(folder, warning)
