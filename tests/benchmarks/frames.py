"""Whole frames of the campaign's busiest rooms, in the game's window and in the baseline's."""

from statistics import mean

from game.core.ticks import seconds
from game.dungeon.analysis.proof import prove_room
from game.dungeon.rules.controls import Controls, each_tick
from game.dungeon.rules.world import World
from tests.benchmarks.arenas import Stride, keep_going, roaming
from tests.benchmarks.figures import Figure, ms, scaled, smoothness
from tests.benchmarks.loop import WARM_UP, frame_times
from tests.benchmarks.machine import apart
from tests.campaign.ways import CAMPAIGN, COURSES, KING, PART_ONE, PART_TWO
from tests.support.content import ENEMIES, FIRE

FRAMES = seconds(20)
_MOST_TICKS = 7  # A late frame of the game's runs up to six.


def frames(effort):
    bouts = [(KING, 3), *((n, 3) for n in busiest(PART_TWO)), *((n, 2) for n in busiest(PART_ONE))]
    figures = []
    for number, gain in bouts[: scaled(len(bouts), effort)]:
        ours, stock = apart(our_frames, number, effort), apart(stock_frames, number, effort)
        share, room = mean(ours) / mean(stock), CAMPAIGN.levels[number].room
        measured = f"{ms(mean(ours))} against {ms(mean(stock))}, {share:.2f} of it"
        name = f"level {number} (enemies {len(room.enemies)}, fires {len(room.find(FIRE))})"
        figures += [
            Figure(name, measured, f"1/{gain} of the baseline's time", share <= 1 / gain),
            smoothness("its frames", ours),
            smoothness("the baseline's", stock, judged=False),
        ]
    return figures


def busiest(numbers):
    """The level with the most enemies, and the one with the most that moves."""
    measures = (ENEMIES, (*ENEMIES, FIRE, "SPIKES", "SPIKES2"))
    rooms = {number: CAMPAIGN.levels[number].room for number in numbers}
    return sorted({max(rooms, key=lambda n: len(rooms[n].find(*m))) for m in measures})


def our_frames(number, effort):
    from game.ui.dungeon.screens.runs import HintedRun
    from game.ui.platform.desktop.host import open_window

    window, (world, strides, count) = open_window(), bout(number, effort)
    screen = HintedRun(world, window.close)
    screen.briefing, screen.waiting, screen._brief = None, False, lambda just_entered: None
    screen.run.read_controls = lambda: strides[world.ticks].controls
    screen.on_deactivate = lambda: None  # It would pause.
    window.show_view(screen)

    def carry(_):
        if number != KING:
            keep_going(world, strides[world.ticks])

    times = frame_times(window.host, count, carry)
    assert world.number == number and world.ticks > 0.9 * count, "the game was not being played"
    return times


def stock_frames(number, effort):
    import arcade

    from tests.benchmarks.stock import StockView

    window, (world, strides, count) = arcade.Window(), bout(number, effort)
    window.show_view(StockView(world.room_state.plan.room, strides))
    return frame_times(window, count)


def bout(number, effort):
    """A world, the player's way through it, and how many frames to time."""
    if number == KING:
        return _kings_fight(effort)
    world, count = World(CAMPAIGN, 1, number=number), scaled(FRAMES, effort)
    ticks = _MOST_TICKS * (WARM_UP + count)
    return world, roaming(world.room_state.plan.room, world.player.cell, 1, ticks), count


def _kings_fight(effort):
    """The bot's win, up to his fall. A player who only roamed would never see his later phases."""
    win = prove_room(COURSES[KING]).replays[0]
    world, strides = win.start(), []
    for controls in each_tick(win.steps):
        if any(enemy.type.boss for enemy in world.room_state.enemies):
            strides.append(Stride(world.player.at, controls))
            world.step(controls)
    standing = [Stride(world.player.at, Controls())] * _MOST_TICKS * len(strides)
    return win.start(), strides + standing, scaled(len(strides), effort)
