import re
from functools import partial
from pathlib import Path

import click

from game.cli.shared import PATH, refuse_to_replace, warn, writing
from game.cli.terminal import echo_file
from game.content.content import Content
from game.content.tiles import FLOOR
from game.core.words import tr
from game.level import Cell, Room
from game.level.campaign.single_room import manifest_in, read_in_folder
from game.level.formats.csv_text import format_room
from game.level.tokens import explain_unknown, is_known, normalise, quote
from game.storage.atomic import write_atomically
from game.storage.file_kinds import XML_OR_JSON, kind_at
from game.tiled import GID_BITS
from game.tiled.errors import TiledError, border_warning

_TILE = re.compile(r"\s*([0-9]{1,10})\s*=(.*)")
_CROP = re.compile(r"\s*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*")


def _tiles(pairs: tuple[str, ...], content: Content) -> dict[int, str]:
    wrong = partial(click.BadParameter, param_hint="'--tile'")
    tiles: dict[int, str] = {}
    for pair in pairs:
        parts = _TILE.fullmatch(pair)
        if parts is None:
            raise wrong(tr("{text} is not GID=TOKEN, as in 30=W.", text=quote(pair)))
        gid, token = int(parts[1]) & GID_BITS, normalise(parts[2], content)
        if not is_known(token, content):
            raise wrong(explain_unknown(token, content))
        if gid == 0 and token != FLOOR:
            raise wrong(tr("gid 0 is an empty cell, which is always floor."))
        if tiles.setdefault(gid, token) != token:
            raise wrong(tr("gid {gid} is given two tokens. Keep one.", gid=gid))
    return tiles


def _crop(_context: click.Context, _option: object, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    parts = _CROP.fullmatch(text)
    if parts is None:
        raise click.BadParameter(
            tr("{text} is not a column and a row, as in 0,0.", text=quote(text))
        )
    return int(parts[1]), int(parts[2])


@click.command()
@click.argument("source", type=PATH)
@click.argument("target", type=PATH)
@click.option(
    "--tile",
    "pairs",
    multiple=True,
    metavar="GID=TOKEN",
    help="What a tile of the map stands for. An empty TOKEN is floor. Repeat for each tile.",
)
@click.option(
    "--crop",
    callback=_crop,
    metavar="X,Y",
    help="The top left cell, counted from 0, of the 20 by 10 part of the map to take.",
)
@click.option("--force", is_flag=True, help="Replace TARGET if it is already there.")
def convert(
    source: Path, target: Path, pairs: tuple[str, ...], crop: tuple[int, int] | None, force: bool
) -> None:
    """Convert a room between CSV and Tiled. SOURCE is CSV, or a map in XML or JSON.

    TARGET ends in .csv or .tmx, or is - to print CSV.
    """
    printing = str(target) == "-"
    if not printing and target.suffix.lower() not in (".csv", ".tmx"):
        message = tr("TARGET must end in .csv or .tmx, or be -, and is {path}.", path=target)
        raise click.UsageError(message)
    # A map's own tokens are those of the campaign that it goes into, or else of the one it is in.
    content = manifest_in(source.parent if printing else target.parent).content
    content = content if content.own else manifest_in(source.parent).content
    tiles = _tiles(pairs, content)
    walled: list[Cell] = []  # The cells in which the border rule replaced something.
    if kind_at(source) in XML_OR_JSON:  # If it is not a map, `read_map` says what it is.
        # Imported here, as is the writer, so that other commands start without them.
        from game.tiled.reader import read_map

        try:
            room = read_map(source, tiles, crop, walled.append, content)
        except TiledError as error:
            raise click.ClickException(str(error)) from error
    else:
        level = read_in_folder(source)
        if level.fault:
            raise click.ClickException(f"{source}: {level.fault}")
        room, walled = level.room, [problem.cell for problem in level.replaced if problem.cell]
        if tiles or crop:
            raise click.UsageError(tr("--tile and --crop need a SOURCE that is a Tiled map."))
    if printing:
        echo_file(format_room(room))
    else:
        _write(room, target, force)
        click.echo(tr("Wrote {path}.", path=target))
    if walled:
        warn(source, border_warning(walled))


def _write(room: Room, target: Path, force: bool) -> None:
    if not force:
        refuse_to_replace(target)
    with writing(target):
        if target.suffix.lower() == ".csv":
            write_atomically(target, format_room(room).encode())
        else:
            from game.tiled.writer import write_map

            write_map(room, target, force=force)
