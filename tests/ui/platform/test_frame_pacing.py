import math
import random

import pytest
from pyglet.clock import Clock

from game.ui.platform.desktop.frame_clock import FrameClock
from game.ui.platform.tick_timer import TickTimer


def ticks_by_frame(lateness, refresh=None, speed=1, seconds=20):
    """pyglet's loop on a made-up clock. With a `refresh` rate, each flip waits for the display."""
    now, ticks, timer = 0.0, [], TickTimer()
    clock = Clock(lambda: now)

    def frame(elapsed):
        nonlocal now
        ticks.append(timer.ticks_due(elapsed, speed))
        now += 0.004
        if refresh:
            now = math.ceil(now * refresh) / refresh

    FrameClock(clock, frame).start(1 / 60)
    while now < seconds:
        clock.tick()
        now += clock.get_sleep_time(True) + lateness(now)
    return ticks[1:]


@pytest.mark.parametrize("refresh", [None, 60, 75, 144])
@pytest.mark.parametrize("latest", [0.0005, 0.002, 0.008])
def test_each_frame_has_one_tick_and_a_second_has_sixty(refresh, latest):
    dice = random.Random(1)
    ticks = ticks_by_frame(lambda _: dice.uniform(1e-6, latest), refresh)
    assert set(ticks) == {1} and len(ticks) == pytest.approx(1200, abs=2)


def test_a_slow_display_or_a_stall_loses_no_time_and_repeats_no_tick():
    slow = ticks_by_frame(lambda _: 1e-6, refresh=50)
    stalled = ticks_by_frame(lambda now: 0.04 if now % 1 < 0.017 else 0.001)
    for ticks in (slow, stalled):
        assert min(ticks) == 1 and sum(ticks) == pytest.approx(1200, abs=4)


@pytest.mark.parametrize(("speed", "cycle"), [(0.5, [0, 1]), (4, [4, 4])])
def test_other_speeds_are_as_even(speed, cycle):
    dice = random.Random(1)
    ticks = ticks_by_frame(lambda _: dice.uniform(1e-6, 0.002), speed=speed)
    assert ticks[:1000] == cycle * 500
