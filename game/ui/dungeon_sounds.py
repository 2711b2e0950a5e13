"""Which effect goes with each event of the dungeon."""

from game.dungeon.events import Event


def sounds_of(events: list[Event]) -> list[str]:
    return []
