"""A campaign's `clears/` folder, which keeps the designer's own wins as replay files.

A clear is found by the layout of the room in it, and never by its file's name or its number.
It holds no pictures, as there are many clears and their campaign has those.
Its stored outcome is ignored: `clears.follow` and `proof.rerun_clear` replay its key presses.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from game.content.content import Content
from game.core.words import mark, tr
from game.dungeon.analysis.clears import LONGEST_CLEAR
from game.dungeon.replay.carried import Detail
from game.dungeon.replay.files import ReplayError, parse_replay, write_replay
from game.dungeon.replay.replay import Replay
from game.level.campaign.loading import load_campaign
from game.level.campaign.packing import clear_paths
from game.level.fingerprints import Layout, layout_digest, layout_of
from game.level.formats.packs import CLEARS, is_clear, is_pack, read_pack
from game.level.room import Room
from game.storage.atomic import LinkError, clear_drafts
from game.storage.reading import MEBIBYTE
from game.storage.text import UnreadableError, read_limited

MOST_A_ROOM = 32
_MAX_FILES, _MAX_MEBIBYTES = 10_000, 32
_MAX_WARNINGS = 20
_DIGEST_IN_NAME = re.compile(r"-([0-9a-f]{8})\.replay\Z")


class Clears:
    """Each clear has a name, which is its path from the campaign's folder."""

    def __init__(self) -> None:
        self.by_layout: dict[Layout, dict[str, Replay]] = {}
        self.warnings: list[str] = []
        """Why some files were left out."""

    def add(self, name: str, clear: Replay) -> bool:
        """Says whether its room had a place for it."""
        named = self.by_layout.setdefault(layout_of(clear.rooms[clear.number].room), {})
        if fits := name in named or len(named) < MOST_A_ROOM:
            named[name] = clear
        return fits

    def named(self, room: Room) -> dict[str, Replay]:
        return self.by_layout.get(layout_of(room), {}) if self.by_layout else {}

    def of(self, *rooms: Room) -> list[Replay]:
        """Those that were made in these rooms as they now are."""
        return list({n: clear for room in rooms for n, clear in self.named(room).items()}.values())


def read_clears(source: Path, content: Content) -> Clears:
    """From a folder or a pack. What is wrong is in the result, never raised."""
    clears = Clears()
    for name, data in _files(source, content, clears.warnings):
        path = source / name
        try:
            clear = parse_replay(data, path, content)
        except ReplayError as error:
            clears.warnings.append(str(error))
            continue
        if sum(ticks for _, ticks in clear.steps) > LONGEST_CLEAR:
            clears.warnings.append(
                tr("{path} lasts over 15 minutes. Win the room more quickly.", path=path)
            )
        elif not clears.add(name, clear):
            warning = mark("{path}: its room has over {most} clears. Delete some.")
            clears.warnings.append(tr(warning, path=path, most=MOST_A_ROOM))
    del clears.warnings[_MAX_WARNINGS:]
    return clears


def clear_name(clear: Replay, copy: int = 0) -> str:
    """Named after its crossing, difficulty and layout. `copy` tells apart those that match."""
    way = f"level_{clear.number}-{clear.start_cell.name}-to-{clear.outcome.room}"
    parts = (way, clear.difficulty, copy or None, layout_digest(clear.rooms[clear.number].room))
    return f"{CLEARS}/{'-'.join(str(part) for part in parts if part)}.replay"


def write_clear(folder: Path, name: str, clear: Replay) -> None:
    """Raises `OSError`, and follows no link."""
    for path in (folder / CLEARS, folder / name):
        if path.is_symlink():
            raise LinkError(path)
    write_replay(clear, folder / name, Detail.LOOKS)
    clear_drafts((folder / CLEARS).glob(".*"))


def _outdated_last(folder: Path, content: Content, paths: dict[str, Path]) -> dict[str, Path]:
    """If there are too many to read, put last the clears of layouts that no room has now."""
    size = sum(path.lstat().st_size for path in paths.values())
    if len(paths) <= _MAX_FILES and size <= _MAX_MEBIBYTES * MEBIBYTE:
        return paths
    levels = load_campaign(folder, content=content).levels
    live = {layout_digest(level.room) for level in levels.values()}

    def is_outdated(name: str) -> bool:
        found = _DIGEST_IN_NAME.search(name)
        return found is not None and found[1] not in live

    return {name: paths[name] for name in sorted(paths, key=is_outdated)}


def _files(source: Path, content: Content, warnings: list[str]) -> Iterator[tuple[str, bytes]]:
    try:
        if is_pack(source):
            files = read_pack(source).files
            yield from ((name, files[name]) for name in sorted(files) if is_clear(name))
            return
        paths = _outdated_last(source, content, clear_paths(source))
    except (UnreadableError, OSError):
        return  # Loading the campaign says why.
    size = 0
    for index, (name, path) in enumerate(paths.items()):
        if index >= _MAX_FILES or size > _MAX_MEBIBYTES * MEBIBYTE:
            warning = mark("{path} holds over {files:,} files or {size} MiB, so some are not read.")
            warnings.insert(0, tr(warning, path=path.parent, files=_MAX_FILES, size=_MAX_MEBIBYTES))
            return
        try:
            data = read_limited(path, MEBIBYTE)
        except UnreadableError as error:
            warnings.append(f"{path}: {error}")
            continue
        size += len(data)
        yield name, data
