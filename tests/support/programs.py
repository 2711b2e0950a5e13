"""Programs that some tests need."""

import os
import shutil

import pytest


def unavailable(reason):
    """Skip, except in CI, where a test that did not run must not pass for one that did."""
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason, allow_module_level=True)


def require(*programs):
    for program in programs:
        if shutil.which(program) is None:
            unavailable(f"{program} is not installed")
