"""Solid tiles that answer a touch and never change: signs and hearths."""

from collections.abc import Iterator

from game.core.cells import SIDES, Side
from game.dungeon.rules.bodies import Player
from game.dungeon.rules.events import Event, Read, Rested
from game.dungeon.rules.floorplan import Floorplan
from game.dungeon.rules.movement import flush_with


def use_fixtures(player: Player, way: Side, plan: Floorplan) -> Iterator[Event]:
    """`way` is where the player is trying to walk."""
    sides = [side for side in ((way[0], 0), (0, way[1])) if any(side)]
    pressed = (cell for side in sides for cell in flush_with(player, side)[:1])
    sign = next((cell for cell in pressed if plan.tiles[cell].says), None)
    if sign and sign != player.leaning_on:
        yield Read(sign, plan.room[sign])
    player.leaning_on = sign
    if player.health < player.full_health:
        touched = (cell for side in SIDES for cell in flush_with(player, side))
        if hearth := next((cell for cell in touched if plan.tiles[cell].heals), None):
            player.heal()
            yield Rested(hearth, plan.room[hearth])
