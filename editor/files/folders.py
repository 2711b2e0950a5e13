"""Creating a campaign folder, empty or as a copy."""

from pathlib import Path

from editor.files.manifest import write_changes
from editor.model.errors import EditorError, writing
from editor.model.workspace import Workspace
from game.level.campaign import content_to_copy
from game.level.csv_text import format_room
from game.level.files import file_name
from game.level.manifest import MANIFEST
from game.storage.paths import real


def start_campaign(folder: Path) -> Workspace:
    """An empty campaign in a folder that holds none."""
    workspace = Workspace(folder)
    if workspace.stored.levels or (folder / MANIFEST).exists() or workspace.folder != real(folder):
        raise EditorError(f"{folder} already holds a campaign. Type the name of a new folder.")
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
    copy.go_near(source.number)
    return copy
