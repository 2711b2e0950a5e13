"""Burning, and passing the fire on."""

from dataclasses import dataclass, field
from operator import itemgetter

from game.dungeon.rules.bodies import PLAYER_ID, Body, Enemy, Player
from game.dungeon.rules.events import Event, Ignited
from game.dungeon.rules.floorplan import Floorplan
from game.dungeon.rules.geometry import distance
from game.dungeon.rules.tuning import BURN, DOSE_GAP

Contact = tuple[float, Body, Body]
"""Two touching bodies: their distance, the one that burns and the one that does not."""


def ignite(body: Body) -> None:
    """Set a body alight, or top its time up without delaying the next dose."""
    if not body.burn:
        body.dose = DOSE_GAP
    body.burn = BURN


def catch(body: Body) -> list[Event]:
    """Ignite a body, with an event if it was not burning already."""
    caught: list[Event] = [] if body.burn else [Ignited(body.id, body.at)]
    ignite(body)
    return caught


def burn_one_tick(body: Body) -> bool:
    """Burn for one tick, and return whether a dose of damage is due."""
    body.burn -= 1
    body.dose -= 1
    if body.dose:
        return False
    body.dose = DOSE_GAP
    return True


def contacts(
    player: Player, touching: list[Enemy], enemies: list[Enemy], tick: int
) -> list[Contact]:
    """Every pair of touching bodies of which exactly one burns, and would hand its fire on."""
    found: list[Contact] = []
    for enemy in touching:
        if bool(player.burn) != bool(enemy.burn):
            gap = distance(player.at, enemy.at)
            found.append((gap, player, enemy) if player.burn else (gap, enemy, player))
    if givers := [e for e in enemies if e.burn and tick >= e.keeps_fire_until and not e.aloft]:
        receivers = [enemy for enemy in enemies if not (enemy.burn or enemy.aloft)]
        found += [
            (distance(giver.at, other.at), giver, other)
            for giver in givers
            for other in giver.among(receivers)
        ]
    return found


@dataclass(slots=True)
class PassCooldowns:
    """Who handed fire to whom a moment ago."""

    length: int
    ends: dict[tuple[int, int], int] = field(default_factory=dict)

    def shields(self, giver: Body, receiver: Body, tick: int) -> bool:
        return tick < self.ends.get((giver.id, receiver.id), 0)

    def hand_over(self, met: list[Contact], tick: int, plan: Floorplan) -> list[tuple[Body, Body]]:
        """Pass fire from givers to receivers, nearest first, and never through a wall."""
        passed = []
        for _, giver, receiver in sorted(met, key=itemgetter(0)):
            if (
                giver.burn
                and not receiver.burn
                and not self.shields(giver, receiver, tick)
                and not self.shields(receiver, giver, tick)
                # The player's touches have been checked for walls already.
                and (PLAYER_ID in (giver.id, receiver.id) or plan.sees(receiver.at, giver.at))
            ):
                giver.burn = 0
                ignite(receiver)
                self.ends[giver.id, receiver.id] = tick + self.length
                passed.append((giver, receiver))
        return passed
