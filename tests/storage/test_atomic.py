import errno
import os
import threading
import time
from contextlib import nullcontext

import pytest

from game.storage.atomic import LinkError, clear_drafts, write_atomically
from game.storage.lock import locked
from tests.support.programs import link, pipe


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_leaves_the_old_file_whole_and_no_litter(tmp_path, monkeypatch, step):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "level_0.csv"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(OSError, match="No space"):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old" and list(tmp_path.iterdir()) == [path]


@pytest.fixture
def outside(tmp_path_factory):
    path = tmp_path_factory.mktemp("outside").resolve() / "notes.txt"
    path.write_bytes(b"old")
    return path


def test_keeps_a_files_mode_and_writes_through_a_link_to_its_neighbour(tmp_path):
    real = tmp_path / "real"
    real.write_bytes(b"old")
    real.chmod(0o640)
    write_atomically(link(tmp_path / "link", real), b"new")
    assert (tmp_path / "link").is_symlink() and real.read_bytes() == b"new"
    assert real.stat().st_mode & 0o777 == 0o640


def test_a_link_out_of_the_folder_is_followed_only_to_the_target_agreed(tmp_path, outside):
    first = link(tmp_path / "first", link(tmp_path / "second", outside))
    for agreed in (None, outside.with_name("another.txt")):
        with pytest.raises(LinkError, match=r"first is a link to .*notes\.txt"):
            write_atomically(first, b"new", agreed)
    assert outside.read_bytes() == b"old"
    write_atomically(first, b"new", outside)
    assert outside.read_bytes() == b"new"


def test_nothing_is_made_through_a_link(tmp_path, outside):
    for target in (outside.with_name("new.txt"), tmp_path / "new.txt", tmp_path / "link"):
        with pytest.raises(LinkError):
            write_atomically(link(tmp_path / "link", target), b"new", target)
        (tmp_path / "link").unlink()
    assert list(outside.parent.iterdir()) == [outside] and not list(tmp_path.iterdir())


def test_a_lock_is_not_taken_through_a_link(tmp_path, outside):
    link(tmp_path / ".punti.txt.lock", outside)
    with pytest.raises(LinkError), locked(tmp_path / "punti.txt"):
        pass
    assert outside.read_bytes() == b"old"


def test_a_pipe_is_not_replaced(tmp_path):
    with pytest.raises(OSError, match="not an ordinary file"):
        write_atomically(pipe(tmp_path / "pipe"), b"new")


@pytest.mark.parametrize(("refusals", "content"), [(4, b"new"), (99, b"old")])
def test_a_file_that_windows_has_in_use_is_waited_for(tmp_path, monkeypatch, refusals, content):
    def replace(*paths, replace=os.replace):
        if len(pauses) < refusals:
            error = PermissionError(errno.EACCES, "Access is denied")
            error.winerror = 5
            raise error
        replace(*paths)

    path, pauses = tmp_path / "level_0.csv", []
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr(time, "sleep", pauses.append)
    with nullcontext() if content == b"new" else pytest.raises(PermissionError):
        write_atomically(path, b"new")
    assert path.read_bytes() == content and list(tmp_path.iterdir()) == [path] and sum(pauses) < 2


def test_a_write_outlasts_a_reader(tmp_path):
    path = tmp_path / "level_0.csv"
    path.write_bytes(b"old")
    with path.open("rb") as reader:
        threading.Timer(0.1, reader.close).start()
        write_atomically(path, b"new")
    assert path.read_bytes() == b"new"


def test_a_write_survives_its_draft_being_cleared_away(tmp_path, monkeypatch):
    def replace(*paths):
        monkeypatch.undo()
        clear_drafts(tmp_path.iterdir())
        assert not list(tmp_path.iterdir())
        os.replace(*paths)  # noqa: PTH105

    monkeypatch.setattr(os, "replace", replace)
    write_atomically(tmp_path / "level_0.csv", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]
