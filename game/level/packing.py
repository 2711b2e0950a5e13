"""From a campaign's folder to a pack, and back."""

from pathlib import Path

from game.core.words import tr
from game.level.campaign import Campaign, content_to_copy
from game.level.manifest import MANIFEST
from game.level.manifest_file import find_manifest
from game.level.packs import CLEARS, Pack, is_own_file, is_pack, read_pack
from game.storage.atomic import LinkError, leaves_folder, write_atomically
from game.storage.journal import change_together
from game.storage.reading import MEBIBYTE
from game.storage.text import UnreadableError, read_limited


def gather(folder: Path, campaign: Campaign) -> dict[str, bytes]:
    """The files of `campaign`, which was loaded from `folder`. Raises `UnreadableError`."""
    if is_pack(folder):
        return dict(read_pack(folder).files)
    if not campaign.levels:
        raise UnreadableError(tr("It holds no level_N.csv. Check the folder."))
    paths = {level.path.name: level.path for level in campaign.levels.values()}
    if manifest := find_manifest(folder.glob("*")):
        paths[MANIFEST] = manifest
    files = {}
    for name, path in (paths | clear_paths(folder)).items():
        try:
            content = content_to_copy(path) if leaves_folder(path) else read_limited(path, MEBIBYTE)
        except UnreadableError as error:
            raise UnreadableError(f"{name}: {error}") from error
        if content is not None:
            files[name] = content
    return files


def own_files(folder: Path) -> list[str]:
    """The paths, from `folder`, of the files in it that belong to a campaign."""
    names = (path.name for path in folder.glob("*"))
    return [*sorted(filter(is_own_file, names)), *clear_paths(folder)]


def unpack(pack: Pack, folder: Path) -> None:
    """Write the files, over any of the same names. Raises `OSError`, and follows no link."""
    clears = {name: content for name, content in pack.files.items() if "/" in name}
    for path in (folder / name for name in (CLEARS, *clears) if clears):
        if path.is_symlink():
            raise LinkError(path)
    (folder / CLEARS if clears else folder).mkdir(parents=True, exist_ok=True)
    change_together(folder, {n: content for n, content in pack.files.items() if n not in clears})
    for name, content in clears.items():
        write_atomically(folder / name, content)


def clear_paths(folder: Path) -> dict[str, Path]:
    """Links are left out, as what they lead to may be private."""
    paths = [] if (folder / CLEARS).is_symlink() else sorted((folder / CLEARS).glob("*"))
    named = {f"{CLEARS}/{path.name}": path for path in paths if not path.is_symlink()}
    return {name: path for name, path in named.items() if is_own_file(name)}
