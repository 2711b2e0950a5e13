"""Whole frames of the campaign's busiest rooms, in the game's window and in the baseline's."""

from statistics import mean

from game.content.enemies import ENEMIES
from game.content.tiles import FIRE
from game.core.ticks import seconds
from game.dungeon.world import World
from game.level.campaign import load_campaign
from game.storage.paths import bundled
from tests.benchmarks.arenas import keep_going, roaming
from tests.benchmarks.figures import Figure, ms, scaled, smoothness
from tests.benchmarks.loop import WARM_UP, frame_times
from tests.benchmarks.machine import apart

FRAMES = seconds(20)
_FIRST_OF_PART_TWO = 28


def frames(effort):
    count, figures = scaled(FRAMES, effort), []
    for number in busiest()[: scaled(2, effort)]:
        ours, stock = apart(our_frames, number, count), apart(stock_frames, number, count)
        share = mean(ours) / mean(stock)
        measured = f"{ms(mean(ours))} against {ms(mean(stock))}, {share:.2f} of it"
        world = _world(number)
        fires = len(world.room_state.plan.room.find(FIRE))
        name = f"level {number} ({len(world.room_state.enemies)} enemies, {fires} fires)"
        figures += [
            Figure(name, measured, "half the baseline's time", share <= 0.5),
            smoothness("its frames", ours),
            smoothness("the baseline's", stock, judged=False),
        ]
    return figures


def busiest():
    """The level with the most enemies, and the one with the most that moves, counting flames.

    Both are from part one, as the baseline knows only the original tokens.
    """
    whole = load_campaign(bundled("levels")).levels
    levels = {number: whole[number] for number in range(_FIRST_OF_PART_TWO)}
    measures = (ENEMIES, (*ENEMIES, FIRE))
    return sorted({max(levels, key=lambda n: len(levels[n].room.find(*m))) for m in measures})


def our_frames(number, count):
    from game.ui.dungeon.runs import HintedRun
    from game.ui.platform.window import open_window

    window, world = open_window(), _world(number)
    strides = _walk(world, count)
    screen = HintedRun(world, window.close)
    screen.read_controls = lambda: strides[world.ticks].controls
    screen.on_deactivate = lambda: None  # It would pause.
    window.show_view(screen)
    times = frame_times(window, count, lambda _: keep_going(world, strides[world.ticks]))
    assert world.number == number and world.ticks > 0.9 * count, "the game was not being played"
    return times


def stock_frames(number, count):
    import arcade

    from tests.benchmarks.stock import StockView

    window, world = arcade.Window(), _world(number)
    window.show_view(StockView(world.room_state.plan.room, _walk(world, count)))
    return frame_times(window, count)


def _world(number):
    return World(load_campaign(bundled("levels")), 1, number=number)


def _walk(world, count):
    # A late frame of the game's runs up to six ticks.
    return roaming(world.room_state.plan.room, world.player.cell, 1, 7 * (WARM_UP + count))
