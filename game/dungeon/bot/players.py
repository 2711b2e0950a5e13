"""The players that the bot can stand in for."""

from typing import NamedTuple

from game.core.ticks import seconds


class Skill(NamedTuple):
    name: str
    delay: int = 0
    """How many ticks late it sees enemies."""
    attack_odds: float = 1.0
    """The odds, each tick, of swinging when it should."""
    slip_odds: float = 0.0
    """The odds, each tick of a fight, of freezing for a moment or swinging at nothing."""
    foresight: float = 0.0
    """The odds, each tick after a swing, of facing a bat before its shriek has been noticed."""
    blind: bool = False
    """Whether it ignores enemies, and swings at a steady rate."""


PROVER = Skill("prover")
MASHER = Skill("masher", blind=True)
NOVICE = Skill("novice", seconds(0.5), attack_odds=0.15, slip_odds=0.008, foresight=0.06)
REGULAR = Skill("regular", seconds(0.25), attack_odds=0.25)
PLAYERS = {player.name: player for player in (MASHER, NOVICE, REGULAR)}
