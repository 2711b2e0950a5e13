"""All that a player can say to the rules in one tick."""

from typing import NamedTuple


class Controls(NamedTuple):
    up: bool = False
    down: bool = False
    left: bool = False
    right: bool = False
    attack: bool = False
