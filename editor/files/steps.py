"""Taking, undoing and redoing steps. A step changes the folder whole or not at all.

The changes to one room each return a sentence on what was done.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial

from editor.files import pictures, trash
from editor.files.manifest import settings_files
from editor.files.recoding import plan_recoding
from editor.files.recovery import Recovery
from editor.files.renumbering import final_after, plan_renumbering
from editor.files.rewriting import Rewriting
from editor.model.document import Document
from editor.model.errors import EditorError, writing
from editor.model.history import History, RemovedFile, Rewrite, Step
from editor.model.workspace import Workspace
from game.core.words import mark, tr
from game.level import Room
from game.level.campaign.loading import content_to_copy
from game.level.formats.level_file import file_name, level_number
from game.level.manifest import MANIFEST, Manifest


def perform(workspace: Workspace, step: Step, recovery: Recovery | None = None) -> None:
    """Make a new edit. `recovery` is kept in step with any change to the folder."""
    workspace.record(_take(workspace, step, recovery))


def undo(workspace: Workspace, recovery: Recovery | None = None) -> Step | None:
    """Take back the latest step, in whichever room. Returns it, if there was one."""
    if step := _next_step(workspace, lambda: workspace.history.past):
        reverse = _take(workspace, step, recovery)
        past, future = workspace.history
        workspace.history = History(past[:-1], (*future, reverse))
    return step


def redo(workspace: Workspace, recovery: Recovery | None = None) -> Step | None:
    if step := _next_step(workspace, lambda: workspace.history.future):
        reverse = _take(workspace, step, recovery)
        past, future = workspace.history
        workspace.history = History((*past, reverse), future[:-1])
    return step


def edit_manifest(
    workspace: Workspace,
    change: Callable[[Manifest], Manifest],
    label: Callable[[], str] = lambda: tr("the settings"),
    recovery: Recovery | None = None,
) -> None:
    workspace.sync()
    old = workspace.campaign.manifest
    if change(old) != old:
        perform(workspace, Step(label, workspace.number, settings=(old, change(old))), recovery)


def choose_final(workspace: Workspace, number: int, recovery: Recovery | None = None) -> str:
    """It is written at once, unless the room has no file yet: then it is saved with the room."""
    workspace.sync()
    old, document = workspace.campaign.manifest, workspace.documents[number]
    rooms = {} if document.saved else {number: document.room}
    settings = (old, replace(old, final=number))
    if old.final != number:
        label = partial(tr, mark("making level {level} final"), level=number)
        perform(workspace, Step(label, number, rooms, settings=settings), recovery)
    return tr("Level {level} is the final room: leaving it wins.", level=number)


def renumber(workspace: Workspace, new: int, recovery: Recovery) -> str:
    """Make the current room level `new`. If another room has that number, the two swap."""
    workspace.sync()
    old, campaign = workspace.number, workspace.campaign
    done = tr("Level {old} is now level {new}.", old=old, new=new)
    if new == old:
        return done
    moves = {old: new, new: old} if new in workspace.documents else {old: new}
    settings = replace(campaign.manifest.moved(moves), final=final_after(campaign, moves))
    label = partial(tr, mark("renumbering level {old} as {new}"), old=old, new=new)
    step = Step(label, new, settings=(campaign.manifest, settings), moves=moves)
    perform(workspace, step, recovery)
    return done


def delete(workspace: Workspace, recovery: Recovery | None = None) -> str:
    """Move the current room to the trash. Exits to it are kept."""
    workspace.sync()
    number, old = workspace.number, workspace.campaign.manifest
    if workspace.current.unused and len(workspace.documents) == 1:
        raise EditorError(tr("There is nothing to delete: this is the only room, and it is blank."))
    label = partial(tr, mark("deleting level {level}"), level=number)
    settings = (old, old.without(number))
    names = {number: trash.new_name()}
    step = Step(label, number, {number: None}, settings=settings, trash=names)
    perform(workspace, step, recovery)
    done = mark("Deleted level {level}. Undo brings it back, or later the Campaign menu.")
    return tr(done, level=number)


def restore(workspace: Workspace, entry: trash.Deleted, recovery: Recovery | None = None) -> str:
    """Bring a room back under its old number, or the first free one if that is taken."""
    workspace.sync()
    taken = entry.number in workspace.documents and not workspace.documents[entry.number].unused
    number = workspace.free_number() if taken else entry.number
    old = workspace.campaign.manifest
    new = old.with_room(number, old.moved_settings(entry.settings, entry.number, number))
    step = Step(
        partial(tr, mark("restoring level {level}"), level=number),
        number,
        {number: Room.from_rows(entry.room, workspace.content)},
        settings=(old, new),
        returning={number: RemovedFile(file_name(number), entry.file)},
        trash={number: entry.path.name},
    )
    perform(workspace, step, recovery)
    return tr("Restored as level {level}.", level=number)


def _next_step(workspace: Workspace, stack: Callable[[], tuple[Step, ...]]) -> Step | None:
    if stack() and stack()[-1].changes_files:
        workspace.sync()  # This may reload a room, which is a later step.
    return stack()[-1] if stack() else None


def _take(workspace: Workspace, step: Step, recovery: Recovery | None) -> Step:
    """Carry out a step, in the workspace and on disk. Returns the step that reverses it."""
    step = step.with_content(workspace.content)
    reverse = workspace.reverse_of(step)
    if not step.changes_files:
        workspace.apply(step)
        return reverse
    _require_free_numbers(workspace, step)
    rewriting = _plan_rewriting(workspace, step)
    changes = rewriting.changes if rewriting else _room_files(workspace, step)
    after = _documents_after(workspace, step, rewriting.documents if rewriting else [])
    settings, unsaved = settings_files(workspace, step, after)
    manifest_before, files = workspace.files.manifest_bytes, changes | settings
    marker = trash.marker(workspace) if rewriting and not files else {}
    with ExitStack() as stack:
        # The trash comes first, as the recovery file is about to drop a deleted room's edits.
        reverse = stack.enter_context(_trashing(workspace, step, reverse))
        if recovery:
            stack.enter_context(
                recovery.changing(workspace, files | marker, after.values(), unsaved)
            )
        if rewriting:
            stack.enter_context(trash.rewriting(workspace, step, files, marker))
        stack.enter_context(pictures.changing(workspace, step))
        workspace.campaign_key(changing=files)
        workspace.files.write(files, through_links=not (changes or step.moves))
        if rewriting:
            reverse = replace(reverse, rooms=rewriting.kept_rooms, rewrites=rewriting.rewrites)
            rewriting.apply(workspace)
        workspace.apply(step)
        workspace.sync()
        workspace.show_manifest(unsaved.over(workspace.stored.manifest))
    for number in step.returning.keys() & step.trash.keys():
        # The trash has the only stored copy of its unsaved edits until the recovery file does.
        if not (recovery and recovery.is_behind and workspace.documents[number].unsaved):
            trash.discard(workspace, step.trash[number])
    if not settings:
        return reverse
    rewrite = Rewrite(workspace.files.manifest_bytes, manifest_before)
    return replace(reverse, rewrites={**reverse.rewrites, MANIFEST: rewrite})


def _plan_rewriting(workspace: Workspace, step: Step) -> Rewriting | None:
    if step.recoding:
        return plan_recoding(workspace, step, step.recoding)
    return plan_renumbering(workspace, step) if step.moves else None


def _require_free_numbers(workspace: Workspace, step: Step) -> None:
    for number in (*step.returning, *set(step.moves.values()).difference(step.moves)):
        holder = workspace.documents.get(number)
        if holder and (step.moves or holder.level.fault or holder.room != workspace.blank_room):
            raise EditorError(
                tr(
                    "Another program has since made a level {level}, which is in the way.",
                    level=number,
                )
            )


def _room_files(workspace: Workspace, step: Step) -> dict[str, bytes | None]:
    """The files that the step removes and brings back."""
    gone = (n for n, room in step.rooms.items() if room is None or n in step.returning)
    held = [document for number in gone if (document := workspace.documents.get(number))]
    changes: dict[str, bytes | None] = {each.path.name: None for each in held if each.saved}
    return changes | {name: new for name, new in step.returning.values() if new is not None}


def _documents_after(
    workspace: Workspace, step: Step, moved: list[tuple[Document, Document]]
) -> dict[int, Document]:
    """The rooms as the step will leave them. The workspace is not changed."""
    after = {n: each for n, each in workspace.documents.items() if n not in step.moves}
    after |= {document.number: document for _, document in moved}
    for number, room in step.rooms.items():
        old = after.pop(number, None)
        if room and old and number not in step.returning:
            after[number] = Document(old.path, number, room, old.saved)
        elif room:
            after[number] = workspace.new_document(step, number, room)
    return after


@contextmanager
def _trashing(workspace: Workspace, step: Step, reverse: Step) -> Iterator[Step]:
    """Trash the rooms that `step` removes, unless it fails. Yields a step that restores them."""
    held = [workspace.documents[number] for number in step.rooms if number in workspace.documents]
    leaving = [each for each in held if step.rooms[each.number] is None]
    closed, names = {}, dict(step.trash)
    try:
        for document in leaving:
            number, path = document.number, document.path
            with writing(path):
                content = content_to_copy(path)
            kept_name = path.name if level_number(path) == number else file_name(number)
            closed[number] = RemovedFile(kept_name, content)
            if content is not None or (number in names and document.unsaved):
                trash.put(workspace, names.setdefault(number, trash.new_name()), document, content)
                workspace.wins.also_saved.add(document.room)
        yield replace(reverse, returning=closed, trash=names)
    except EditorError:
        for document in leaving:
            if document.number in names and (os.path.lexists(document.path) or not document.saved):
                trash.discard(workspace, names[document.number])
        raise
