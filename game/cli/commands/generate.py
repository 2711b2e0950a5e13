from pathlib import Path

import click

from game.cli.shared import PATH, writing
from game.core.dice import fresh_seed
from game.core.words import tr, trn
from game.level import generate_room
from game.level.campaign.loading import load_campaign
from game.level.formats.csv_text import format_room
from game.level.formats.level_file import file_name
from game.level.tokens import LAST_LEVEL
from game.storage.atomic import destination, write_atomically
from game.storage.backups import back_up


@click.command()
@click.argument("folder", type=PATH)
@click.option(
    "--count",
    type=click.IntRange(1, LAST_LEVEL + 1),
    default=10,
    show_default=True,
    metavar="K",
    help="How many rooms.",
)
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same rooms.")
@click.option("--force", is_flag=True, help="Replace levels that are already there.")
def generate(folder: Path, count: int, seed: int | None, force: bool) -> None:
    """Write generated rooms 0 to K - 1 into FOLDER."""
    seed = fresh_seed() if seed is None else seed
    taken = {n: level.path for n, level in load_campaign(folder).levels.items() if n < count}
    if taken and not force:
        message = tr(
            "{path} already exists, so nothing was written. "
            "Choose another folder, or pass --force to replace it.",
            path=taken[min(taken)],
        )
        raise click.ClickException(message)
    remedy = tr("Choose a folder that you can write to.")
    with writing(folder, remedy):
        folder.mkdir(parents=True, exist_ok=True)
    targets = [taken.get(number, folder / file_name(number)) for number in range(count)]
    for target in targets:
        with writing(target, remedy):
            destination(target)  # Refuse a link before any room is replaced.
    rooms = {t.name: format_room(generate_room(n, seed)).encode() for n, t in enumerate(targets)}
    with writing(folder, remedy):
        backup = back_up(folder, rooms)
    for target in targets:
        with writing(target, remedy):
            write_atomically(target, rooms[target.name])
    click.echo(
        trn(
            "Wrote {count} room to {folder} with seed {seed}.",
            "Wrote {count} rooms to {folder} with seed {seed}.",
            count,
            folder=folder,
            seed=seed,
        )
    )
    if backup:
        click.echo(tr("What was replaced is kept in {folder}.", folder=backup))
