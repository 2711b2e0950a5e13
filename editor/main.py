"""`infame-editor`."""

import sys
from functools import partial
from pathlib import Path

import click
import platformdirs

from editor.files import folders
from editor.files.places import last_window_size
from editor.model.errors import EditorError
from editor.model.workspace import Workspace
from game.cli.shared import HELP, PATH, needing_a_window
from game.cli.terminal import Program
from game.core.words import tr
from game.level.formats.packs import is_pack
from game.storage.paths import working_folder


@click.command(cls=Program, context_settings=HELP)
@click.argument("path", type=PATH, required=False, metavar="[FOLDER|FILE]")
@click.version_option(package_name="infame")
def main(path: Path | None) -> None:
    """Design and playtest rooms for Infame.

    Opens a campaign folder, or one level file among its neighbours. The default is ./levels, which
    is created at the first save. A .infame pack or a ZIP is opened as a copy.
    """
    pack = path if path and is_pack(path) else None
    try:
        if pack:
            folders.open_pack(pack)  # A bad one is refused before a window opens.
            path = folders.folder_for(pack)
        workspace = Workspace(path or _default_folder())
    except EditorError as error:
        raise click.ClickException(str(error)) from error
    with needing_a_window():
        from editor.ui.screen import EditorScreen
        from editor.ui.widgets.screen import SMALLEST
        from game.ui.platform.desktop.host import open_window
        from game.ui.platform.window import SIZE

        size = last_window_size(partial(click.echo, err=True)) or SIZE
        window = open_window(tr("Infame Editor"), SMALLEST, size)
        screen = EditorScreen(workspace, recover_any_folder=path is None)
        if pack:
            screen.attempt(lambda: screen.files.open(pack))
        try:
            window.run(screen)
        except BaseException as error:
            if screen.files.update_recovery() and screen.session.workspace.has_unsaved_work:
                note = tr("Your unsaved edits are kept: start the editor again to get them.")
                error.add_note(note)
            raise


def _default_folder() -> Path:
    # A double click starts a built program in its own folder. There, ./levels would take the place
    # of the bundled campaign, and any work would be lost when a newer build replaced the folder.
    if getattr(sys, "frozen", False) and working_folder() == Path(sys.executable).parent:
        own = Path("my-campaign")
        return own if own.is_dir() else platformdirs.user_documents_path() / "infame" / own
    return Path("levels")
