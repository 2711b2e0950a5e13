"""Options and errors that several commands have in common."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from game.cli.crash import report_crash
from game.dungeon.rules import DIFFICULTIES
from game.level.campaign import Campaign, load_around, load_campaign
from game.level.packs import is_pack
from game.level.tokens import LAST_LEVEL
from game.storage.atomic import LinkError
from game.storage.text import UnreadableError
from game.ui.platform.launch import NoWindowError, prepare_window

HELP = {"help_option_names": ["-h", "--help"]}
# Click would report an unreadable path as wrong usage, which has another exit status.
PATH = click.Path(path_type=Path, readable=False)
DIFFICULTY = click.Choice(list(DIFFICULTIES))

room_option = click.option(
    "--room",
    type=click.IntRange(0, LAST_LEVEL),
    metavar="N",
    help="Start in this level.  [default: 0]",
)
difficulty_option = click.option(
    "--difficulty",
    type=DIFFICULTY,
    default="normal",
    show_default=True,
    help="Seven, five or three hearts.",
)


def names_a_file(path: Path) -> bool:
    """Whether `path` is one room and not a campaign. A missing path is judged by its suffix."""
    if is_pack(path):
        return False
    return os.path.isfile(path) or bool(path.suffix and not os.path.isdir(path))


def open_campaign(path: Path, room: int | None) -> tuple[Campaign, int]:
    """The campaign in a folder, a pack or a file's folder, and the room to start in."""
    try:
        one_room = path.is_file() and not is_pack(path)
        campaign, first = load_around(path) if one_room else (load_campaign(path), 0)
    except OSError as error:
        raise click.ClickException(f"{path}: {error.strerror}. Check the path.") from error
    for note in campaign.notes:
        if note.code == "unreadable":
            raise click.ClickException(f"{path}: {note}")
        click.echo(f"{path}: {note}", err=True)
    return campaign, first if room is None else room


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except UnreadableError as error:
        raise click.ClickException(f"{path}: {error}") from error


@contextmanager
def writing(path: Path, remedy: str) -> Iterator[None]:
    """Turn an `OSError` into a message that `path` cannot be written."""
    try:
        yield
    except LinkError as error:
        remedy = "Delete the link, or name that file itself."
        raise click.ClickException(f"{path} was not written: {error.strerror}. {remedy}") from error
    except OSError as error:
        message = f"{path} cannot be written ({error.strerror}). {remedy}"
        raise click.ClickException(message) from error


@contextmanager
def needing_a_window(otherwise: str = "") -> Iterator[None]:
    """Report a missing display or a crash as an error. Import arcade only inside this block."""
    gc.disable()  # Until `open_window`. Sweeping while arcade loads slows the launch by a tenth.
    try:
        prepare_window()
        yield
    except NoWindowError as error:
        raise click.ClickException(f"{error} {otherwise}".rstrip()) from error
    except click.ClickException:
        raise
    except Exception as error:
        raise click.ClickException(report_crash(error)) from error
    finally:
        gc.enable()
