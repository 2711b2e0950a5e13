"""Tiles and an enemy that the game does not have, added as rows and in no other way."""

from dataclasses import replace

from game.content.content import BUILT_IN
from game.content.enemies import EnemyType
from game.content.tiles import Harm, Mover, Tile
from game.core import colours
from game.core.ticks import per_second
from game.dungeon.rules.ai.hunter import Hunter
from game.dungeon.rules.pathfinding.pursuit import pursuit
from game.level import Room

LAVA = Tile(
    "LAVA",
    "Lava",
    "Slow, and it burns.",
    "tiles/unknown",
    light=20,
    pace=0.5,
    harm=Harm.FIRE,
    shunned_by=Mover.CAUTIOUS | Mover.BOLD,
    hint="Lava burns.",
)
TAR = Tile("TAR", "Tar", "Very slow.", "tiles/unknown", pace=0.2)
CHASM = Tile("CHASM", "Chasm", "Only flyers cross it.", "tiles/unknown", stops=Mover.WALKER)
WASP = EnemyType(
    "WASP",
    "Wasp",
    "Flies the shortest way to the player.",
    mind="Wasp",
    sheet="bat",
    speed=per_second(3),
    hint="Wasps cross chasms.",
    health=20,
    mover=Mover.FLYER | Mover.CAUTIOUS,
    hunts=True,
    route_colour=colours.GREEN,
)


class Wasp(Hunter):
    def act(self, me, context):
        if not self.route or context.turn_to_plan(me):
            route = pursuit(context.graph(me), context.known_position).route(me.at)
            self.route = route.points if route else [me.at]
        context.travel(me, self.route)


MADE_UP = BUILT_IN.plus(LAVA, TAR, CHASM, WASP)
COPIES = BUILT_IN.plus(
    *(replace(row, code=f"COPY{code}") for code, row in BUILT_IN.tokens.items() if code not in "P")
)
"""The built-in rows, and a copy of each but the floor and the player under another code."""


def with_copied_rows(room):
    """The room with each inner token swapped for its copy."""
    copies = {code.removeprefix("COPY"): code for code in COPIES.tokens if "COPY" in code}
    return Room.from_rows(([copies.get(v, v) for v in row] for row in room.rows), COPIES)
