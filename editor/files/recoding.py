"""Replacing a token that is renamed or deleted, in every room's file and unsaved edits."""

from dataclasses import replace

from editor.files.rewriting import Rewriting, require_no_outside_changes
from editor.model.document import Document, level_with
from editor.model.errors import writing
from editor.model.history import Recoding, Rewrite, Step
from editor.model.workspace import Workspace
from game.level.campaign.loading import content_to_copy
from game.level.formats.csv_text import rewrite_room
from game.level.formats.level_file import parse_level


def plan_recoding(workspace: Workspace, step: Step, recoding: Recoding) -> Rewriting:
    """A file that holds no proper grid is left alone. Its room changes, and is then unsaved."""
    assert step.settings is not None
    plan = Rewriting({}, {}, [], {})
    for before in workspace.documents.values():
        saved, name = before.saved, before.path.name
        rooms = (before.room, saved.room) if saved else (before.room,)
        # A room that has the new code already must keep it when the step is undone.
        has_a_code = any(each.room(r) is not r for r in rooms for each in (recoding, recoding.back))
        if not (has_a_code or name in step.rewrites or before.number in step.rooms):
            continue
        require_no_outside_changes([before])
        if saved and not saved.fault:
            with writing(before.path):
                data = held = content_to_copy(before.path) or b""
            exact, room = step.rewrites.get(name), recoding.room(saved.room)
            if exact and exact.current == held:
                data = exact.earlier or b""
            elif room is not saved.room:
                data = rewrite_room(held, room)
            plan.rewrites[name] = Rewrite(data, held)
            if data != held:
                plan.changes[name] = data
                level = parse_level(before.path, data, step.settings[1].content)
                saved = level_with(replace(level, number=before.number), workspace.content)
        room = recoding.room(before.room)
        after = Document(before.path, before.number, room, saved, before.placeholder)
        plan.documents.append((before, after))
        plan.kept_rooms[before.number] = before.room
    return plan
