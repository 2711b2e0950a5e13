"""The figures of a maze and of a run through it. Times are in ticks.

A change that makes a seed give another maze, or the same steps another result, needs a new row in
`rules.py`.
"""

from typing import NamedTuple

CHEST_COINS = 10
ROW_COINS = 3
BOMB_COINS = 4
IMMUNE_STEPS = 5
SLIDE_CELLS = 5

SLIDE_TICKS = 7
"""For each cell of a slide."""
DUEL_TICKS = 24
LEAST_SAVING = {"guard": 16, "bomb": 20, "banana": 12}
"""The fewest steps that each obstacle's shortcut saves: more than the obstacle costs Fonzie."""


class Runner(NamedTuple):
    step_ticks: int
    swordsman: bool


# Any quicker, and an ordinary tap of a key would outlast Linda's step and take a second one.
RUNNERS = {"fonzie": Runner(16, swordsman=True), "linda": Runner(8, swordsman=False)}


class Size(NamedTuple):
    columns: int
    rows: int
    loops: int
    """Loops without an obstacle. Each obstacle adds one more."""
    guards: int
    coins: int
    chests: int
    spells: int
    bananas: int
    bombs: int


SIZES = {
    "small": Size(15, 7, loops=2, guards=2, coins=18, chests=3, spells=1, bananas=2, bombs=1),
    "medium": Size(21, 9, loops=4, guards=3, coins=30, chests=5, spells=2, bananas=3, bombs=3),
    "large": Size(31, 14, loops=10, guards=5, coins=60, chests=12, spells=4, bananas=7, bombs=6),
}
