"""Keys, gems, hearts and locks are pictured as their rows say, wherever they are counted."""

from dataclasses import replace
from unittest.mock import Mock

from game.art.rooms.map_drawing import draw_room
from game.art.rooms.map_layout import map_layout
from game.content.content import BUILT_IN
from game.core.sheets import Sheet
from game.dungeon.progress.gems import Gems
from game.dungeon.rules.world import World
from game.level.campaign.campaign import Campaign
from game.ui.dungeon.play.medals import paint_prizes
from game.ui.dungeon.play.screen import PlayScreen
from game.ui.dungeon.screens.ending import EndingScreen, Haul, Part
from game.ui.render import textures
from game.ui.widgets.styles import PLAY_AREA
from tests.support.rooms import campaign, valid

NAMES = {"KEY": "blade", "GEM": "coin", "HEART": "shoe", "LOCK": "cup"}
PICTURES = {code: Sheet("labyrinth") / name for code, name in NAMES.items()}
CONTENT = BUILT_IN.plus(
    *(replace(BUILT_IN.tiles[code], icon=icon, hud_icon=None) for code, icon in PICTURES.items())
)


def own_campaign() -> Campaign:
    room = valid(0, content=CONTENT, E2="GEM", F2="KEY", G2="HEART", M8="LOCK")
    return campaign({0: room})


def pictured(quads):
    shown = {quad.texture for quad in quads}
    return {code for code, icon in PICTURES.items() if textures.cutout(icon).texture in shown}


def test_on_the_map_of_a_run(user):
    screen = PlayScreen(World(own_campaign(), 1), print)
    screen.set_paused(True)
    screen.canvas.begin(4)
    screen._map.paint(screen.canvas, PLAY_AREA)
    assert pictured(screen.canvas.quads) == set(PICTURES)


def test_on_the_map_of_a_campaign():
    surface = Mock()
    draw_room(surface, map_layout(own_campaign()), 0)
    icons = [call.args[0] for call in surface.icon.call_args_list]
    assert icons == [PICTURES["KEY"], PICTURES["LOCK"]]


def test_among_the_prizes(user):
    world, canvas = World(own_campaign(), 1), user.window.frame
    canvas.begin(4)
    book = Mock(rooms=[0], medals=lambda difficulty: {})
    paint_prizes(canvas, PLAY_AREA, book, world, Gems(world.campaign))
    assert pictured(canvas.quads) == {"GEM"}


def test_in_the_crown_of_the_ending(user):
    ending = EndingScreen(own_campaign(), "Mine", Haul(1, 1, True), print)
    ending.part = Part.LAST
    ending.show()
    user.wait(1)
    ending.lay_out()
    assert pictured(ending.canvas.quads) == {"GEM"}
