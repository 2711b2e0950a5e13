"""Errors in importing a Tiled map."""

from game.core.words import mark, tr

COPY_THE_ROOM = mark("In Tiled, copy the room into a new map.")
SAVE_AGAIN = mark("Save it again from Tiled.")
CORRECT_IT = mark("Correct it, or save it again from Tiled.")


class TiledError(Exception):
    """The message gives the place and the remedy. `read_rows` puts the file's name first."""


class UnknownTilesError(TiledError):
    """Some tiles stand for no token. `counts` has the number of cells that show each gid."""

    counts: dict[int, int]


def refusal(*sentences: str, **places: object) -> TiledError:
    """From marked sentences, such as a cause and its remedy."""
    return TiledError(" ".join(tr(sentence, **places) for sentence in sentences))
