"""Renumbering a room: its file, the exits to it, the manifest and the trash."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from editor.files.rewriting import Rewriting, require_no_outside_changes
from editor.model.document import Document
from editor.model.drawing.painting import replaced
from editor.model.errors import EditorError, writing
from editor.model.history import Rewrite, Step
from editor.model.workspace import Workspace
from game.core.words import tr
from game.level import Room
from game.level.campaign.campaign import Campaign
from game.level.campaign.loading import content_to_copy
from game.level.formats.csv_text import rewrite_room
from game.level.formats.level_file import file_name, level_number, parse_level
from game.level.manifest import MANIFEST


def plan_renumbering(workspace: Workspace, step: Step) -> Rewriting:
    _require_no_conflicts(workspace)
    moves = step.moves
    involved = {*moves, *moves.values()}
    pairs = [
        (document, _moved(document, moves, workspace))
        for document in workspace.documents.values()
        if document.number in moves or _leads_to(document, involved) or document.fault
    ]
    vacated = [before for before, after in pairs if before.saved and before.path != after.path]
    changes: dict[str, bytes | None] = {document.path.name: None for document in vacated}
    held: dict[str, bytes | None] = {}
    for before, after in pairs:
        if before.saved and after.saved:
            with writing(before.path):
                held[before.path.name] = content = content_to_copy(before.path)
            same = before.saved.room == after.saved.room
            changes[after.path.name] = (
                content if same else rewrite_room(content or b"", after.saved.room)
            )
    exact = {name: rewrite for name, rewrite in step.rewrites.items() if name != MANIFEST}
    if any(held.get(name) != rewrite.current for name, rewrite in exact.items()):
        exact = {}
    changes |= {name: rewrite.earlier for name, rewrite in exact.items()}
    rewrites = {name: Rewrite(content, held.get(name)) for name, content in changes.items()}
    changes = {name: new for name, (new, old) in rewrites.items() if new is None or new != old}
    for _, after in pairs:
        if after.saved and (rewrite := exact.get(after.path.name)) and rewrite.earlier is not None:
            after.saved = replace(
                parse_level(after.path, rewrite.earlier, workspace.content), number=after.number
            )
    taken = involved.difference(moves)
    kept_rooms = {before.number: before.room for before, _ in pairs if _leads_to(before, taken)}
    return Rewriting(changes, rewrites, pairs, kept_rooms)


def final_after(campaign: Campaign, moves: Mapping[int, int]) -> int | None:
    """The `final` that keeps the ending with its room. None if no setting is needed."""
    if (final := campaign.manifest.final) is not None:
        return moves.get(final, final)
    if not campaign.final:
        return None
    levels = {}
    for old, level in campaign.levels.items():
        number, room = moves.get(old, old), redirected(level.room, moves)
        same = number == old and room is level.room
        levels[number] = level if same else replace(level, number=number, room=room)
    final = moves.get(campaign.final, campaign.final)
    return None if Campaign(levels, campaign.manifest).final == final else final


def _leads_to(document: Document, numbers: set[int]) -> bool:
    rooms = [document.room, *([document.saved.room] if document.saved else [])]
    return any(not numbers.isdisjoint(room.exits.values()) for room in rooms)


def redirected(room: Room, moves: Mapping[int, int]) -> Room:
    return replaced(room, {str(old): str(new) for old, new in moves.items()})


def _require_no_conflicts(workspace: Workspace) -> None:
    require_no_outside_changes(workspace.documents.values())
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
    rewrite = partial(redirected, moves=moves)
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
    placeholder = document.placeholder and number == document.number
    return Document(path, number, rewrite(document.room), saved, placeholder)
