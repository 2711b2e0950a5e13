"""Writes that fail, and what a kill at any moment would leave on the disk."""

import errno
import json
import os
import shutil
import tempfile
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path

import pytest

from editor.files import trash
from editor.files.recovery import find_unsaved, work_to_offer
from editor.model.workspace import Workspace
from game.storage.paths import home

FAILURES = ("once", "full", "dead")
"""After the first failure nothing else fails, or all that needs space does, or everything."""


def state(workspace):
    """A blank level 0 is left out, as one comes and goes by itself when no room is left."""
    rooms = {n: each.room for n, each in workspace.documents.items()}
    return {
        n: rooms[n] for n in rooms if n or rooms[n] != workspace.blank_room
    }, workspace.campaign.manifest


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.suffix not in (".tmp", ".lock"))
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths if path.is_file()}


@contextmanager
def before_each_write(hook):
    """`hook` is given the name of each operation that changes a file. Nothing is really synced."""

    def hooked(name, real, *given, **more):
        if name == "fsync" or (Path(given[0]).exists() and Path(given[0]).suffix != ".lock"):
            hook(name)
        return None if name == "fsync" else real(*given, **more)

    with pytest.MonkeyPatch.context() as patch:
        for name in ("fsync", "replace", "unlink"):
            patch.setattr(os, name, partial(hooked, name, getattr(os, name)))
        yield


@contextmanager
def failing(moment, how):
    """Gives a list that has an item for each operation that failed."""
    calls, failed = count(), []

    def hook(name):
        lasts = how == "dead" or (how == "full" and name == "fsync")
        if next(calls) == moment or (failed and lasts):
            failed.append(name)
            raise OSError(errno.ENOSPC, "No space left")

    with before_each_write(hook):
        yield failed


def recovered(folder, content):
    """The campaign opened again, with every offer of unsaved work accepted."""
    workspace = Workspace(folder, content)
    found, damaged = find_unsaved()
    offered = work_to_offer(found, workspace, any_campaign=False)
    assert len(offered) == sum(work.folder == workspace.folder for work in found)
    for work in offered:
        work.restore(workspace)
    assert not (damaged or workspace.conflicts)
    return workspace


def after_kills(folder, content, action):
    """Do `action`. For a kill at each moment of it: the files, the state and the deleted rooms."""
    disks = []

    def remember(_=None):
        if (disk := (files_in(folder), files_in(home()))) not in disks:
            disks.append(disk)

    remember()
    with before_each_write(remember):
        action()
    remember()
    return [_reopened(folder, content, *disk) for disk in disks]


def _reopened(folder, content, files, data):
    with tempfile.TemporaryDirectory() as spare, pytest.MonkeyPatch.context() as patch:
        # The real data folder cannot be moved aside on Windows, as a lock in it is held.
        old, new = (json.dumps(str(path))[1:-1].encode() for path in (home(), Path(spare, "home")))
        data = {name: held.replace(old, new) for name, held in data.items()}
        patch.setenv("INFAME_HOME", str(Path(spare, "home")))
        patch.setattr(os, "fsync", lambda _: None)
        folder.rename(Path(spare, "real"))
        try:
            folder.mkdir()
            for place, contents in ((folder, files), (home(), data)):
                for name, held in contents.items():
                    (place / name).parent.mkdir(parents=True, exist_ok=True)
                    (place / name).write_bytes(held)
            workspace = recovered(folder, content)
            deleted = {(each.room, each.file) for each in trash.deleted(workspace)}
            return files_in(folder), state(workspace), deleted
        finally:
            shutil.rmtree(folder)
            Path(spare, "real").rename(folder)


def assert_survives_kills(workspace, recovery, action):
    """Wherever `action` is killed, all is as it was before it, or all as it is afterwards."""

    def act():
        action()
        recovery.keep(workspace)

    recovery.keep(workspace)
    before = files_in(workspace.folder), state(workspace)
    outcomes = after_kills(workspace.folder, workspace.content, act)
    first, last = outcomes[0], outcomes[-1]
    assert first[:2] == before and last[:2] == (files_in(workspace.folder), state(workspace))
    for files, work, deleted in outcomes:  # A room may be left in the trash as well as the folder.
        assert any((files, work) == end[:2] and deleted >= end[2] for end in (first, last))
