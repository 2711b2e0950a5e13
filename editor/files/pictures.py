"""Adding pictures to a campaign's folder. None is ever overwritten."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from editor.model.errors import EditorError, writing
from editor.model.history import Step
from editor.model.workspace import Workspace
from game.content.declarations import Unread, picture_path
from game.content.own.pictures import LONGEST_PICTURE
from game.level.campaign.packing import write_files
from game.level.formats.picture_files import locate
from game.storage.atomic import remove
from game.storage.paths import numbered, real
from game.storage.reading import TooLongError, read_file

_FOLDER = "art"


def read_picture(path: Path) -> bytes | Unread:
    try:
        return read_file(path, LONGEST_PICTURE)
    except TooLongError:
        return Unread.TOO_LONG
    except OSError:
        return Unread.UNREADABLE


def path_within(folder: Path, file: Path) -> str | None:
    """What a declaration would call a picture that is in the campaign's folder already."""
    if not real(file).is_relative_to(folder):
        return None
    path = picture_path(real(file).relative_to(folder).as_posix())
    return path if path and locate(folder, path) == real(file) else None


def free_path(folder: Path, stem: str) -> str:
    paths = (picture_path(f"{_FOLDER}/{name}.png") for name in numbered(stem))  # No con.png.
    files = (locate(folder, path) for path in paths if path)
    return next(f for f in files if not os.path.lexists(f)).relative_to(folder).as_posix()


def restore_lost_pictures(workspace: Workspace) -> None:
    """If the whole campaign has vanished from its folder, write its pictures again."""
    if workspace.files.manifest_lost:
        _add_missing(workspace, workspace.content.own.files)


def _add_missing(workspace: Workspace, pictures: Mapping[str, bytes]) -> dict[str, bytes]:
    """Write each picture whose path is free. Returns those that were written."""
    folder = workspace.folder
    missing = {p: data for p, data in pictures.items() if not os.path.lexists(locate(folder, p))}
    if missing:
        workspace.files.require_writable()
        with writing(folder):
            write_files(folder, missing)
    return missing


@contextmanager
def changing(workspace: Workspace, step: Step) -> Iterator[None]:
    """Add pictures first and remove them last, so the manifest never names a missing file."""
    added = _add_missing(workspace, _newly_named(step))
    try:
        yield
    except EditorError:
        _remove_unchanged(workspace, added)
        raise
    _remove_unchanged(workspace, step.new_pictures)


def _newly_named(step: Step) -> dict[str, bytes]:
    """Undo may name a picture that was left behind when the campaign was saved elsewhere."""
    if step.settings is None:
        return {}
    before, after = (each.own for each in step.settings)
    return {path: data for path, data in after.files.items() if path not in before.picture_paths}


def _remove_unchanged(workspace: Workspace, pictures: Mapping[str, bytes]) -> None:
    """One that has been painted over stays, as does one that a declaration names."""
    for path, data in pictures.items():
        file = workspace.folder / path
        if path not in workspace.content.own.picture_paths and read_picture(file) == data:
            with suppress(OSError):
                remove(file)
                file.parent.rmdir()  # If it is now empty.
