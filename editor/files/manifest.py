"""Editing `campaign.toml`. A change is made to the file as it is now, and written at once."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from editor.model.errors import EditorError, writing
from editor.model.history import Step
from editor.model.workspace import Workspace
from game.core.words import tr
from game.level.manifest import MANIFEST, Manifest
from game.level.manifest_file import find_manifest, format_manifest, parse_manifest, read_manifest
from game.level.problems import errors
from game.storage.atomic import remove, write_atomically
from game.storage.journal import change_together
from game.storage.reading import MEBIBYTE
from game.storage.text import read_text

Change = Callable[[Manifest], Manifest]


def manifest_change(workspace: Workspace, change: Change) -> dict[str, bytes | None]:
    """The manifest's new bytes by its file name. Empty if `change` changes nothing."""
    workspace.restore_manifest()
    path = find_manifest(workspace.folder.glob("*"))
    old, problems = read_manifest(path) if path else (Manifest(), [])
    if faults := errors(problems):
        raise EditorError(f"{faults[0]} " + tr("Mend that in a text editor first."))
    if change(old) == old:
        return {}
    text = format_manifest(change(old), read_text(path) if path else "")
    if len(content := text.encode(errors="replace")) > MEBIBYTE:
        raise EditorError(
            tr("{file} would be over 1 MiB. Use shorter names and texts.", file=MANIFEST)
        )
    if faults := errors(parse_manifest(text)[1]):
        raise EditorError(tr("That would spoil {problem}", problem=faults[0]))
    return {path.name if path else MANIFEST: content}


def write_changes(workspace: Workspace, changes: dict[str, bytes | None]) -> None:
    if changes:
        workspace.require_writable()
        with writing(workspace.folder):
            workspace.folder.mkdir(parents=True, exist_ok=True)
            change_together(workspace.folder, changes)


def settings_files(workspace: Workspace, step: Step, with_final: bool) -> dict[str, bytes | None]:
    """What a step makes of the manifest's file. Changes made to it since are kept."""
    if step.settings is None:
        return {}
    old, new = step.settings

    def change(stored: Manifest) -> Manifest:
        writes_final = with_final and (old.final != new.final or step.moves)
        final = workspace.final_after(step) if writes_final else stored.final
        return replace(_merged(stored, old, new), final=final)

    changes, rewrite = manifest_change(workspace, change), step.rewrites.get(MANIFEST)
    for name, content in changes.items():
        if (workspace.folder / name).is_symlink():
            continue
        exact = rewrite and rewrite.current == workspace.manifest_content
        changes[name] = rewrite.earlier if rewrite and exact else content or None
    return changes


def write_manifest(workspace: Workspace, changes: dict[str, bytes | None]) -> None:
    for name, content in changes.items():
        workspace.require_writable()
        path = workspace.folder / name
        # Another program's settings are TOML too, so only a campaign's are written through a link.
        with writing(path, can_follow=workspace.stored.manifest != Manifest()):
            workspace.folder.mkdir(parents=True, exist_ok=True)
            if content is None:
                remove(path)
            else:
                write_atomically(path, content, workspace.followed.get(path))


def _merged(stored: Manifest, old: Manifest, new: Manifest) -> Manifest:
    """`stored`, with each setting and each room's entry that differs between the other two."""
    values: dict[str, Any] = {}
    for name, after in vars(new).items():
        before = getattr(old, name)
        if isinstance(after, Mapping):
            changed = {n: after.get(n) for n in {*before, *after} if before.get(n) != after.get(n)}
            entries = {**getattr(stored, name), **changed}
            values[name] = {n: entry for n, entry in entries.items() if entry is not None}
        elif before != after:
            values[name] = after
    return replace(stored, **values)
