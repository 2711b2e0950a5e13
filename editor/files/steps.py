"""Taking, undoing and redoing steps. What one does to the folder is done whole or not at all."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from editor.files import trash
from editor.files.manifest import Change, settings_files, write_changes, write_manifest
from editor.files.recovery import Recovery
from editor.files.renumbering import final_if_moved, move_rooms, unrecoverable
from editor.model.errors import EditorError, writing
from editor.model.history import ClosedFile, Rewrite, Step
from editor.model.workspace import Workspace
from game.core.words import mark, tr
from game.level import Room
from game.level.campaign import content_to_copy
from game.level.files import file_name, level_number
from game.level.manifest import MANIFEST


def perform(workspace: Workspace, step: Step, recovery: Recovery | None = None) -> None:
    """Make a new edit. A renumbering needs `recovery`."""
    reverse = _take(workspace, step, recovery)
    workspace.history = workspace.history.then(reverse)


def travel(workspace: Workspace, back: bool, number: int | None, recovery: Recovery) -> Step | None:
    """Undo or redo one step of room `number`, or of any room for None. Returns it."""

    def next_step() -> Step | None:
        return workspace.history.to_undo(number) if back else workspace.history.to_redo(number)

    if (step := next_step()) and _needs_folder(workspace, step):
        workspace.sync()  # A room that this reloads is a later step.
    if step := next_step():
        reverse = _take(workspace, step, recovery)
        workspace.history = workspace.history.after(step, reverse)
    return step


def edit_manifest(
    workspace: Workspace, change: Change, label: Callable[[], str] = lambda: tr("the settings")
) -> None:
    workspace.sync()
    old = workspace.campaign.manifest
    if change(old) != old:
        perform(workspace, Step(label, workspace.number, settings=(old, change(old))))


def choose_final(workspace: Workspace, number: int) -> None:
    """It is written at once, unless the room has no file yet: then it is saved with the room."""
    workspace.sync()
    old, document = workspace.campaign.manifest, workspace.documents[number]
    rooms = {} if document.saved else {number: document.room}
    settings = (old, replace(old, final=number))
    if old.final != number:
        label = partial(tr, mark("making level {level} final"), level=number)
        perform(workspace, Step(label, number, rooms, settings=settings))


def renumber(workspace: Workspace, new: int, recovery: Recovery) -> None:
    """Make the current room level `new`. If another room has that number, the two swap."""
    workspace.sync()
    old, campaign = workspace.number, workspace.campaign
    if new == old:
        return
    moves = {old: new, new: old} if new in workspace.documents else {old: new}
    settings = campaign.manifest.moved(moves)
    if settings.final is None and campaign.final:
        final = moves.get(campaign.final, campaign.final)
        if final_if_moved(campaign, moves) != final:
            settings = replace(settings, final=final)
    label = partial(tr, mark("renumbering level {old} as {new}"), old=old, new=new)
    step = Step(label, new, settings=(campaign.manifest, settings), moves=moves)
    perform(workspace, step, recovery)


def delete(workspace: Workspace) -> None:
    """Move the current room to the trash. Exits to it are kept."""
    workspace.sync()
    number, old = workspace.number, workspace.campaign.manifest
    if workspace.current.unused and len(workspace.documents) == 1:
        raise EditorError(tr("There is nothing to delete: this is the only room, and it is blank."))
    label = partial(tr, mark("deleting level {level}"), level=number)
    settings = (old, old.without(number))
    names = {number: trash.new_name()}
    perform(workspace, Step(label, number, {number: None}, settings=settings, trash=names))


def restore(workspace: Workspace, entry: trash.Deleted) -> None:
    """Bring a room back under its old number, or the first free one if that is taken."""
    workspace.sync()
    taken = entry.number in workspace.documents and not workspace.documents[entry.number].unused
    number = workspace.free_number() if taken else entry.number
    old = workspace.campaign.manifest
    step = Step(
        partial(tr, mark("restoring level {level}"), level=number),
        number,
        {number: Room.from_rows(entry.room)},
        settings=(old, old.with_room(number, entry.settings.moved(entry.number, number))),
        returning={number: ClosedFile(file_name(number), entry.file)},
        trash={number: entry.path.name},
    )
    perform(workspace, step)


def _needs_folder(workspace: Workspace, step: Step) -> bool:
    if step.moves or step.returning or None in step.rooms.values():
        return True
    if step.settings is None:
        return False
    old, new = step.settings
    return not step.rooms or replace(old, final=new.final) != new


def _take(workspace: Workspace, step: Step, recovery: Recovery | None) -> Step:
    """Returns the step that reverses it."""
    reverse, before = workspace.reverse_of(step), workspace.manifest_content
    if not _needs_folder(workspace, step):
        workspace.apply(step)
        return reverse
    for number in (*step.returning, *set(step.moves.values()).difference(step.moves)):
        holder = workspace.documents.get(number)
        if holder and (step.moves or holder.level.fault or holder.room != Room.empty()):
            raise EditorError(
                tr(
                    "Another program has since made a level {level}, which is in the way.",
                    level=number,
                )
            )
    rewrites, final = {}, workspace.final_after(step)
    if step.moves:
        assert recovery is not None
        reverse = replace(reverse, rooms=unrecoverable(workspace, step.moves))
        rewrites = move_rooms(workspace, step, settings_files(workspace, step, True), recovery)
    else:
        reverse = _change_files(workspace, step, reverse)
    workspace.apply(step)
    workspace.sync()
    workspace.set_final(final)
    if workspace.manifest_content != before:
        rewrites[MANIFEST] = Rewrite(workspace.manifest_content, before)
    return replace(reverse, rewrites=rewrites)


def _change_files(workspace: Workspace, step: Step, reverse: Step) -> Step:
    """Remove and bring back the step's files. Returns `reverse`, with those that were removed."""
    held = [workspace.documents[number] for number in step.rooms if number in workspace.documents]
    leaving = [each for each in held if step.rooms[each.number] is None]
    blank = [each for each in held if each.number in step.returning]
    changes: dict[str, bytes | None] = {d.path.name: None for d in leaving + blank if d.saved}
    changes |= {name: content for name, content in step.returning.values() if content is not None}
    # While the rooms that an ending was chosen for are unsaved, it waits with them.
    settings = settings_files(workspace, step, with_final=bool(changes) or not step.rooms)
    closed, names = {}, dict(step.trash)
    for document in leaving:
        number, path = document.number, document.path
        with writing(path):
            content = content_to_copy(path)
        kept_name = path.name if level_number(path) == number else file_name(number)
        closed[number] = ClosedFile(kept_name, content)
        if content is not None or (number in names and document.unsaved):
            trash.put(workspace, names.setdefault(number, trash.new_name()), document, content)
    try:
        if changes:
            write_changes(workspace, changes | settings)
        else:
            write_manifest(workspace, settings)
    except EditorError:
        for document in leaving:
            if document.number in names and (os.path.lexists(document.path) or not document.saved):
                trash.discard(workspace, names[document.number])
        raise
    for number in step.returning.keys() & names.keys():
        trash.discard(workspace, names[number])
    return replace(reverse, returning=closed, trash=names)
