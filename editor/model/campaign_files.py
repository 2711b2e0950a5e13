"""A campaign's folder on disk: what it held when it was last read, and writing to it."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from editor.model.errors import EditorError, WriteError, writing
from editor.model.watch import FolderWatch
from game.content.content import Content
from game.core.words import tr
from game.level import Problem
from game.level.campaign.campaign import Campaign
from game.level.campaign.loading import content_to_copy, load_campaign
from game.level.formats.level_file import Level, level_number, read_level
from game.level.formats.manifest_file import find_manifest
from game.level.manifest import MANIFEST, Manifest
from game.storage.atomic import destination, write_atomically
from game.storage.file_kinds import kind_at
from game.storage.journal import change_together, finish_changes
from game.storage.paths import is_installed, real
from game.storage.reasons import reason


class CampaignFiles:
    def __init__(self, path: Path, content: Content) -> None:
        """`path` is a folder, or a file in it. Neither need exist yet."""
        try:
            self.folder, file = _locate(path)
        except OSError as error:
            raise EditorError(
                tr("{path}: {reason}. Check the path.", path=path, reason=reason(error))
            ) from error
        self.opened_at = first = read_level(file, content) if file else None
        self.oddly_named = first if first and level_number(first.path) != first.number else None
        """A file opened by a name that the game would ignore. It is still edited as its level."""
        self.stored = self._empty = Campaign(manifest=Manifest(content=content.base or content))
        self.watch = FolderWatch(self.folder)
        self.followed: dict[Path, Path] = {}
        """The links that the designer has agreed to write through, each with its target."""
        self.manifest_name = MANIFEST
        self.manifest_bytes: bytes | None = None
        self.manifest_lost = False
        """Whether the manifest vanished along with every room. If so, a save writes it again."""
        self._has_read = False
        self.read()
        if note := self.note("unreadable"):
            raise EditorError(f"{path}: {note}")

    @property
    def levels(self) -> dict[int, Level]:
        """The stored levels. An oddly named file takes the place of the one with its number."""
        levels = dict(self.stored.levels)
        if odd := self.oddly_named:
            levels.pop(odd.number, None)
            if os.path.lexists(odd.path):
                level = read_level(odd.path, self.stored.content)
                levels[odd.number] = replace(level, number=odd.number)
        return levels

    def note(self, code: str) -> Problem | None:
        return next((note for note in self.stored.notes if note.code == code), None)

    def read(self, afresh: bool = False) -> None:
        """Bring `stored` up to date. Unless `afresh`, unchanged files are not parsed again."""
        finish_changes(self.folder)  # It may bring back files that the listing must have.
        names = self.watch.mark_read()
        old, self.stored = self.stored, self._empty
        if os.path.lexists(self.folder):
            self.stored = load_campaign(self.folder, None if afresh else old, old.content)
        if self._has_read and self.note("unfinished-change"):
            # Half a change of our own must not be taken for another program's.
            self.stored = replace(old, notes=self.stored.notes)
            return
        self._has_read = True
        self.watch.pictures = self.stored.manifest.own.picture_paths
        path = find_manifest(self.folder / n for n in names if n.lower() == MANIFEST)
        self.manifest_name = path.name if path else MANIFEST
        # A manifest that is deleted alone was meant to go.
        lost = self.manifest_lost or bool(old.levels and not self.stored.levels)
        self.manifest_lost = lost and path is None
        if self.manifest_lost:
            self.stored = replace(self.stored, manifest=old.manifest)
            return
        self.manifest_bytes = None
        with suppress(OSError):  # The campaign's notes say why.
            self.manifest_bytes = content_to_copy(path) if path else None

    def write(self, changes: Mapping[str, bytes | None], through_links: bool = False) -> None:
        """Change the folder's files, all or none. A link is refused, unless `through_links`.

        What a link leads to cannot go into the journal, so it is written by itself, afterwards.
        """
        if not changes:
            return
        self.require_writable()
        linked, together = {}, dict(changes)
        for name, content in changes.items() if through_links else ():
            if content is not None and (path := self.folder / name).is_symlink():
                with writing(path, can_follow=self._can_follow(path)):
                    linked[destination(path, self.followed.get(path))] = content
                del together[name]
        with writing(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            change_together(self.folder, together)
        if changes.get(self.manifest_name, b"") is None:  # It must not be taken for lost.
            self.stored = replace(self.stored, manifest=self._empty.manifest)
            self.manifest_bytes = None
        for path, content in linked.items():
            with writing(path):
                write_atomically(path, content)

    def restore_manifest(self) -> None:
        if self.manifest_lost and self.manifest_bytes is not None:
            self.write({MANIFEST: self.manifest_bytes})
            self.manifest_lost = False

    def require_writable(self) -> None:
        if is_installed(self.folder):
            raise WriteError(
                tr(
                    "This is the installed game's own campaign, which is never edited. "
                    "Save a copy in a folder of your own."
                )
            )

    def _can_follow(self, link: Path) -> bool:
        """Whether it leads to a room or a campaign's settings, and not another program's file."""
        if link.name.lower() == MANIFEST:
            return self.stored.manifest != self._empty.manifest
        return not read_level(link, self.stored.content).fault


def _locate(path: Path) -> tuple[Path, Path | None]:
    """The folder, and the level file in it if `path` is one."""
    if path.is_dir() or not (path.exists() or path.suffix.lower() == ".csv"):
        return real(path), None
    folder = real(path.parent)
    if path.name.lower() == MANIFEST:
        return folder, None
    # A .csv opens among its neighbours whatever it holds, and its problem says what that is.
    if path.suffix.lower() != ".csv":
        if kind := kind_at(path):
            raise EditorError(f"{path.name}: {kind}")
        raise EditorError(
            tr(
                "{path} is not a .csv level file. Save it as CSV, or for a Tiled map use Import.",
                path=path,
            )
        )
    return folder, folder / path.name
