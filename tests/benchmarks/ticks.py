"""The rules with no window: a crowd against the baseline, few against many, and sheer speed.

Both sides do all their work in one thread, so its CPU time is the clock.
"""

import gc
from statistics import mean
from time import thread_time

from game.content.tiles import PLAYER
from game.core.ticks import TICKS_PER_SECOND, seconds
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.floorplan import floorplan_of
from game.dungeon.rules.tuning import GRACE
from game.dungeon.rules.versions import CURRENT, RULES
from tests.benchmarks.arenas import arena, keep_going, roaming
from tests.benchmarks.figures import Figure, ms, scaled
from tests.benchmarks.machine import is_compiled
from tests.support.rooms import world_of

HUNTERS = ("K2", "K3", "B2", "L2")
MIXED = ("K", "G", "L", "K2", "K2", "K3", "K3", "B2", "B2", "L2")
SEEDS = 10
TICKS = seconds(10)


def bouts(kinds, effort):
    for seed in range(scaled(SEEDS, effort)):
        room = arena(seed, kinds)
        yield room, roaming(room, room.find(PLAYER)[0], seed, scaled(TICKS, effort, least=10))


def timed(job, *arguments):
    start = thread_time()
    job(*arguments)
    return thread_time() - start


def start_afresh():
    floorplan_of.cache_clear()
    # As `open_window` does. Otherwise a tick would pay for sweeping the bouts before it.
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def awake(room, ticks=GRACE, rules=CURRENT):
    """A world that is past the moment in which its enemies wait, and has nothing cached."""
    start_afresh()
    world = world_of(room, rules=rules)
    for _ in range(ticks):
        world.step(Controls())
    return world


def our_ticks(room, strides, rules=CURRENT):
    world, times = awake(room, rules=rules), []
    for stride in strides:
        keep_going(world, stride)
        times.append(timed(world.step, stride.controls))
    return times


def stock_ticks(room, strides):
    from tests.benchmarks.stock import StockRoom

    start_afresh()
    stock = StockRoom(room)
    return [timed(stock.step, stride) for stride in strides]


def crowd(effort):
    ours, stock, piled = [], [], []
    for bout in bouts(["K3"] * 100, effort):
        ours += our_ticks(*bout)
        stock += stock_ticks(*bout)
        piled += our_ticks(*bout, RULES[1])
    gain = mean(stock) / mean(ours)
    measured = f"{ms(mean(ours))} against {ms(mean(stock))}, {gain:.1f} times quicker"
    return [
        Figure("one tick with 100 K3", measured, "at least 15 times", gain >= 15),
        Figure("the longest such tick", f"{ms(max(ours))} against {ms(max(stock))}"),
        Figure(
            "under rules 1, where they pile up as the baseline's do",
            f"{ms(mean(piled))}, {mean(stock) / mean(piled):.1f} times quicker",
        ),
    ]


def scaling(effort):
    figures = []
    for kind in HUNTERS:
        few, many, later, before = [], [], [], []
        for ten, hundred in zip(*(bouts([kind] * n, effort) for n in (10, 100)), strict=True):
            few += (ticks := our_ticks(*ten))
            later += ticks[1:]
            # Some of the planning is done on the tick before they wake.
            before.append(timed(awake(ten[0], GRACE - 1).step, Controls()))
            many += our_ticks(*hundred)
        ratio, worst = mean(many) / mean(few), max(few + before)
        measured = f"{ms(mean(few))} and {ms(mean(many))}, {ratio:.1f} times"
        longest = f"{ms(worst)}, or {ms(max(later))} once they have woken"
        figures += [
            Figure(f"one tick with 10 and 100 {kind}", measured, "at most 12 times", ratio <= 12),
            Figure(f"the longest tick with 10 {kind}", longest, "4 ms", worst <= 0.004),
        ]
    return figures


def mixed(effort):
    tick = mean(time for bout in bouts(MIXED, effort) for time in our_ticks(*bout))
    speed = 1 / tick / TICKS_PER_SECOND
    measured = f"{ms(tick)} a tick, {speed:.0f} times real time"
    met = speed >= 150 if is_compiled() else None
    return [Figure("10 mixed enemies", measured, "150 times, compiled", met)]
