"""Editing `campaign.toml`. A change is made to the file as it is now, and written at once."""

from collections.abc import Callable
from dataclasses import replace

from editor.model.errors import EditorError, writing
from editor.model.workspace import Workspace
from game.level.manifest import MANIFEST, Manifest, find_manifest, format_manifest, read_manifest
from game.level.problems import errors
from game.storage.atomic import write_atomically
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
        raise EditorError(f"{faults[0]} Mend that in a text editor first.")
    if change(old) == old:
        return {}
    text = format_manifest(change(old), read_text(path) if path else "")
    if len(content := text.encode(errors="replace")) > MEBIBYTE:
        raise EditorError(f"{MANIFEST} would be over 1 MiB. Use shorter names.")
    return {path.name if path else MANIFEST: content}


def write_changes(workspace: Workspace, changes: dict[str, bytes | None]) -> None:
    if changes:
        workspace.require_writable()
        with writing(workspace.folder):
            workspace.folder.mkdir(parents=True, exist_ok=True)
            change_together(workspace.folder, changes)


def edit_manifest(workspace: Workspace, change: Change) -> None:
    workspace.sync()
    for name, content in manifest_change(workspace, change).items():
        workspace.require_writable()
        path = workspace.folder / name
        # Another program's settings are TOML too, so only a campaign's are written through a link.
        with writing(path, can_follow=workspace.stored.manifest != Manifest()):
            workspace.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(path, content or b"", workspace.followed.get(path))
    workspace.sync()


def set_name(number: int, name: str | None) -> Change:
    def change(manifest: Manifest) -> Manifest:
        names = {**manifest.names, number: name}
        return replace(manifest, names={n: text for n, text in names.items() if text})

    return change
