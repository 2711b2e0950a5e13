"""The maze game's tuning constants. Times are in ticks."""

from typing import NamedTuple

RULES_VERSION = 1
"""Raise it when a seed gives another maze, or the same steps another result."""

CHEST_COINS = 5
BOMB_COINS = 4
IMMUNE_STEPS = 5
SLIDE_CELLS = 5
PRIZE_SECONDS = 3

SLIDE_TICKS = 7
"""For each cell."""
DUEL_TICKS = 24
LEAST_SHORTCUT = 6
"""The steps that each guard's passage saves, at least. A duel costs one and a half."""


class Runner(NamedTuple):
    step_ticks: int
    swordsman: bool


# Any quicker, and an ordinary tap of a key would outlast Linda's step and take a second one.
RUNNERS = {"fonzie": Runner(16, swordsman=True), "linda": Runner(8, swordsman=False)}


class Size(NamedTuple):
    columns: int
    rows: int
    loops: int
    """Loops without a guard. Each guard adds one more."""
    guards: int
    coins: int
    chests: int
    spells: int
    bananas: int
    bombs: int


SIZES = {
    "small": Size(15, 7, loops=3, guards=2, coins=18, chests=2, spells=1, bananas=2, bombs=2),
    "medium": Size(21, 9, loops=6, guards=3, coins=29, chests=3, spells=2, bananas=4, bombs=4),
    "large": Size(31, 14, loops=14, guards=6, coins=54, chests=6, spells=4, bananas=8, bombs=8),
}
