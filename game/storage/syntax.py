"""Translates a parser's syntax error."""

from game.core.words import mark, tr

_FAULT = mark("a syntax error at line {line}, column {column}")


def syntax_fault(words: str, line: int, column: int) -> str:
    """In English, the parser's own message. Other languages get only the line and the column."""
    return words if tr(_FAULT) == _FAULT else tr(_FAULT, line=line, column=column)
