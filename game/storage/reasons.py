"""Translates the reasons that Python and its libraries give in English."""

from errno import ENOENT

from game.core.words import mark, tr

_SYNTAX = mark("a syntax error at line {line}, column {column}")

# Python gives the C library's reasons in English. One that is not listed stays so.
mark("Directory not empty")
mark("Disk quota exceeded")
mark("File exists")
mark("File name too long")
mark("File too large")
mark("Input/output error")
mark("Invalid argument")
mark("Is a directory")
mark("No space left on device")
mark("Not a directory")
mark("Operation not permitted")
mark("Permission denied")
mark("Read-only file system")
mark("Too many levels of symbolic links")


def reason(error: OSError) -> str:
    if error.errno == ENOENT:  # Windows has several wordings of its own for this one.
        return tr("No such file or directory")
    return tr(error.strerror or str(error))


def syntax_fault(words: str, line: int, column: int) -> str:
    """In English, the parser's own message. Other languages get only the line and the column."""
    return words if tr(_SYNTAX) == _SYNTAX else tr(_SYNTAX, line=line, column=column)
