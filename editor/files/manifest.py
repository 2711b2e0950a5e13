"""Which of a step's settings are written to `campaign.toml` at once, and which wait for a save."""

from dataclasses import replace

from editor.files.pictures import restore_lost_pictures
from editor.files.renumbering import final_after
from editor.model.document import Document
from editor.model.errors import EditorError
from editor.model.history import Step
from editor.model.settings import (
    UnsavedSettings,
    differing_rooms,
    merged,
    says_the_same,
    with_rooms,
)
from editor.model.workspace import Workspace
from game.core.words import tr
from game.level.formats.manifest_file import (
    find_manifest,
    format_manifest,
    parse_manifest,
    read_manifest,
)
from game.level.manifest import MANIFEST, Manifest, RoomSettings
from game.level.problems import errors
from game.storage.reading import MEBIBYTE
from game.storage.text import decode, read_text


def settings_files(
    workspace: Workspace, step: Step, after: dict[int, Document]
) -> tuple[dict[str, bytes | None], UnsavedSettings]:
    """The manifest's new bytes by its name, if it changes, and the settings then left unsaved.

    `after` has the rooms as the step will leave them.
    """
    if step.settings is None:
        return {}, workspace.unsaved_settings
    final = _final_to_write(workspace, step, after)
    restore_lost_pictures(workspace)
    workspace.files.restore_manifest()
    content = workspace.base_content
    path = find_manifest(workspace.folder.glob("*"))
    old, problems = read_manifest(path, None, content) if path else (Manifest(content=content), [])
    if faults := errors(problems):
        raise EditorError(f"{faults[0]} " + tr("Mend that in a text editor first."))
    shown = merged(workspace.unsaved_settings.over(old), *step.settings)
    new = replace(with_rooms(shown, _entries(old, shown, step, after)), final=final)
    name, rewrite = path.name if path else MANIFEST, step.rewrites.get(MANIFEST)
    exact = rewrite and rewrite.current == workspace.files.manifest_bytes
    if rewrite and exact and not (workspace.folder / name).is_symlink():
        earlier = parse_manifest(decode(rewrite.earlier or b""), content=content)[0]
        # Undoing a saved setting must not write the unsaved one that came before it.
        if says_the_same(earlier, new) or (workspace.unsaved and (step.moves or not step.rooms)):
            return {name: rewrite.earlier}, UnsavedSettings.between(earlier, shown)
    unsaved = UnsavedSettings.between(new, shown)
    if new == old:
        return {}, unsaved
    text = format_manifest(new, read_text(path) if path else "")
    if len(data := text.encode(errors="replace")) > MEBIBYTE:
        raise EditorError(
            tr("{file} would be over 1 MiB. Use shorter names and texts.", file=MANIFEST)
        )
    if faults := errors(parse_manifest(text, content=content)[1]):
        raise EditorError(tr("That would spoil {problem}", problem=faults[0]))
    return {name: data if data or (workspace.folder / name).is_symlink() else None}, unsaved


def _entries(
    stored: Manifest, shown: Manifest, step: Step, after: dict[int, Document]
) -> dict[int, RoomSettings]:
    """The stored settings of each room whose shown settings must wait for a save."""
    assert step.settings is not None
    came_from = {new: old for old, new in step.moves.items()}
    changed = differing_rooms(*step.settings) | {*step.moves, *came_from}
    fileless = {number for number, document in after.items() if not document.saved}
    waiting = fileless | (differing_rooms(stored, shown) - changed)
    return {number: stored.room(came_from.get(number, number)) for number in waiting}


def _final_to_write(workspace: Workspace, step: Step, after: dict[int, Document]) -> int | None:
    """The step's final room, or the stored one if the step's depends on unsaved rooms."""
    stored = workspace.stored.manifest.final
    old, new = (each.final for each in step.settings or ())
    if step.moves:
        if old == stored and (not workspace.unsaved or (new is None and old is not None)):
            return new
        return final_after(workspace.stored, step.moves)
    if old == new or (new in after and not after[new].saved):
        return stored
    loses_its_room = stored in step.rooms and stored not in after
    waits = any(after[number].unsaved for number in step.rooms if number in after)
    return stored if waits and not loses_its_room else new
