"""Makes a command's output safe for a terminal, since much of it quotes other people's files."""

import errno
import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TextIO, cast

import click

from game.cli.help_words import translate_click, translated
from game.cli.windows_arguments import expanded
from game.core.words import or_list, tr
from game.storage.preferences.languages import (
    catalogue_fault,
    known_language,
    language,
    languages,
    speaking,
    wanted_language,
)
from game.storage.reasons import reason

# Control codes other than tab and LF, and Unicode's line breaks and direction overrides.
_HARMFUL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class _Guarded:
    """A stream that escapes harmful characters. It has no `buffer`, so click cannot bypass it."""

    def __init__(self, stream: TextIO) -> None:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
        self.stream, self.encoding, self.errors = stream, stream.encoding, stream.errors
        self.isatty, self.fileno = stream.isatty, stream.fileno
        self.failure: OSError | None = None

    def write(self, text: str) -> int:
        self.pass_on(harmless(text))
        return len(text)

    def flush(self) -> None:
        """Every write has been flushed already."""

    def pass_on(self, output: str | bytes) -> None:
        try:
            click.echo(output, self.stream, nl=False)
        except OSError as error:
            # Discard further output, or Python would retry the write at exit and print an error.
            with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self.fileno())
            if self is cast(object, sys.stderr):  # Its failure has nowhere to be reported.
                return
            if sys.platform == "win32" and error.errno == errno.EINVAL:  # A closed pipe.
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
            self.failure = error
            raise


class Program(click.Command):
    """A command that is run from a terminal, in the user's language, with its output guarded."""

    def main(self, args: Sequence[str] | None = None, *more: Any, **options: Any) -> Any:
        if args is None and sys.platform == "win32":
            args = expanded(sys.argv[1:])  # Click does not expand arguments that are passed to it.
        translate_click()
        _replace_closed_streams()
        out, err = (cast(TextIO, _Guarded(stream)) for stream in (sys.stdout, sys.stderr))
        with redirect_stdout(out), redirect_stderr(err), speaking(wanted_language()):
            try:
                _warn_of_unknown_language()
                if fault := catalogue_fault():
                    click.echo(fault, err=True)
                return click.Command.main(translated(self), args, *more, **options)
            except OSError as error:  # A closed pipe never gets here: click handles it silently.
                if error is not getattr(out, "failure", None):
                    raise
                message = tr(
                    "The output cannot be written ({reason}). "
                    "Check where it goes, and the free space.",
                    reason=reason(error),
                )
                click.ClickException(message).show()
                raise SystemExit(1) from error


def _replace_closed_streams() -> None:
    """Open the null device in place of each closed standard stream. Reading it fails.

    Otherwise the next file opened would take its descriptor, and errors would go to stdout.
    """
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            number = os.open(os.devnull, os.O_WRONLY)
            os.set_inheritable(number, True)  # The bot's processes need it too.
            setattr(sys, name, os.fdopen(number, mode, encoding="utf-8"))


def _warn_of_unknown_language() -> None:
    name = os.environ.get("INFAME_LANG", "").strip()
    if name and not known_language(name):
        message = tr(
            "INFAME_LANG is {name}, which is not {codes}, so {code} is used.",
            name=name,
            codes=or_list(languages()),
            code=language(),
        )
        click.echo(message, err=True)


def harmless(text: str) -> str:
    return _HARMFUL.sub(lambda found: ascii(found[0])[1:-1], text)


def echo_line(*parts: str | tuple[str, str]) -> None:
    """Print exactly one line, escaping any line break. A part is a text, or a text and a colour."""
    line = ""
    for part in parts:
        text, colour = (part, None) if isinstance(part, str) else part
        text = harmless(text).replace("\n", "\\n")
        line += click.style(text, fg=colour) if colour else text
    cast(_Guarded, sys.stdout).pass_on(f"{line}\n")


def echo_file(text: str) -> None:
    """Print a file's text. To a file or a pipe it goes unescaped, as UTF-8 with LF."""
    cast(_Guarded, sys.stdout).pass_on(harmless(text) if sys.stdout.isatty() else text.encode())


def progress_stream() -> TextIO | None:
    """The unguarded stderr, for a progress bar's control codes. None if it is not a terminal."""
    stream = getattr(sys.stderr, "stream", sys.stderr)
    return stream if stream.isatty() else None
