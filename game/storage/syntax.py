"""What a parser says of a file that it cannot read."""

from game.core.words import mark, tr

_FAULT = mark("a syntax error at line {line}, column {column}")


def syntax_fault(words: str, line: int, column: int) -> str:
    """The parser's own `words` say more, but only in English. Other languages get the place."""
    return words if tr(_FAULT) == _FAULT else tr(_FAULT, line=line, column=column)
