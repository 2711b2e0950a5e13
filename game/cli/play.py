"""`infame` and `infame play`."""

from pathlib import Path

import click

from game.cli.shared import (
    PATH,
    difficulty_option,
    needing_a_window,
    open_campaign,
    room_option,
)
from game.storage.bundle import bundled


def _default_folder() -> Path:
    here = Path("levels")
    return here if here.is_dir() else bundled("levels")


@click.command()
@click.argument("folder", type=PATH, required=False)
@room_option
@click.option("--seed", type=int, metavar="S", help="Decides generated rooms.  [default: random]")
@difficulty_option
def play(folder: Path | None, room: int | None, seed: int | None, difficulty: str) -> None:
    """Play a campaign: FOLDER, else ./levels if it exists, else the bundled one."""
    folder = folder or _default_folder()
    campaign, number = open_campaign(folder, room)
    with needing_a_window():
        from game.ui.title import TitleScreen
        from game.ui.window import open_window

        window = open_window()
        title = TitleScreen(folder if folder.is_dir() else folder.parent, difficulty)
        title.play(campaign, number, seed)
        window.run()


def show_title() -> None:
    with needing_a_window():
        from game.ui.title import TitleScreen
        from game.ui.window import open_window

        open_window().run(TitleScreen(_default_folder()))
