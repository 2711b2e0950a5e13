import io
from pathlib import Path

import click

from game.cli.shared import PATH, names_a_file, open_campaign, require_suffix, writing
from game.core.words import tr
from game.level import LevelError, read_room
from game.level.campaign.single_room import manifest_in
from game.level.formats.level_file import level_number
from game.storage.atomic import write_atomically


@click.command()
@click.argument("path", type=PATH)
@click.option("-o", "--output", type=PATH, required=True, metavar="FILE.png", help="The picture.")
def render(path: Path, output: Path) -> None:
    """Draw a level file's room, or a campaign folder's map, as a PNG."""
    from game.art.rooms.png_export import map_picture, room_picture

    require_suffix(output, ".png")
    if names_a_file(path):
        try:
            room = read_room(path)
        except LevelError as error:
            raise click.ClickException(str(error)) from error
        picture = room_picture(room, manifest_in(path.parent).theme_of(level_number(path) or 0))
    else:
        campaign, _ = open_campaign(path, None)
        if not campaign.levels:
            message = tr("{path} holds no level_N.csv. Check the folder.", path=path)
            raise click.ClickException(message)
        picture = map_picture(campaign)
    data = io.BytesIO()
    picture.save(data, "PNG")
    with writing(output):
        write_atomically(output, data.getvalue())
