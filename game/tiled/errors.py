"""Errors and warnings in importing a Tiled map."""

from game.core.cells import Cell
from game.core.words import mark, tr, trn

COPY_THE_ROOM = mark("In Tiled, copy the room into a new map.")
SAVE_AGAIN = mark("Save it again from Tiled.")
CORRECT_IT = mark("Correct it, or save it again from Tiled.")
_MAX_CELLS_NAMED = 8


class TiledError(Exception):
    """The message gives the place and the remedy. `read_map` puts the file's name first."""


def refusal(*sentences: str, **places: object) -> TiledError:
    """An error made by translating and joining `sentences`, such as a cause and its remedy."""
    return TiledError(" ".join(tr(sentence, **places) for sentence in sentences))


def border_warning(walled: list[Cell]) -> str:
    names = ", ".join(cell.name for cell in walled[:_MAX_CELLS_NAMED])
    if more := len(walled[_MAX_CELLS_NAMED:]):
        names = trn("{cells} and {count} more", "{cells} and {count} more", more, cells=names)
    return tr(
        "the border holds only walls and exits, so a wall replaced what was in {cells}.",
        cells=names,
    )
