"""Names for enemies, tiles and places, to fill the places in the bot's sentences.

Each is written out, as its article and its plural depend on the language. One that is not listed
goes by its bare name.
"""

from collections.abc import Callable, Collection

from game.content.enemies import ENEMIES
from game.core.cells import Cell
from game.core.words import mark, tr, trn
from game.level.tokens import describe

_THE = {
    "K": mark("the skeleton"),
    "K2": mark("the chasing skeleton"),
    "K3": mark("the smart skeleton"),
    "G": mark("the ghost"),
    "L": mark("the slime"),
    "L2": mark("the Infame"),
    "B2": mark("the ambush bat"),
    "KNIGHT": mark("the knight"),
    "ARCHER": mark("the archer"),
    "KING": mark("the King"),
    "M": mark("the sludge"),
    "F": mark("the fire"),
    "SPIKES": mark("the spikes"),
    "SPIKES2": mark("the late spikes"),
    "LOCK": mark("the lock"),
    "CRATE": mark("the crate"),
    "GATE": mark("the gate"),
    "BARS": mark("the bars"),
}
_SOME: dict[str, Callable[[int, str], str]] = {
    "K": lambda count, n: trn("one skeleton", "{n} skeletons", count, n=n),
    "K2": lambda count, n: trn("one chasing skeleton", "{n} chasing skeletons", count, n=n),
    "K3": lambda count, n: trn("one smart skeleton", "{n} smart skeletons", count, n=n),
    "G": lambda count, n: trn("one ghost", "{n} ghosts", count, n=n),
    "L": lambda count, n: trn("one slime", "{n} slimes", count, n=n),
    "L2": lambda count, n: trn("one Infame", "{n} Infames", count, n=n),
    "B2": lambda count, n: trn("one ambush bat", "{n} ambush bats", count, n=n),
    "KNIGHT": lambda count, n: trn("one knight", "{n} knights", count, n=n),
    "ARCHER": lambda count, n: trn("one archer", "{n} archers", count, n=n),
    "KING": lambda count, n: trn("one King", "{n} Kings", count, n=n),
}
_NUMBERS = {
    2: mark("two"),
    3: mark("three"),
    4: mark("four"),
    5: mark("five"),
    6: mark("six"),
    7: mark("seven"),
    8: mark("eight"),
}


def the(token: str) -> str:
    """Such as "the crate". For an enemy, a trap or a barrier."""
    return tr(_THE[token]) if token in _THE else describe(token)


def some(count: int, enemy: str) -> str:
    """Such as "two chasing skeletons"."""
    if count == 1 and ENEMIES[enemy].boss:
        return the(enemy)
    if enemy not in _SOME:
        return f"{count} x {describe(enemy)}"  # Not translated
    return _SOME[enemy](count, tr(_NUMBERS.get(count, str(count))))


def area(cells: Collection[Cell]) -> str:
    """The rectangle round some cells, such as "F2-G9"."""
    xs, ys = zip(*cells, strict=True)
    corners = Cell(min(xs), min(ys)), Cell(max(xs), max(ys))
    return "-".join(dict.fromkeys(corner.name for corner in corners))
