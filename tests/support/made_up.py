"""Tiles and an enemy that the game does not have, added as rows and in no other way."""

from dataclasses import replace
from functools import cache

from game.content.content import BUILT_IN, Content
from game.content.declarations import Declaration, Declarations, Kind
from game.content.enemies import EnemyType
from game.content.own.declaring import declare
from game.content.tiles import FLOOR, PLAYER, WALL, Harm, Mover, Tile
from game.core import colours
from game.core.sheets import TILE_ART, Look, Sheet, SheetLayout
from game.core.ticks import per_second
from game.dungeon.rules.ai.hunter import Hunter
from game.dungeon.rules.pathfinding.pursuit import pursuit
from game.level import Room

LAVA = Tile(
    "LAVA",
    "Lava",
    "Slow, and it burns.",
    TILE_ART / "unknown",
    light=20,
    pace=0.5,
    harm=Harm.FIRE,
    shunned_by=Mover.CAUTIOUS | Mover.BOLD,
    hint="Lava burns.",
    since=3,
)
TAR = Tile("TAR", "Tar", "Very slow.", TILE_ART / "unknown", pace=0.2, since=3)
CHASM = Tile(
    "CHASM", "Chasm", "Only flyers cross it.", TILE_ART / "unknown", stops=Mover.WALKER, since=3
)
WASP = EnemyType(
    "WASP",
    "Wasp",
    "Flies the shortest way to the player.",
    mind="Wasp",
    sheet=Sheet("bat"),
    speed=per_second(3),
    hint="Wasps cross chasms.",
    health=20,
    mover=Mover.FLYER | Mover.CAUTIOUS,
    hunts=True,
    route_colour=colours.GREEN,
    since=3,
)


class Wasp(Hunter):
    def act(self, me, context):
        if not self.route or context.turn_to_plan(me):
            route = pursuit(context.graph(me), context.known_position).route(me.at)
            self.route = route.points if route else [me.at]
        context.travel(me, self.route)


MADE_UP = BUILT_IN.plus(LAVA, TAR, CHASM, WASP)


@cache
def carried(sheet):
    """A bundled sheet's pixels, in a sheet of another name."""
    return Sheet(f"copy of {sheet.name}", Look(sheet / "", SheetLayout("actor", (), 0, 0, 0)))


def copy_code(code):
    return f"COPY{code}" if code in BUILT_IN.tokens.keys() - {FLOOR, WALL, PLAYER} else code


def _copy(row):
    if isinstance(row, EnemyType):
        return replace(row, code=copy_code(row.code), sheet=carried(row.sheet))
    return replace(row, code=copy_code(row.code), icon=carried(row.icon.sheet) / row.icon.name)


COPIES = Content(
    tuple(map(_copy, BUILT_IN.rows)),
    tuple(
        theme._replace(name=f"copy of {theme.name}", art=carried(theme.art.sheet) / theme.art.name)
        for theme in BUILT_IN.theme_rows
    ),
)
"""Every row, sheet and theme under another name. The originals are not in it."""


def with_copied_rows(room):
    return Room.from_rows((map(copy_code, row) for row in room.rows), COPIES)


def with_enemy(code, **settings):
    """The built-in content, and one enemy declared as a campaign would."""
    return declare(Declarations((Declaration(Kind.ENEMY, code, tuple(settings.items())),)))
