"""Creating a campaign folder, empty, as a copy or from a pack, and packing one."""

import os
from itertools import count
from pathlib import Path

from editor.files.manifest import write_changes
from editor.model.errors import EditorError, writing
from editor.model.workspace import Workspace
from game.core.words import tr
from game.level.campaign import content_to_copy
from game.level.csv_text import format_room
from game.level.files import file_name
from game.level.manifest import MANIFEST
from game.level.packing import gather, unpack
from game.level.packs import Pack, format_pack, read_pack
from game.storage.atomic import write_atomically
from game.storage.paths import real
from game.storage.text import UnreadableError


def start_campaign(folder: Path) -> Workspace:
    """An empty campaign in a folder that holds none."""
    workspace = Workspace(folder)
    if workspace.stored.levels or (folder / MANIFEST).exists() or workspace.folder != real(folder):
        raise EditorError(
            tr("{folder} already holds a campaign. Type the name of a new folder.", folder=folder)
        )
    return workspace


def copy_campaign(source: Workspace, folder: Path) -> Workspace:
    """All of `source`, unsaved edits included, saved in a folder that holds no campaign."""
    copy = start_campaign(folder)
    source.sync()
    files = {MANIFEST: source.manifest_content}
    with writing(folder):
        for number, document in source.documents.items():
            kept = content_to_copy(document.path) if document.level.fault else None
            files[file_name(number)] = format_room(document.room).encode() if kept is None else kept
    write_changes(copy, files)
    copy = Workspace(folder)
    for number, document in source.documents.items():
        copy.documents[number].room = document.room
    copy.history = source.history
    copy.set_final(source.campaign.manifest.final)
    if copy.unsaved_final:
        copy.save()
    copy.wins = source.wins.copy_to(copy.folder)
    copy.save_wins()
    copy.go_near(source.number)
    copy.room_chosen = True
    return copy


def open_pack(path: Path) -> Pack:
    try:
        return read_pack(path)
    except UnreadableError as error:
        raise EditorError(f"{path}: {error}") from error


def folder_for(pack: Path) -> Path:
    """A folder beside a pack, named after it, that does not exist yet."""
    names = (f"{pack.stem}-{n}" if n > 1 else pack.stem for n in count(1))
    return next(path for name in names if not os.path.lexists(path := real(pack.parent) / name))


def remix(pack: Pack, folder: Path) -> Workspace:
    """A copy of a pack's campaign, in a folder that holds none."""
    start_campaign(folder).require_writable()
    with writing(folder):
        unpack(pack, folder)
    return Workspace(folder)


def write_pack(workspace: Workspace, path: Path) -> None:
    """Pack the campaign as it is saved."""
    workspace.sync()
    try:
        data = format_pack(gather(workspace.folder, workspace.stored), workspace.stored.source.id)
    except UnreadableError as error:
        raise EditorError(f"{workspace.folder}: {error}") from error
    with writing(path):
        write_atomically(path, data)
