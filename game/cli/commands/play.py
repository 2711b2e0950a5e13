"""`infame` and `infame play`."""

from functools import partial
from pathlib import Path

import click

from game.cli.shared import DIFFICULTY, PATH, needing_a_window, open_campaign, room_option
from game.storage.paths import bundled


def default_folder() -> Path:
    here = Path("levels")
    return here if here.is_dir() else bundled("levels")


@click.command()
@click.argument("folder", type=PATH, required=False)
@room_option
@click.option("--seed", type=int, metavar="S", help="Decides generated rooms.  [default: random]")
@click.option(
    "--difficulty",
    type=DIFFICULTY,
    help="Seven, five or three hearts.  [default: as in the settings]",
)
def play(folder: Path | None, room: int | None, seed: int | None, difficulty: str | None) -> None:
    """Play a campaign: FOLDER, else ./levels if it exists, else the bundled one.

    FOLDER may also be a .infame pack or a ZIP.

    It goes on from the campaign's save, if there is one. With --room, or a seed or difficulty other
    than the save's, the run is practice and the save is left alone.
    """
    folder = folder or default_folder()
    campaign, number = open_campaign(folder, room)
    with needing_a_window():
        from game.ui.dungeon.screens.lobbies import CampaignLobby
        from game.ui.dungeon.screens.runs import asked_run
        from game.ui.platform.desktop.host import open_game_window

        window = open_game_window()
        whole = folder.is_dir() or campaign.source.is_pack
        leave = partial(_back_to_title, folder if whole else folder.parent)
        if campaign.source.is_pack and (room, seed, difficulty) == (None, None, None):
            window.run(CampaignLobby(folder, leave, leave))
            return
        start = None if whole and room is None else number
        window.run(asked_run(window, folder, campaign, leave, start, seed, difficulty))


def _back_to_title(folder: Path) -> None:
    from game.ui.shell.title import TitleScreen  # It imports the other games, which takes time.

    TitleScreen(folder).show()


def show_title() -> None:
    with needing_a_window():
        from game.ui.platform.desktop.host import open_game_window
        from game.ui.shell.title import TitleScreen

        open_game_window().run(TitleScreen(default_folder()))
