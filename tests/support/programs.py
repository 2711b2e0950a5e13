"""Programs and kinds of file that some tests need."""

import os
import shutil
import sys
from contextlib import suppress

import pytest


def unavailable(reason):
    """Skip, except in CI, where a test that did not run must not pass for one that did."""
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason, allow_module_level=True)


def require(*programs):
    if "Xvfb" in programs and sys.platform == "win32":
        pytest.skip("it drives a separate program through X11, which Windows does not use")
    for program in programs:
        if shutil.which(program) is None:
            unavailable(f"{program} is not installed")


def link(path, target):
    """Make a symbolic link, which Windows allows only in developer mode."""
    with suppress(OSError, NotImplementedError):
        path.symlink_to(target)
    if not path.is_symlink():
        pytest.skip("symbolic links cannot be made here")
    return path


def pipe(path):
    if not hasattr(os, "mkfifo"):
        pytest.skip("a named pipe cannot lie in a folder here")
    os.mkfifo(path)
    return path
