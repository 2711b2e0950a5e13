"""Short names for the built-in content, and for what a player carries."""

from functools import partial

from game.content.content import BUILT_IN
from game.content.tiles import Pickup
from game.dungeon.rules.inventory import NOTHING
from game.level import tokens

TILES, ENEMIES, TOKENS = BUILT_IN.tiles, BUILT_IN.enemies, BUILT_IN.tokens
BUTTON, SLUDGE, FIRE = "B", "M", "F"
THEMES = BUILT_IN.theme_rows
is_extension = partial(tokens.is_extension, content=BUILT_IN)


def carrying(keys=0, gems=0):
    return NOTHING.plus(Pickup.KEY, keys).plus(Pickup.GEM, gems)


NOT_IN_ENDLESS = {"SIGN", "HEARTH"}
"""It has no words to show, and walking back to a hearth would undo every wound."""
