"""What each size of maze is called. The keys are what is stored, in every language."""

from typing import NamedTuple

from game.core.words import mark, tr


class SizeWords(NamedTuple):
    label: str
    maze: str
    mazes: str
    all_mazes: str


_WORDS = {
    "small": (mark("Small"), mark("Small maze"), mark("Small mazes"), mark("All small mazes")),
    "medium": (mark("Medium"), mark("Medium maze"), mark("Medium mazes"), mark("All medium mazes")),
    "large": (mark("Large"), mark("Large maze"), mark("Large mazes"), mark("All large mazes")),
}


def size_words(size: str) -> SizeWords:
    return SizeWords(*map(tr, _WORDS[size]))


def maze_caption(size: str, seed: int) -> str:
    return tr("{maze}, seed {seed}", maze=size_words(size).maze, seed=seed)
