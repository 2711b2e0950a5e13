"""Renumbering a room: its file, the exits to it, the manifest and the trash."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from editor.files import trash
from editor.files.manifest import write_changes
from editor.files.recovery import Recovery
from editor.model.document import Document
from editor.model.errors import EditorError, writing
from editor.model.history import Rewrite, Step
from editor.model.workspace import Workspace
from game.core.words import tr
from game.level import Room
from game.level.campaign import Campaign, content_to_copy
from game.level.csv_text import format_room
from game.level.files import file_name, level_number, read_level
from game.level.manifest import MANIFEST


def move_rooms(
    workspace: Workspace, step: Step, settings: Mapping[str, bytes | None], recovery: Recovery
) -> dict[str, Rewrite]:
    """Give rooms the step's numbers. Returns what would put their files back as they were."""
    _require_no_conflicts(workspace)
    moves, folder = step.moves, workspace.folder
    involved = {*moves, *moves.values()}
    pairs = [
        (document, _moved(document, moves, workspace))
        for document in workspace.documents.values()
        if document.number in moves or _leads_to(document, involved) or _is_faulty(document)
    ]
    vacated = [before for before, after in pairs if before.saved and before.path != after.path]
    changes: dict[str, bytes | None] = {document.path.name: None for document in vacated}
    held: dict[str, bytes | None] = {}
    for before, after in pairs:
        if before.saved and after.saved:
            with writing(before.path):
                held[before.path.name] = content = content_to_copy(before.path)
            same = before.saved.room == after.saved.room
            changes[after.path.name] = content if same else format_room(after.saved.room).encode()
    exact = {name: rewrite for name, rewrite in step.rewrites.items() if name != MANIFEST}
    if any(held.get(name) != rewrite.current for name, rewrite in exact.items()):
        exact = {}
    changes |= {name: rewrite.earlier for name, rewrite in exact.items()}
    rewrites = {name: Rewrite(content, held.get(name)) for name, content in changes.items()}
    changes = {name: new for name, (new, old) in rewrites.items() if new is None or new != old}
    changes |= settings
    others = {each.number: each for each in workspace.unsaved if each.number not in moves}
    documents = {after.number: after for _, after in pairs}
    with recovery.renumbering(workspace, list((others | documents).values()), changes):
        write_changes(workspace, changes)
        for number in moves:
            workspace.unpin(workspace.documents.pop(number))
        workspace.documents.update(documents)
        for document in documents.values():
            if document.path.name in exact and document.saved:
                document.saved = read_level(folder / document.path.name)
    trash.rewrite(workspace, partial(_redirected, moves=moves))
    return rewrites


def unrecoverable(workspace: Workspace, moves: Mapping[int, int]) -> dict[int, Room]:
    """Rooms with an exit to a free number that is about to be taken. Moving back would alter it."""
    taken = set(moves.values()).difference(moves)
    documents = workspace.documents.values()
    return {each.number: each.room for each in documents if _leads_to(each, taken)}


def final_if_moved(campaign: Campaign, moves: Mapping[int, int]) -> int | None:
    """The final room after a renumbering, if none is set."""
    levels = dict(campaign.levels)
    for level in [levels.pop(number) for number in moves]:
        levels[moves[level.number]] = replace(level, number=moves[level.number])
    for number, level in levels.items():
        if (room := _redirected(level.room, moves)) is not level.room:
            levels[number] = replace(level, room=room)
    return Campaign(levels).final


def _is_faulty(document: Document) -> bool:
    return bool(document.saved and document.saved.fault)


def _leads_to(document: Document, numbers: set[int]) -> bool:
    rooms = [document.room, *([document.saved.room] if document.saved else [])]
    return any(not numbers.isdisjoint(room.exits.values()) for room in rooms)


def _redirected(room: Room, moves: Mapping[int, int]) -> Room:
    for cell, target in room.exits.items():
        if target in moves:
            room = room.put(cell, str(moves[target]))
    return room


def _require_no_conflicts(workspace: Workspace) -> None:
    for document in workspace.documents.values():
        if document.outside:
            raise EditorError(
                tr("{file} was changed outside. Settle that first.", file=document.path.name)
            )
    for duplicate in workspace.stored.duplicates:
        name = duplicate.path.name
        raise EditorError(
            tr("{file} repeats a level number. Rename or remove it first.", file=name)
        )
    for number, level in workspace.stored.levels.items():
        if level.path != workspace.documents[number].path:
            raise EditorError(
                tr("{file} is not open. Open the whole folder first.", file=level.path.name)
            )


def _moved(document: Document, moves: Mapping[int, int], workspace: Workspace) -> Document:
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
            tr(
                "The exits in {file} cannot be rewritten, as it holds no proper grid. "
                "Mend and save it, or delete it, first.",
                file=document.path.name,
            )
        )
    saved = saved and replace(saved, path=path, number=number, room=rewrite(saved.room))
    moved = Document(path, number, saved, document.placeholder)
    moved.room = rewrite(document.room)
    return moved
