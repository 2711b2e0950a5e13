"""Options and errors that several commands have in common."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from game.cli.crash import report_crash
from game.core.words import tr
from game.dungeon.rules.versions import DIFFICULTIES
from game.level.campaign.campaign import Campaign
from game.level.campaign.loading import load_around, load_campaign
from game.level.formats.packs import is_pack
from game.level.tokens import LAST_LEVEL
from game.storage.atomic import LinkError
from game.storage.preferences.languages import ENGLISH, use_language
from game.storage.reasons import reason
from game.storage.text import UnreadableError
from game.ui.platform.desktop.launch import NoWindowError, prepare_window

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


def _keep_json_in_english(_: click.Context, __: click.Parameter, as_json: bool) -> bool:
    if as_json:  # JSON is for programs, so it must not vary with the language.
        use_language(ENGLISH)
    return as_json


json_option = click.option(
    "--json",
    "as_json",
    is_flag=True,
    callback=_keep_json_in_english,
    help="Print the report as JSON.",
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
        message = tr("{path}: {reason}. Check the path.", path=path, reason=reason(error))
        raise click.ClickException(message) from error
    if one_room and (fault := campaign.levels[first].fault):
        raise click.ClickException(f"{path}: {fault}")
    for note in (*campaign.notes, *campaign.manifest.problems):
        if note.code == "unreadable":
            raise click.ClickException(f"{path}: {note}")
        click.echo(f"{path}: {note}", err=True)
    return campaign, first if room is None else room


def warn(path: Path, message: str) -> None:
    click.echo(tr("{path}: warning: {message}", path=path, message=message), err=True)


def refuse_to_replace(path: Path) -> None:
    if os.path.lexists(path):
        message = tr(
            "{path} already exists, so nothing was written. "
            "Choose another name, or pass --force to replace it.",
            path=path,
        )
        raise click.ClickException(message)


def require_suffix(output: Path, usual: str, *others: str) -> None:
    if output.suffix.lower() not in (usual, *others):
        message = tr("{path} must end in {suffix}.", path=output, suffix=usual)
        raise click.BadParameter(message, param_hint="-o")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except UnreadableError as error:
        raise click.ClickException(f"{path}: {error}") from error


@contextmanager
def writing(path: Path, remedy: str = "") -> Iterator[None]:
    """Turn an `OSError` into a message that `path` cannot be written."""
    try:
        yield
    except LinkError as error:
        message = tr(
            "{path} was not written: {reason}. Delete the link, or name that file itself.",
            path=path,
            reason=reason(error),
        )
        raise click.ClickException(message) from error
    except OSError as error:
        cause = tr("{path} cannot be written ({reason}).", path=path, reason=reason(error))
        remedy = remedy or tr("Choose a folder that exists and that you can write to.")
        raise click.ClickException(f"{cause} {remedy}") from error


@contextmanager
def needing_a_window(otherwise: str = "") -> Iterator[None]:
    """Report a missing display or a crash as an error. Import arcade only inside this block."""
    gc.disable()  # Collecting while arcade loads slows the launch by 10%. `open_window` resumes it.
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
