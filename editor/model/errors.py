"""Errors whose messages are shown to the designer."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.core.words import tr
from game.storage.atomic import LinkError
from game.storage.reasons import reason


class EditorError(Exception):
    pass


class WriteError(EditorError):
    """The folder could not be written to. Saving in another folder may work."""


class LinkedFileError(EditorError):
    """A change waits for the designer to say what is to be done about a link."""

    def __init__(self, error: LinkError, can_follow: bool) -> None:
        super().__init__(f"{reason(error)}.")
        self.link, self.target, self.can_follow = error.link, error.target, can_follow


@contextmanager
def writing(path: Path, can_follow: bool = False) -> Iterator[None]:
    """`can_follow` says that if `path` is a link, it leads to a file of the kind being written."""
    try:
        yield
    except LinkError as error:
        raise LinkedFileError(error, can_follow) from error
    except OSError as error:
        if error.filename and (file := Path(error.filename)).parent == path:
            path = path if file.name.startswith(".") else file  # Which of the folder's files.
        message = tr(
            "{path} could not be written: {reason}. Check that the folder can be written to, "
            "that the disk has room and that no spreadsheet has the file open.",
            path=path,
            reason=reason(error),
        )
        raise WriteError(message) from error
