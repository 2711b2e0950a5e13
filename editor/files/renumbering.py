"""Renumbering a room: its file, the exits to it, the manifest and the trash."""

from dataclasses import replace
from functools import partial

from editor.files import trash
from editor.files.manifest import manifest_change, write_changes
from editor.files.recovery import Recovery
from editor.model.document import Document
from editor.model.errors import EditorError, writing
from editor.model.workspace import Workspace
from game.level import Room
from game.level.campaign import content_to_copy
from game.level.csv_text import format_room
from game.level.files import file_name, level_number


def renumber(workspace: Workspace, new: int, recovery: Recovery) -> None:
    """Make the current room level `new`. If another room has that number, the two swap."""
    workspace.sync()
    old = workspace.number
    if new == old:
        return
    _require_no_conflicts(workspace)
    moves = {old: new, new: old} if new in workspace.documents else {old: new}
    pairs = [(before, _moved(before, moves, workspace)) for before in workspace.documents.values()]
    vacated = [before for before, after in pairs if before.saved and before.path != after.path]
    changes: dict[str, bytes | None] = {document.path.name: None for document in vacated}
    for before, after in pairs:
        if before.saved and after.saved:
            if before.saved.room != after.saved.room:
                changes[after.path.name] = format_room(after.saved.room).encode()
            elif before.path != after.path:
                with writing(before.path):
                    changes[after.path.name] = content_to_copy(before.path)
    changes |= manifest_change(workspace, lambda manifest: manifest.moved(moves))
    documents = [after for _, after in pairs]
    with recovery.renumbering(workspace, documents, changes):
        write_changes(workspace, changes)
        for number in moves:
            workspace.unpin(workspace.documents[number])
        del workspace.documents[old]
        workspace.documents.update({document.number: document for document in documents})
        workspace.number = new
    trash.rewrite(workspace, partial(_redirected, moves=moves))
    workspace.sync()


def _redirected(room: Room, moves: dict[int, int]) -> Room:
    for cell, target in room.exits.items():
        if target in moves:
            room = room.put(cell, str(moves[target]))
    return room


def _require_no_conflicts(workspace: Workspace) -> None:
    for document in workspace.documents.values():
        if document.outside:
            raise EditorError(f"{document.path.name} was changed outside. Settle that first.")
    for duplicate in workspace.stored.duplicates:
        name = duplicate.path.name
        raise EditorError(f"{name} repeats a level number. Rename or remove it first.")
    for number, level in workspace.stored.levels.items():
        if level.path != workspace.documents[number].path:
            raise EditorError(f"{level.path.name} is not open. Open the whole folder first.")


def _moved(document: Document, moves: dict[int, int], workspace: Workspace) -> Document:
    rewrite = partial(_redirected, moves=moves)
    number, path = moves.get(document.number, document.number), document.path
    if number != document.number:
        # Reuse the other room's file name, which may differ from ours only in letter case.
        other = workspace.documents.get(number)
        reuse = other and level_number(other.path) == number
        path = other.path if other and reuse else workspace.folder / file_name(number)
    saved = document.saved
    if saved and saved.fault and (saved.fault.code != "size" or rewrite(saved.room) != saved.room):
        raise EditorError(
            f"The exits in {document.path.name} cannot be rewritten, as it holds no proper grid. "
            "Mend and save it, or delete it, first."
        )
    saved = saved and replace(saved, path=path, number=number, room=rewrite(saved.room))
    history = document.history.rewritten(rewrite)
    if (number, saved, history) == (document.number, document.saved, document.history):
        return document  # With all that has been worked out about it.
    moved = Document(path, number, saved, document.placeholder)
    moved.history = history
    return moved
