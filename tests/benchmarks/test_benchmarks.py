"""The benchmarks still run, and both sides do real work. No figure is judged here."""

from itertools import pairwise
from math import dist

import pytest

from game.content.tiles import PLAYER
from game.core.ticks import seconds
from game.dungeon.rules.geometry import cell_at
from tests.benchmarks.arenas import Stride, arena, keep_going, roaming
from tests.benchmarks.machine import apart
from tests.benchmarks.sections import SECTIONS
from tests.benchmarks.ticks import awake
from tests.support.display import choose_display
from tests.support.programs import require
from tests.support.rooms import keys
from tests.support.sampling import sampled

choose_display()

# The least that `suggestions` can do takes a minute, and `ratings` runs the same code.
TRIED = [name for name in SECTIONS if name != "suggestions"]


@pytest.mark.parametrize("name", sampled(TRIED, quick=["mixed"]))
def test_a_section_gives_figures(name):
    require("Xvfb", "ps")
    assert apart(SECTIONS[name], 0)


@pytest.mark.slow
def test_the_player_roams_and_then_every_hunter_on_both_sides_catches_up():
    from tests.benchmarks.stock import StockRoom

    room = arena(0, ["K3"] * 10)
    walk = roaming(room, room.find(PLAYER)[0], 0, seconds(5))
    assert sum(cell_at(a.start) != cell_at(b.start) for a, b in pairwise(walk)) >= 15
    world, stock = awake(room), StockRoom(room)
    for stride in walk + [Stride(walk[-1].start, keys())] * seconds(15):
        keep_going(world, stride)
        world.step(stride.controls)
        stock.step(stride)
    # Ours keep apart, so they queue round the player where the baseline's pile up.
    near = [foe for foe in world.room_state.enemies if dist(foe.at, world.player.at) < 3.5]
    assert len(near) == len(stock.touching) == 10
