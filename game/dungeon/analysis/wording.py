"""Names for enemies, tiles and places, to fill the places in the bot's sentences."""

from collections.abc import Collection, Mapping

from game.content.content import Content, Row
from game.content.enemies import EnemyType
from game.core.cells import Cell
from game.core.words import and_list, mark, tr, trn

_NUMBERS = {
    2: mark("two"),
    3: mark("three"),
    4: mark("four"),
    5: mark("five"),
    6: mark("six"),
    7: mark("seven"),
    8: mark("eight"),
}


def the(row: Row) -> str:
    """Such as "the crate"."""
    return tr(row.the or row.name)


def some(count: int, enemy: EnemyType) -> str:
    """Such as "two chasing skeletons"."""
    if count == 1 and enemy.elite:
        return the(enemy)
    if not enemy.some:
        return f"{count} x {tr(enemy.name)}"  # Not translated
    return trn(*enemy.some, count, n=tr(_NUMBERS.get(count, str(count))))


def describe_unavoidable(hearts: Mapping[str, float], content: Content) -> str:
    """`hearts` has those that every player loses to each token."""
    causes = and_list(the(content.tokens[cause]) for cause in hearts)
    sentence = mark("Unavoidable: {hearts:.1f} hearts, to {causes}.")
    return tr(sentence, hearts=sum(hearts.values()), causes=causes)


def area(cells: Collection[Cell]) -> str:
    """The rectangle round some cells, such as "F2-G9"."""
    xs, ys = zip(*cells, strict=True)
    corners = Cell(min(xs), min(ys)), Cell(max(xs), max(ys))
    return "-".join(dict.fromkeys(corner.name for corner in corners))
