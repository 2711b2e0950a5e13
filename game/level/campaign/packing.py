"""From a campaign's folder to a pack, and back."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from game.core.words import tr
from game.level.campaign.campaign import Campaign
from game.level.campaign.loading import content_to_copy
from game.level.formats.campaign_id import ID_FILE
from game.level.formats.manifest_file import find_manifest
from game.level.formats.packs import CLEARS, is_clear, is_own_file, is_pack, is_picture, read_pack
from game.level.formats.picture_files import folded, locate, png_files
from game.level.manifest import MANIFEST
from game.storage.atomic import LinkError, leaves_folder, remove, write_atomically
from game.storage.journal import change_together
from game.storage.paths import on_disk
from game.storage.reading import MEBIBYTE, read_if_present
from game.storage.text import UnreadableError, read_limited


def gather(folder: Path, campaign: Campaign) -> dict[str, bytes]:
    """The rooms, settings and pictures of the `campaign` in `folder`. Raises `UnreadableError`."""
    if is_pack(folder):
        return {name: data for name, data in read_pack(folder).files.items() if not is_clear(name)}
    if not campaign.levels:
        raise UnreadableError(tr("It holds no level_N.csv. Check the folder."))
    paths = {level.path.name: level.path for level in campaign.levels.values()}
    if manifest := find_manifest(folder.glob("*")):
        paths[MANIFEST] = manifest
    files = {}
    for name, path in paths.items():
        try:
            content = content_to_copy(path) if leaves_folder(path) else read_limited(path, MEBIBYTE)
        except UnreadableError as error:
            raise UnreadableError(f"{name}: {error}") from error
        if content is not None:
            files[name] = content
    # One file may be named in two letter cases.
    pictures = png_files(campaign.content.own).items()
    return files | dict({(folded(name), data): (name, data) for name, data in pictures}.values())


def own_files(folder: Path) -> list[str]:
    """The paths, from `folder`, of its rooms, settings and clears."""
    names = (path.name for path in folder.glob("*"))
    return [*sorted(filter(is_own_file, names)), *clear_paths(folder)]


def in_the_way(folder: Path, files: Mapping[str, bytes | None]) -> list[str]:
    """The pictures and settings of `files` that would replace something else. Raises `OSError`."""
    paths = {name: locate(folder, name) for name in files if is_picture(name) or name == MANIFEST}
    there = {name: path for name, path in paths.items() if os.path.lexists(path)}
    return [name for name, path in there.items() if read_if_present(path) != files[name]]


def refuse_links(folder: Path, names: Iterable[str]) -> None:
    """Raises `LinkError` if writing these files would go through a link."""
    for name in map(on_disk, names):
        for part in (*PurePosixPath(name).parents[:-1], PurePosixPath(name)):
            if (folder / part).is_symlink():
                raise LinkError(folder / part)


def write_files(folder: Path, changes: Mapping[str, bytes | None]) -> None:
    """Write a campaign's files, or with None delete them. Raises `OSError`, and follows no link."""
    refuse_links(folder, changes)
    # The journal takes only rooms and settings. Other files are written first and removed last.
    singly = {
        on_disk(name): content
        for name, content in changes.items()
        if "/" in name or name == ID_FILE or is_picture(name)
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in singly.items():
        if content is not None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(folder / name, content)
    change_together(
        folder, {n: content for n, content in changes.items() if on_disk(n) not in singly}
    )
    for name, content in singly.items():
        if content is None:
            remove(folder / name)


def clear_paths(folder: Path) -> dict[str, Path]:
    """Links are left out, as what they lead to may be private."""
    paths = [] if (folder / CLEARS).is_symlink() else sorted((folder / CLEARS).glob("[!.]*"))
    replays = (path for path in paths if path.suffix.lower() == ".replay")
    return {f"{CLEARS}/{path.name}": path for path in replays if not path.is_symlink()}
