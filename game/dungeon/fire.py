"""Burning, and passing the fire on."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from game.dungeon.bodies import Body
from game.dungeon.geometry import distance
from game.dungeon.tuning import BURN, DOSE_GAP, FIRE_TRUCE


def ignite(body: Body) -> None:
    """Set a body alight, or top its time up without delaying the next dose."""
    if not body.burn:
        body.dose = DOSE_GAP
    body.burn = BURN


def smoulder(body: Body) -> bool:
    """Burn for one tick, and say whether a dose falls."""
    body.burn -= 1
    body.dose -= 1
    if body.dose:
        return False
    body.dose = DOSE_GAP
    return True


@dataclass(slots=True)
class Truces:
    """Who handed fire to whom in the last second."""

    ends: dict[tuple[int, int], int] = field(default_factory=dict)

    def shields(self, giver: Body, receiver: Body, tick: int) -> bool:
        return tick < self.ends.get((giver.id, receiver.id), 0)

    def hand_over(self, offers: Iterable[tuple[Body, Body]], tick: int) -> list[tuple[Body, Body]]:
        """Pass fire between touching pairs of giver and receiver, nearest first."""
        passed = []
        for giver, receiver in sorted(offers, key=lambda pair: distance(pair[0].at, pair[1].at)):
            barred = self.shields(giver, receiver, tick) or self.shields(receiver, giver, tick)
            if giver.burn and not receiver.burn and not barred:
                giver.burn = 0
                ignite(receiver)
                self.ends[giver.id, receiver.id] = tick + FIRE_TRUCE
                passed.append((giver, receiver))
        return passed
