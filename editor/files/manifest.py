"""What a step writes to `campaign.toml` at once, and what of it waits for the rooms to be saved."""

from dataclasses import replace

from editor.model.errors import EditorError
from editor.model.history import Step
from editor.model.settings import UnsavedSettings, differing_rooms, merged, with_rooms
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
    workspace: Workspace, step: Step, fileless: set[int], final: int | None
) -> tuple[dict[str, bytes | None], UnsavedSettings]:
    """The manifest's new bytes by its name, if it changes, and the settings then left unsaved.

    `fileless` are the rooms that have no file after the step, and `final` is the one to write.
    """
    if step.settings is None:
        return {}, workspace.unsaved_settings
    workspace.files.restore_manifest()
    content = workspace.content
    path = find_manifest(workspace.folder.glob("*"))
    old, problems = read_manifest(path, None, content) if path else (Manifest(content=content), [])
    if faults := errors(problems):
        raise EditorError(f"{faults[0]} " + tr("Mend that in a text editor first."))
    shown = merged(workspace.unsaved_settings.over(old), *step.settings)
    new = replace(with_rooms(shown, _entries(old, shown, step, fileless)), final=final)
    name, rewrite = path.name if path else MANIFEST, step.rewrites.get(MANIFEST)
    exact = rewrite and rewrite.current == workspace.files.manifest_bytes
    if rewrite and exact and not (workspace.folder / name).is_symlink():
        earlier = parse_manifest(decode(rewrite.earlier or b""), content=content)[0]
        # Undoing a saved setting must not write the unsaved one that came before it.
        if earlier == new or (workspace.unsaved and (step.moves or not step.rooms)):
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
    stored: Manifest, shown: Manifest, step: Step, fileless: set[int]
) -> dict[int, RoomSettings]:
    """The stored entries of the rooms whose settings on screen must wait for a save."""
    assert step.settings is not None
    came_from = {new: old for old, new in step.moves.items()}
    changed = differing_rooms(*step.settings) | {*step.moves, *came_from}
    waiting = fileless | (differing_rooms(stored, shown) - changed)
    return {number: stored.room(came_from.get(number, number)) for number in waiting}
