from pathlib import Path

import click

from game.cli.shared import PATH, reading, warn, writing
from game.core.words import tr, trn
from game.level.campaign import packing
from game.level.campaign.loading import load_campaign
from game.level.formats.campaign_id import ID_FILE, read_id
from game.level.formats.packs import read_pack
from game.storage.backups import back_up
from game.storage.paths import on_disk
from game.storage.schema import encode


@click.command()
@click.argument("file", type=PATH)
@click.argument("folder", type=PATH)
@click.option("--force", is_flag=True, help="Replace the campaign that is in FOLDER.")
@click.option("--keep-id", is_flag=True, help="It is your own: friends keep their progress.")
def unpack(file: Path, folder: Path, force: bool, keep_id: bool) -> None:
    """Write the campaign in a pack or a ZIP into a folder."""
    with reading(file):
        pack = read_pack(file)
    with writing(folder, tr("Choose a folder that you can write to.")):
        there = packing.own_files(folder)
        in_the_way = there or packing.in_the_way(folder, pack.files)
        if in_the_way and not force:
            message = tr(
                "{folder} already holds {name}, so nothing was written. "
                "Choose another folder, or pass --force.",
                folder=folder,
                name=in_the_way[0],
            )
            raise click.ClickException(message)
        changes: dict[str, bytes | None] = dict.fromkeys(there) | dict(pack.files)
        if read_id(folder) != (packed := pack.source.id):
            changes[ID_FILE] = encode(packed) if packed and keep_id else None
        packing.refuse_links(folder, changes)
        backup = back_up(folder, {on_disk(name): data for name, data in changes.items()})
        packing.write_files(folder, changes)
    click.echo(
        trn(
            "Wrote {count} file in {folder}.",
            "Wrote {count} files in {folder}.",
            len(pack.files),
            folder=folder,
        )
    )
    for note in load_campaign(file).notes:
        if note.code == "misnamed-file":
            warn(file, tr("A file is left out. {problem}", problem=note))
    if backup:
        click.echo(tr("What was replaced is kept in {folder}.", folder=backup))
