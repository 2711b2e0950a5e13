"""Errors whose messages are shown to the designer."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class EditorError(Exception):
    pass


class WriteError(EditorError):
    """The folder could not be written to. Saving in another folder may work."""


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(
            f"{path} could not be written: {error.strerror or error}. Check that the folder can be "
            "written to, that the disk has room and that no spreadsheet has the file open."
        ) from error
