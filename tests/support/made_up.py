"""Tiles and an enemy that the game does not have, added as rows and in no other way."""

from dataclasses import replace

import pytest

from game.content.enemies import ENEMIES, EnemyType
from game.content.tiles import TILES, Harm, Mover, Tile
from game.core import colours
from game.core.ticks import per_second
from game.dungeon.ai.hunter import Hunter
from game.dungeon.pathfinding.pursuit import pursuit
from game.level.tokens import TOKENS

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
    route_colour=colours.GREEN,
)


class Wasp(Hunter):
    def act(self, me, context):
        if not self.route or context.turn_to_plan(me):
            route = pursuit(context.graph(me), context.known_position).route(me.at)
            self.route = route.points if route else [me.at]
        context.travel(me, self.route)


def register(monkeypatch, *rows):
    for row in rows:
        monkeypatch.setitem(TILES if isinstance(row, Tile) else ENEMIES, row.code, row)
        monkeypatch.setitem(TOKENS, row.code, row)


def with_copied_rows(monkeypatch, room):
    """The room with each inner token swapped for a copy of its row under another code."""
    copies = {c: replace(row, code=f"COPY{c}") for c, row in TOKENS.items() if c not in ("", "P")}
    register(monkeypatch, *copies.values())
    for cell, value in room:
        room = room.put(cell, copies[value].code) if value in copies else room
    return room


@pytest.fixture
def made_up(monkeypatch):
    register(monkeypatch, LAVA, TAR, CHASM, WASP)
