"""What the editor says of each simulated player. All are marked English, for `tr`."""

from typing import NamedTuple

from game.core.words import mark
from game.dungeon.bot.players import MASHER, NOVICE, REGULAR


class PlayerWords(NamedTuple):
    label: str
    about: str
    watch: str
    run: str


PLAYER_WORDS = {
    MASHER.name: PlayerWords(
        mark("Masher"),
        mark("The masher solves the room, but swings blindly and ignores enemies."),
        mark("Watch the masher"),
        mark("The masher, run {number}"),
    ),
    NOVICE.name: PlayerWords(
        mark("Novice"),
        mark("The novice sees enemies half a second late, and makes mistakes."),
        mark("Watch the novice"),
        mark("The novice, run {number}"),
    ),
    REGULAR.name: PlayerWords(
        mark("Regular"),
        mark("The regular sees enemies a quarter of a second late."),
        mark("Watch the regular"),
        mark("The regular, run {number}"),
    ),
}
