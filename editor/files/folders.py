"""Creating a campaign folder, empty, as a copy or from a pack, and packing one."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from editor.files.saving import manifest_to_save, room_bytes, save, save_wins
from editor.model import runs_folder
from editor.model.errors import EditorError, writing
from editor.model.workspace import Workspace
from game.content.content import Content
from game.core.words import mark, tr
from game.dungeon.progress.stores.saves import bundled_keys
from game.dungeon.sharing import make_pack
from game.level.campaign.loading import content_to_copy, load_campaign
from game.level.campaign.packing import in_the_way, write_files
from game.level.formats.campaign_id import ID_FILE, new_id_file
from game.level.formats.level_file import file_name
from game.level.formats.manifest_file import (
    find_manifest,
    format_manifest,
    parse_manifest,
    read_manifest,
)
from game.level.formats.packs import SUFFIX, Pack, is_pack, read_pack
from game.level.manifest import LONGEST_NAME, MANIFEST, Manifest
from game.level.problems import errors
from game.storage.atomic import write_atomically
from game.storage.paths import file_stem, numbered, real
from game.storage.schema import encode
from game.storage.text import UnreadableError, one_plain_line, to_text


def start_campaign(folder: Path, content: Content) -> Workspace:
    """An empty campaign in a folder that holds none."""
    workspace = Workspace(folder, content)
    if workspace.stored.levels or (folder / MANIFEST).exists() or workspace.folder != real(folder):
        raise EditorError(
            tr("{folder} already holds a campaign. Type the name of a new folder.", folder=folder)
        )
    return workspace


def copy_campaign(source: Workspace, folder: Path) -> Workspace:
    """All of `source`, unsaved edits included, saved in a folder that holds no campaign."""
    copy = start_campaign(folder, source.base_content)
    source.sync()
    files = {MANIFEST: manifest_to_save(source), **source.campaign.content.own.files}
    if is_bundled := real(source.folder) in bundled_keys():
        files |= new_id_file()
    elif own := source.stored.source.id:
        files[ID_FILE] = encode(own)
    copy.files.require_writable()
    with writing(folder):
        for number, document in source.documents.items():
            kept = content_to_copy(document.path) if document.level.fault else None
            files[file_name(number)] = (
                room_bytes(document, content_to_copy) if kept is None else kept
            )
        _write_new(folder, files)
    copy = Workspace(folder, source.base_content)
    for number, document in source.documents.items():
        copy.documents[number].room = document.room.with_content(copy.content)
    copy.history = source.history
    copy.show_manifest(replace(copy.campaign.manifest, final=source.campaign.manifest.final))
    if copy.unsaved_settings.final:
        save(copy)
    copy.wins = source.wins.copy_to(copy.folder)
    save_wins(copy)
    if not is_bundled:  # A copy of that is another campaign.
        runs_folder.copy_files(source.folder, copy.folder)
    copy.go_to(source.number)
    copy.room_chosen = True
    return copy


def _write_new(folder: Path, files: Mapping[str, bytes | None]) -> None:
    if there := in_the_way(folder, files):
        message = mark("{folder} already holds {name}. Type the name of a new folder.")
        raise EditorError(tr(message, folder=folder, name=there[0]))
    write_files(folder, files)


def open_pack(path: Path) -> Pack:
    try:
        return read_pack(path)
    except UnreadableError as error:
        raise EditorError(f"{path}: {error}") from error


def folder_for(pack: Path) -> Path:
    """A folder beside a pack, named after it, that does not exist yet."""
    paths = (real(pack.parent) / name for name in numbered(pack.stem))
    return next(path for path in paths if not os.path.lexists(path))


def credit_for(original: Manifest, pack: Path) -> str:
    """The `remix_of` of a remix. It has no words of any language, and keeps earlier credits."""
    title = original.title or pack.stem
    name = f"{title} ({original.author})" if original.author else title
    return "; ".join(filter(None, (name, original.remix_of)))[:LONGEST_NAME]


def remix(
    pack: Pack, folder: Path, title: str, author: str, credit: str, content: Content
) -> Workspace:
    """A new campaign made from a pack's, in a folder that holds none."""
    start_campaign(folder, content).files.require_writable()
    files, name = dict(pack.files), str(find_manifest(map(Path, pack.files)) or MANIFEST)
    text = to_text(files.get(name, b""))[0].replace("\r\n", "\n")
    if errors(parse_manifest(text, content=content)[1]):
        # It cannot be edited, but its words must not be lost.
        text = "".join(f"# {one_plain_line(line)}\n" for line in text.split("\n"))
    own = replace(
        read_manifest(Path(name), files.get(name, b""), content)[0],
        title=title or None,
        author=author or None,
        remix_of=credit,
    )
    files[name] = format_manifest(own, text).encode(errors="replace")
    with writing(folder):
        _write_new(folder, new_id_file() | files)
    return Workspace(folder, content)


def is_pack_of(workspace: Workspace, path: Path) -> bool:
    """Whether `path` is this campaign as it was sent before."""
    own = workspace.stored.source.id
    return bool(own) and is_pack(path) and load_campaign(path).source.id == own


def pack_path(workspace: Workspace, suffix: str = SUFFIX) -> Path:
    """A file beside the folder, named after the campaign, that is free or is its earlier pack."""
    folder, title = workspace.folder, workspace.campaign.manifest.title or ""
    paths = (folder.parent / (name + suffix) for name in numbered(file_stem(title, folder.name)))
    return next(path for path in paths if not os.path.lexists(path) or is_pack_of(workspace, path))


def packed(workspace: Workspace) -> tuple[bytes, list[str]]:
    """The pack of the campaign as it is saved, and why any file was left out."""
    workspace.sync()
    warnings: list[str] = []
    try:
        data = make_pack(workspace.folder, workspace.stored, warnings.append)
    except UnreadableError as error:
        raise EditorError(f"{workspace.folder}: {error}") from error
    workspace.sync()  # It may have been given an id.
    return data, warnings


def write_pack(workspace: Workspace, path: Path) -> list[str]:
    data, warnings = packed(workspace)
    with writing(path):
        write_atomically(path, data)
    return warnings
