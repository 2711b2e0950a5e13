"""Every finished run, kept in one file that several games may be adding to."""

import os
from pathlib import Path

from game.core.words import tr
from game.labyrinth.ranking_format import HEADING, read_lines, write_line
from game.labyrinth.results import Result
from game.storage.atomic import write_atomically
from game.storage.lock import locked
from game.storage.paths import home, real
from game.storage.reading import LONGEST_FILE
from game.storage.reasons import reason
from game.storage.text import UnreadableError, decode, read_limited


class ResultLog:
    """The ranking file. A bad file or disk raises nothing: `error_text` says what went wrong."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "labyrinth.jsonl"
        self.results: list[Result] = []
        """The results in the file, in its order."""
        self.waiting: list[Result] = []
        """The results that could not be stored yet."""
        self.error_text: str | None = None
        self._text = ""

    def add(self, result: Result) -> None:
        self.waiting.append(result)
        self.sync()

    def sync(self) -> None:
        """Read what others have stored, and store what is waiting."""
        self.error_text = None
        try:
            if self.waiting:
                with locked(self.path):
                    self._read()
                    self._store()
            else:
                self._read()
        except UnreadableError as error:
            self.error_text = f"{self.path}: {error}"
        except OSError as error:
            self.error_text = tr(
                "{path}: It cannot be written ({reason}). "
                "Check its folder, its permissions and the free space.",
                path=self.path,
                reason=reason(error),
            )

    def _read(self) -> None:
        text = decode(read_limited(self.path)) if os.path.lexists(self.path) else ""
        text = f"{text.rstrip()}\n" if text.strip() else ""
        if self._text and text.startswith(self._text):
            # Parse only the new lines: parsing a long file again would freeze the end of each run.
            self.results += read_lines(text[len(self._text) :], self._text.count("\n") + 1)
        else:
            self.results = read_lines(text)
        self._text = text

    def _store(self) -> None:
        added = "".join(f"{write_line(result)}\n" for result in self.waiting)
        text = (self._text or f"{HEADING}\n") + added
        if len(data := text.encode()) > LONGEST_FILE:
            raise UnreadableError(tr("It is full, at 32 MiB. Move it away to start a new ranking."))
        write_atomically(self.path, data, through=real(self.path))
        self.results += self.waiting
        self._text, self.waiting = text, []
