"""Saving a workspace's rooms, settings and wins."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from editor.files.pictures import restore_lost_pictures
from editor.model.document import Document
from editor.model.errors import EditorError, WriteError, writing
from editor.model.settings import UnsavedSettings
from editor.model.workspace import Workspace
from game.core.words import tr
from game.level.campaign.loading import content_to_copy
from game.level.formats.csv_text import rewrite_room
from game.level.formats.level_file import read_level
from game.level.formats.manifest_file import format_manifest
from game.storage.atomic import destination, drafted, remove, write_atomically
from game.storage.reading import read_file
from game.storage.text import decode


def save(workspace: Workspace) -> list[Path]:
    """Write every change, all or none, and give the backups made of malformed files.

    Rooms in `conflicts` afterwards were left alone, as were the settings, and need an answer.
    """
    workspace.sync()
    files = workspace.files
    # The folder's files would seem to be gone or changed, and be replaced unasked.
    if note := files.note("unreadable") or files.note("unfinished-change"):
        raise WriteError(f"{workspace.folder}: {note}")
    documents = map(workspace.documents.__getitem__, workspace.numbers)
    due = [each for each in documents if _is_due(each, each is workspace.current)]
    changes = {each.path.name: room_bytes(each, read_file) for each in due}
    fault = files.note("bad-campaign")
    with_settings = workspace.unsaved_settings and not (fault or workspace.conflicts)
    manifest = manifest_to_save(workspace) if with_settings else files.manifest_bytes
    if manifest is not None and (with_settings or files.manifest_lost):
        changes[files.manifest_name] = manifest
    workspace.campaign_key(changing=changes)
    backups = {}
    try:
        for document in due:
            if document.fault:
                files.require_writable()
                backups[document.path] = _back_up(document.path)
        restore_lost_pictures(workspace)
        files.write(changes, through_links=True)
    except EditorError:
        for path, backup in backups.items():
            # If the file was replaced after all, the backup is the only copy.
            if path.exists() and read_level(path, workspace.content).fault:
                with suppress(OSError):
                    remove(backup)
        raise
    for document in due:
        document.mark_saved()
    if with_settings:
        workspace.unsaved_settings = UnsavedSettings()
    if files.manifest_name in changes:
        workspace.sync()
    save_wins(workspace)
    if fault and workspace.unsaved_settings:
        raise EditorError(f"{tr('The rooms are saved, but not their settings.')} {fault}")
    return list(backups.values())


def save_wins(workspace: Workspace) -> None:
    stored, wins, odd = workspace.stored, workspace.wins, workspace.files.oddly_named
    hidden = odd and stored.levels.get(odd.number)
    levels = (*workspace.campaign.levels.values(), *stored.duplicates, hidden)
    rooms = [*(level.room for level in levels if level), *wins.also_saved]
    if wins.unsaved(rooms):
        workspace.files.require_writable()
    wins.save(rooms)


def manifest_to_save(workspace: Workspace) -> bytes | None:
    data = workspace.files.manifest_bytes
    if not workspace.unsaved_settings or workspace.files.note("bad-campaign"):
        return data
    text = format_manifest(workspace.campaign.manifest, decode(data or b""))
    return text.encode(errors="replace")


def room_bytes(document: Document, read: Callable[[Path], bytes | None]) -> bytes:
    """The room as CSV, keeping any title lines that `read` finds in its file."""
    old = None
    with suppress(OSError):  # A file that is gone or unreadable must not stop a save.
        old = read(document.path) if document.saved and not document.fault else None
    return rewrite_room(old or b"", document.room)


def replace_link(workspace: Workspace, link: Path) -> None:
    """Put a copy of the room or the settings in the link's place. Its target is left alone."""
    with writing(link):
        if (content := content_to_copy(link)) is None:
            remove(link)
        else:
            with drafted(link, content) as put_in_place:
                put_in_place()
    workspace.sync()


def _is_due(document: Document, on_screen: bool) -> bool:
    resized = on_screen and document.fault and document.fault.code == "size"
    return bool(document.unsaved or not document.saved or resized) and not document.outside


def _back_up(path: Path) -> Path:
    """Copy a file to a new `.bak` beside it."""
    names = (f"{path.name}{f'.{n}' if n else ''}.bak" for n in count())
    backup = next(each for each in map(path.with_name, names) if not os.path.lexists(each))
    with writing(path):
        write_atomically(backup, read_file(destination(path)))
    return backup
